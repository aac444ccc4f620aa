"""A target language's connectives and what they can mean."""

import re
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from docweft.discourse.connectives.senses import with_kindred
from docweft.document import Span
from docweft.language.locales import locale_table
from docweft.language.phrase_lists import Phrases, listed

_WORD = re.compile(r"\w+")


class Spot(NamedTuple):
    """A listed phrase in a text."""

    phrase: str
    span: Span
    first: int
    last: int
    """Its first and last word, counted from 0 without punctuation."""


class Lexicon:
    def __init__(self, tables: dict[str, Any]) -> None:
        self._spellings: dict[str, str] = tables.get("spellings", {})
        self.relations: dict[str, set[str]] = {}
        for relation, phrases in tables.get("relations", {}).items():
            for phrase in listed(phrases):
                self.relations.setdefault(phrase, set()).add(relation)
        self._tolerated = {phrase: listed(some) for phrase, some in tables.get("tolerated", {}).items()}
        self.conjunctions = {name: listed(some) for name, some in tables.get("conjunctions", {}).items()}
        syntax = tables.get("syntax", {})
        self.exchangeable, self.never_first, self.only_first = (
            listed(syntax.get(name, "")) for name in ("exchangeable", "never_first", "only_first")
        )
        self._pause = re.compile(r"[;:!?()–—]| -" + ("" if syntax.get("commas_inside") else "|,"))
        self.phrases = Phrases(self.relations)

    def words(self, text: str) -> tuple[list[str], list[Span]]:
        """In lower case and without elision, so that `Puisqu'` is `puisque`."""
        matches = list(_WORD.finditer(text))
        written = [match[0].lower() for match in matches]
        words = [
            (self._spellings.get(f"{word} {following}") or self._spellings.get(word, word)).partition(" ")[0]
            for word, following in zip(written, [*written[1:], ""], strict=False)
        ]
        return words, [Span(*match.span()) for match in matches]

    def spots(self, text: str, phrases: Phrases | None = None) -> list[Spot]:
        """No phrase runs over a pause: *auch, wenn* is not *auch wenn*."""
        words, spans = self.words(text)
        pauses = [
            n for n in range(1, len(spans)) if self._pause.search(text, spans[n - 1].end, spans[n].start)
        ]
        return [
            Spot(
                phrase,
                Span(spans[first + start].start, spans[first + end - 1].end),
                first + start,
                first + end - 1,
            )
            for first, last in pairwise([0, *pauses, len(words)])
            for start, end, phrase in (phrases or self.phrases).find(words[first:last])
        ]

    def can_render(self, phrase: str) -> frozenset[str]:
        """The relations that a reader could take a connective for."""
        return with_kindred(self.relations[phrase]).union(self._tolerated.get(phrase, ()))


@cache
def lexicon(language: str) -> Lexicon:
    """Empty for a language that has no list."""
    return Lexicon(locale_table(language, "connectives"))
