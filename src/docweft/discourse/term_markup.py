"""The first post-process of Martínez Garcia, España-Bonet and Màrquez (2014, section 3.1).

Every noun, proper noun and adjective whose lemma is aligned to more than one lemma is ambiguous, and all its
occurrences are marked with the rendering that it has most often.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from spacy.tokens import Token

from docweft.document import Span
from docweft.engines.protocol import Choice
from docweft.language.pairs import Pair, span_of

MarkupMode = Literal["restrictive", "probabilistic"]

_CONTENT = ("NOUN", "PROPN", "ADJ")
_FUNCTION = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")


class _LemmaAndForm(NamedTuple):
    lemma: str
    form: str


class ContentWord(NamedTuple):
    span: Span
    source: _LemmaAndForm
    target: _LemmaAndForm | None


class RenderingCounts:
    """One document's dictionary. `lemma` gives a target word's lemma."""

    def __init__(self, lemma: Callable[[Token], str]) -> None:
        self._lemma = lemma
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._forms: dict[tuple[_LemmaAndForm, str], Counter[str]] = defaultdict(Counter)
        self._spellings: dict[str, str] = {}

    def add(self, pair: Pair) -> list[ContentWord]:
        """Counts the source's nouns, proper nouns and adjectives, and gives them."""
        words = list(self._content_words(pair))
        for _, source, target in words:
            if target:
                self._counts[source.lemma][target.lemma] += 1
                self._forms[source, target.lemma][target.form] += 1
        return words

    def choices(self, word: ContentWord, mode: MarkupMode) -> tuple[Choice, ...]:
        """An ambiguous word's most used renderings, with equal shares. Restrictive has none on a tie."""
        counts = self._counts.get(word.source.lemma, Counter())
        if len(counts) < 2:
            return ()
        most = max(counts.values())
        best = [rendering for rendering, count in counts.items() if count == most]
        if mode == "restrictive" and len(best) > 1:
            return ()
        return tuple(Choice(self._form(word, rendering), 1 / len(best)) for rendering in best)

    def _form(self, word: ContentWord, rendering: str) -> str:
        """A decoder copies a suggestion as it is, so a lemma would cost the word its number and gender."""
        if word.target and word.target.lemma == rendering:
            return word.target.form
        forms = self._forms.get((word.source, rendering))
        return forms.most_common(1)[0][0] if forms else rendering

    def _content_words(self, pair: Pair) -> Iterator[ContentWord]:
        for token in pair.source:
            if token.pos_ in _CONTENT and not any(map(span_of(token).overlaps, pair.source_atoms)):
                source = _LemmaAndForm((token.lemma_ or token.text).casefold(), token.text.casefold())
                yield ContentWord(span_of(token), source, self._rendering(pair, token))

    def _rendering(self, pair: Pair, token: Token) -> _LemmaAndForm | None:
        aligned = [word for word in pair.targets_of(token) if any(map(str.isalnum, word.text))]
        # An article that the aligner tied to its noun makes no other rendering.
        words = [word for word in aligned if word.pos_ not in _FUNCTION] or aligned
        if not words:
            return None
        between = list(pair.target[words[0].i : words[-1].i + 1])
        words = between if all(word in aligned for word in between) else words
        lemma, form = " ".join(map(self._lemma, words)), " ".join(word.text for word in words)
        is_opening = lemma.islower() and words[0].i == 0
        return _LemmaAndForm(
            self._spellings.setdefault(lemma.casefold(), lemma), form.lower() if is_opening else form
        )
