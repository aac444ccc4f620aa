"""The first post-process of Martínez Garcia, España-Bonet and Màrquez (2014, section 3.1).

Every noun, proper noun and adjective whose lemma is aligned to more than one lemma is ambiguous, and all its
occurrences are marked with the rendering that it has most often.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from spacy.tokens import Token

from docweft.discourse.terms.occurrences import Projector, is_content
from docweft.document import Span
from docweft.engines.protocol import Choice
from docweft.language.pairs import Pair, span_of

MarkupMode = Literal["restrictive", "probabilistic"]

_CONTENT = ("NOUN", "PROPN", "ADJ")
"""The paper goes by the tag alone, where `find_mentions` leaves out idioms and words such as *other*."""


class _LemmaAndForm(NamedTuple):
    lemma: str
    form: str


class ContentWord(NamedTuple):
    span: Span
    source: _LemmaAndForm
    target: _LemmaAndForm | None


class RenderingCounts:
    """One document's dictionary. `lemma` gives the lemma of a word in the target `language`."""

    def __init__(self, language: str, lemma: Callable[[Token], str]) -> None:
        self._language, self._lemma = language, lemma
        self._words: dict[str, dict[str, list[ContentWord]]] = defaultdict(lambda: defaultdict(list))
        """By the lemma of the source and of the rendering."""

    def add(self, pair: Pair) -> list[ContentWord]:
        """Counts the source's nouns, proper nouns and adjectives, and gives them."""
        words = list(self._content_words(pair))
        for word in words:
            if word.target:
                self._words[word.source.lemma][word.target.lemma].append(word)
        return words

    def choices(self, word: ContentWord, mode: MarkupMode) -> tuple[Choice, ...]:
        """An ambiguous word's most used renderings, with equal shares. Restrictive has none on a tie."""
        renderings = self._words[word.source.lemma].values()
        if len(renderings) < 2:
            return ()
        most = max(map(len, renderings))
        best = [uses for uses in renderings if len(uses) == most]
        if mode == "restrictive" and len(best) > 1:
            return ()
        return tuple(Choice(_form(word, uses), 1 / len(best)) for uses in best)

    def _content_words(self, pair: Pair) -> Iterator[ContentWord]:
        projector = Projector(pair, self._language)
        for token in pair.source:
            if token.pos_ in _CONTENT and not any(map(span_of(token).overlaps, pair.source_atoms)):
                source = _LemmaAndForm((token.lemma_ or token.text).casefold(), token.text.casefold())
                yield ContentWord(span_of(token), source, self._rendering(projector, token))

    def _rendering(self, projector: Projector, token: Token) -> _LemmaAndForm | None:
        words = projector.occurrence(0, token.text, "noun", token.doc[token.i : token.i + 1]).target
        if words is None:
            return None
        lemma, form = " ".join(map(self._lemma, filter(is_content, words))), words.text
        opens = not any(one.is_alpha for one in words.doc[: words.start])
        if opens and lemma[0].islower() and token.pos_ != "PROPN" and words[0].is_title:
            form = form[0].lower() + form[1:]
        return _LemmaAndForm(lemma.casefold(), form)


def _form(word: ContentWord, uses: list[ContentWord]) -> str:
    """A form that the translation has: a decoder copies it as it is, and a lemma may be no word at all."""
    alike = [word] if word in uses else [one for one in uses if one.source == word.source]
    return Counter(one.target.form for one in alike or uses if one.target).most_common(1)[0][0]
