"""How natural a pause each gap between words is, by its punctuation and the phrases that meet there."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from docweft.language.pairs import is_word
from docweft.language.units.phrases import is_subject, projection

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_OPENING = {"Clause": 3.0, "VP": 2.6, "PP": 1.5, "NP": 0.7, "ADJP": 0.5, "ADVP": 0.7, "Other": 0.5}
_CLOSING = {"Clause": 2.6, "VP": 2.0, "PP": 0.9, "NP": 0.6, "ADJP": 0.2, "ADVP": 0.2, "Other": 0.2}
_NEW_SENTENCE = 3.5
_COMPLEMENTS = frozenset({"xcomp", "pcomp", "oc", "acomp"})
_LEANS_ON_NEXT = frozenset({"DET", "ADP", "AUX", "CCONJ", "SCONJ"})
_SEVERED = -3.0
_MARKS = dict.fromkeys(".!?;:…。！？；：", 3.0) | dict.fromkeys("–—()[]（）", 2.0) | dict.fromkeys(",，", 1.3)
_OPENING_MARKS = frozenset("¿¡#")
_CONTEXT = 200
"""Characters on either side that the parser sees, when only one pause is wanted."""


def pause_strengths(doc: Doc) -> dict[int, float]:
    """For each token that may begin a unit: below 0 inside a phrase, about 1.5 before one, 3 at a clause.

    Without a parse, only punctuation and stop words speak.
    """
    words = list(filter(is_word, doc))
    is_parsed = doc.has_annotation("DEP")
    phrases = _Phrases(doc, words) if is_parsed else None
    strengths = {}
    for place, (before, word) in enumerate(pairwise(words), 1):
        if (start := _start(before, word)) is None:
            continue
        marks = max((_MARKS.get(doc[i].text[0], 0.0) for i in range(before.i + 1, word.i)), default=0.0)
        syntax = phrases.strength(place) if phrases else float(word.is_stop - before.is_stop)
        strengths[start] = marks + (max(syntax, 0) if marks else syntax)
    return strengths


def strongest_pause(text: str, language: str, offsets: Sequence[int], ideal: int) -> int:
    """The best of the ascending `offsets` at which to cut `text`, near `ideal`. This loads the tagger."""
    from docweft.language.tagging import tag

    start = max(offsets[0] - _CONTEXT, 0)
    [doc] = tag([text[start : offsets[-1] + _CONTEXT]], language)
    strengths = {start + doc[i].idx: strength for i, strength in pause_strengths(doc).items()}
    reach = offsets[-1] - offsets[0] + 1
    return max(offsets, key=lambda at: strengths.get(at, 2 * _SEVERED) - 2 * abs(at - ideal) / reach)


def _start(before: Token, word: Token) -> int | None:
    """Where the later unit would begin: it takes the opening marks. None inside a written word."""
    doc, start = word.doc, word.i
    while start - 1 > before.i and _opens(doc[start - 1]):
        start -= 1
    last = doc[start - 1]
    is_unspaced = any("\u2e80" <= letter <= "\u9fff" for letter in (before.text[-1], word.text[0]))
    return start if last.whitespace_ or last.is_space or last.text == "—" or is_unspaced else None


def _opens(mark: Token) -> bool:
    if mark.is_quote and mark.nbor(-1).whitespace_:
        return not mark.whitespace_ or mark.text == "«"
    return mark.text in _OPENING_MARKS or (mark.is_left_punct and mark.text not in "\"'")


class _Phrases:
    """The largest phrase that begins, and that ends, at each word."""

    def __init__(self, doc: Doc, words: Sequence[Token]) -> None:
        self._words = words
        self._extents: dict[int, list[int]] = {}
        for place, word in enumerate(words):
            for head in (word, *word.ancestors):
                self._extents.setdefault(head.i, [place, place])[1] = place
        self._opened: dict[int, Token] = {}
        self._closed: dict[int, Token] = {}
        for head in sorted(words, key=self._size):
            first, last = self._extents[head.i]
            self._opened[first] = self._closed[last] = head

    def _size(self, head: Token) -> int:
        first, last = self._extents[head.i]
        return last - first + 1

    def strength(self, place: int) -> float:
        before, word = self._words[place - 1 : place + 1]
        opened, closed = self._opened.get(place), self._closed.get(place - 1)
        if word.pos_ == "CCONJ" and opened == word:
            opened = self._opened.get(place + 1)
        if opened is not None and opened.head == opened:
            return _NEW_SENTENCE
        strength = max(self._weight(opened, _OPENING), self._weight(closed, _CLOSING))
        if closed is not None and is_subject(closed):
            # The verb begins a unit after a long subject, and stays with a short one.
            strength = max(strength, 0.4 * min(self._size(closed), 5) - 0.6)
        elif closed is not None and closed.head.i >= word.i and closed.head.pos_ in ("NOUN", "PROPN"):
            strength = min(strength, 0.3 * min(self._size(closed), 5) - 1.5)
        if opened is not None and (opened.dep_ in _COMPLEMENTS or word.lower_ in ("of", "de")):
            strength *= 0.4
        return strength + _SEVERED * _is_severed(before, word)

    def _weight(self, head: Token | None, by_type: dict[str, float]) -> float:
        """A short phrase counts for less."""
        if head is None:
            return 0.0
        return by_type[projection(head, head.children)] * min((self._size(head) + 1) / 5, 1)


def _is_severed(before: Token, word: Token) -> bool:
    """Whether one of the two cannot stand without the other."""
    governs = before.is_ancestor(word)
    if before.pos_ in _LEANS_ON_NEXT and (governs or before.head.i > before.i or before.pos_ == "CCONJ"):
        return True
    if before.pos_ == "ADV" and before.head == word:
        return True
    if before.pos_ in ("PART", "PRON") and before.head.i > before.i:
        return True
    return word.head.i < word.i and (
        word.pos_ == "PART" or word.dep_ in ("prt", "flat", "flat:name", "fixed")
    )
