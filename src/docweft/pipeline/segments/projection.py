"""Finds the place in a translation that answers to a stretch or a point of its source."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from docweft.document import Span
from docweft.language.alignment import affinities
from docweft.language.pairs import Pair, span_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_FUNCTION_WORDS = frozenset({"DET", "ADP", "AUX", "PART", "PRON", "CCONJ", "SCONJ"})
_LINKED, _ATOM = 1.0, 10.0
_CLEAR_LEAD = 0.15
"""The lead in cosine at which an unlinked word counts as fully on one side."""
_CLAIMED = 0.1


class Projection:
    """Spans are offsets into the pair's own two texts."""

    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.text = pair.target.text
        self._source, self._target = _token_spans(pair.source), _token_spans(pair.target)
        self._links = np.zeros((len(pair.source), len(pair.target)))
        for i, j in pair.links:
            self._links[i, j] = 0.3 if pair.target[j].is_punct else _LINKED
        for source, target in zip(pair.source_atoms, pair.target_atoms, strict=False):
            rows, columns = _within(self._source, source), _within(self._target, target)
            self._links[rows], self._links[:, columns] = 0, 0
            self._links[np.ix_(rows, columns)] = _ATOM
        self._affinities = np.zeros_like(self._links)
        if pair.source_vectors is not None and pair.target_vectors is not None and self._links.size:
            self._affinities += affinities(pair.source_vectors, pair.target_vectors)

    def _sides(self, inside: NDArray[np.bool_]) -> NDArray[np.float64]:
        """For each target token: above zero if it translates the tokens `inside`, below if the others."""

        def lead(scores: NDArray[np.float64]) -> NDArray[np.float64]:
            return scores[inside].max(axis=0, initial=0) - scores[~inside].max(axis=0, initial=0)

        guessed = 0.6 * np.clip(lead(self._affinities) / _CLEAR_LEAD, -1, 1)
        return np.where(self._links.any(axis=0), lead(self._links), guessed)

    def stretch(self, span: Span, free: Sequence[Span]) -> Span | None:
        """The words, within one of the `free` spans, that best translate `span`."""
        inside = _within(self._source, span)
        if not inside.any():
            return None
        sides = self._sides(inside) - 0.02
        if sides.max(initial=0) < _CLAIMED and self._affinities.any():
            # Its words went into a neighbour's, as "network" into "Netzwerkeinstellungen".
            nearness = self._affinities[inside].max(axis=0) / _CLEAR_LEAD + 0.5 * sides
            sides = nearness - nearness.max() - 0.02
        words = [self.pair.source[int(i)] for i in np.flatnonzero(inside)]
        opening, closing = self._edge_costs(words[0]), self._edge_costs(words[-1])
        best, best_score = None, -np.inf
        for room in free:
            score, first = -np.inf, 0
            for j in np.flatnonzero(_within(self._target, room)).tolist():
                if -opening[j] > score:
                    score, first = -opening[j], j
                score += sides[j]
                if score - closing[j] > best_score:
                    start, end = int(self._target[first, 0]), int(self._target[j, 1])
                    best, best_score = Span(max(start, room.start), min(end, room.end)), score - closing[j]
        return best and self._whole_atoms(self._narrowed(span, words, best))

    def _edge_costs(self, edge: Token) -> list[float]:
        """A span should start or end on an article or a comma only if its source does."""
        return [
            1.0 if token.is_space or (token.is_punct and not edge.is_punct)
            else 0.65 if _is_function_word(token) and not _is_function_word(edge) and not edge.is_punct
            else 0.0
            for token in self.pair.target
        ]  # fmt: skip

    def _narrowed(self, span: Span, words: list[Token], found: Span) -> Span:
        """Markup on part of a word (a drop capital, the 2 of m²) goes on the like part of its translation."""
        whole = span_of(words[0], words[-1])
        if span.contains(whole):
            return found
        part, target = span.of(self.pair.source.text), found.of(self.text)
        if span.start == whole.start and len(part) == 1:
            return Span(found.start, found.start + 1)
        at = target.rfind(part) if span.end == whole.end else target.find(part)
        if at >= 0:
            return Span(at, at + len(part)).shifted(found.start)
        digits = len(target) - len(target.lstrip("0123456789"))
        is_ordinal_ending = words[0].text[0].isdigit() and span.start > whole.start and digits < len(target)
        return Span(found.start + digits, found.end) if is_ordinal_ending else found

    def _whole_atoms(self, span: Span) -> Span:
        for atom in self.pair.target_atoms:
            if atom.overlaps(span):
                span = Span(min(atom.start, span.start), max(atom.end, span.end))
        return span

    def cuts(self, offset: int) -> dict[int, float]:
        """Each token start of the translation, and its end, with how many words a cut there misplaces."""
        sides = self._sides(self._source[:, 0] < offset)
        kept = np.concatenate([[0], np.cumsum(sides)])
        starts = [*self._target[:, 0].tolist(), len(self.text)]
        return {
            start: float(kept.max() - score)
            for start, score in zip(starts, kept, strict=True)
            if not any(atom.start < start < atom.end for atom in self.pair.target_atoms)
        }

    def point(self, offset: int, *, after_word: bool) -> int:
        """Where `offset` lies in the translation: at the end of a word, or else at the start of one."""
        source = self.pair.source.text
        if offset <= 0 or offset >= len(source):
            return 0 if offset <= 0 else len(self.text)
        spaced = " " in source[offset - 1 : offset + 1]
        ideal = offset / len(source) * len(self.text)

        def cost(cut: tuple[int, float]) -> float:
            start, misplaced = cut
            in_word = spaced and self.text[start - 1 : start] != " "
            return misplaced + 0.8 * in_word + 0.5 * abs(start - ideal) / max(len(self.text), 1)

        start = min(self.cuts(offset).items(), key=cost)[0]
        return len(self.text[:start].rstrip()) if after_word else start


def _token_spans(doc: Doc) -> NDArray[np.int64]:
    return np.array(list(map(span_of, doc)), dtype=np.int64).reshape(-1, 2)


def _within(tokens: NDArray[np.int64], span: Span) -> NDArray[np.bool_]:
    return (tokens[:, 0] < span.end) & (tokens[:, 1] > span.start) & (span.start < span.end)


def _is_function_word(token: Token) -> bool:
    return token.pos_ in _FUNCTION_WORDS
