"""The first post-process of Martínez Garcia, España-Bonet and Màrquez (2014, section 3.1), as published.

Every noun, proper noun and adjective whose lemma is aligned to more than one lemma is ambiguous, and all its
occurrences are marked with the lemma that it is aligned to most often.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Literal

from spacy.tokens import Token

from docweft.engines.protocol import Choice
from docweft.language.pairs import Pair, span_of

MarkupMode = Literal["restrictive", "probabilistic"]

_CONTENT = ("NOUN", "PROPN", "ADJ")
_FUNCTION = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")


class RenderingCounts:
    """One document's dictionary. `lemma` gives a target word's lemma."""

    def __init__(self, lemma: Callable[[Token], str]) -> None:
        self._lemma = lemma
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._spellings: dict[str, str] = {}

    def add(self, pair: Pair) -> None:
        for token, lemma in content_words(pair):
            aligned = [word for word in pair.targets_of(token) if any(map(str.isalnum, word.text))]
            # An article that the aligner tied to its noun makes no other rendering.
            words = [word for word in aligned if word.pos_ not in _FUNCTION] or aligned
            if words:
                between = pair.target[words[0].i : words[-1].i + 1]
                is_phrase = all(word in aligned for word in between)
                rendering = " ".join(map(self._lemma, between if is_phrase else words))
                self._counts[lemma][self._spellings.setdefault(rendering.casefold(), rendering)] += 1

    def choices(self, lemma: str, mode: MarkupMode) -> tuple[Choice, ...]:
        """An ambiguous lemma's most used renderings, with equal shares. Restrictive has none on a tie."""
        counts = self._counts.get(lemma, Counter())
        if len(counts) < 2:
            return ()
        most = max(counts.values())
        best = [rendering for rendering, count in counts.items() if count == most]
        return (
            ()
            if mode == "restrictive" and len(best) > 1
            else tuple(Choice(each, 1 / len(best)) for each in best)
        )


def content_words(pair: Pair) -> Iterator[tuple[Token, str]]:
    """The source's nouns, proper nouns and adjectives, each with its lemma."""
    for token in pair.source:
        if token.pos_ in _CONTENT and not any(map(span_of(token).overlaps, pair.source_atoms)):
            yield token, (token.lemma_ or token.text).casefold()
