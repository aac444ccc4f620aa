"""Stretches of one side that nothing on the other side accounts for."""

from collections.abc import Iterator
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Token

from docweft.discourse.omission.untranslated import shortened
from docweft.discourse.phenomenon import Bitext, Candidate
from docweft.document import Span
from docweft.language.embedding import cosines
from docweft.language.pairs import Pair, span_of

_LINKED_WORD = -2
"""A gap may run over a stray link, but one link outweighs two words that have none."""
_ENOUGH_WORDS = 5
"""Of content. A shorter message or remark is often put in other words altogether."""
_UNRELATED, _UNRELATED_IN_A_RUN = {False: 0.3, True: 0.37}, {False: 0.37, True: 0.45}
"""Bars on `_kinship`, by whether the sentence has other faults."""
_CLAUSE_EDGES = {"PUNCT", "CCONJ", "SCONJ"}


class Signs(NamedTuple):
    """What tells a dropped stretch from a free translation."""

    size: float
    shortfall: float
    """Of the other side's length, in the units of Gale and Church (1993)."""
    likeness: float
    """Of the stretch's words to the best match of each on the other side."""
    spare_words: float
    """On the other side, without a link: they may be a paraphrase."""
    literalness: float
    clean_edges: float


class Gap(NamedTuple):
    first: Token
    last: Token
    signs: Signs
    share: float
    """Of its sentence's tokens."""

    @property
    def span(self) -> Span:
        return span_of(self.first, self.last)

    def named_signs(self) -> dict[str, float]:
        signs = self.signs
        return {
            "size": min(signs.size, 3.5),
            "shortfall": min(max(signs.shortfall, -2), 6),
            "unlike": -signs.likeness,
            "no_paraphrase": -min(signs.spare_words, 3),
            "is_literal": signs.literalness,
            "clean_edges": signs.clean_edges,
            # A translation of full length that lacks a few words has mostly just moved them.
            "short": signs.shortfall >= 1.5,
            "whole_clause": signs.clean_edges == 2 and signs.spare_words <= (self.share > 0.3),
        }


def unmatched_stretches(pair: Pair, length_ratio: float, sentence: int) -> Iterator[Candidate]:
    """`length_ratio` is the usual length of a translation, in characters, over that of its source."""
    dropped, added = gaps(pair, length_ratio)
    if dropped:
        message = f"“{shortened(dropped.span.of(pair.source.text))}” seems to be left out"
        place, signs = _place_of(dropped, pair), dropped.named_signs()
        yield Candidate("omission", "dropped-words", message, sentence, place, dropped.span, signs=signs)
    if added:
        message = f"“{shortened(added.span.of(pair.target.text))}” has no counterpart in the source"
        yield Candidate("omission", "added-words", message, sentence, added.span, signs=added.named_signs())


def is_unrelated(bitext: Bitext, sentence: int, *, has_other_faults: bool) -> bool:
    """Whether the translation seems to be that of another sentence, as where lines have slipped."""
    pair = bitext[sentence]
    if (kinship := _kinship(pair)) >= _UNRELATED_IN_A_RUN[True]:
        return False
    neighbours = (bitext[at] for at in (sentence - 1, sentence + 1) if 0 <= at < len(bitext))
    if any(_kinship(one) < _UNRELATED_IN_A_RUN[True] for one in neighbours):
        return kinship < _UNRELATED_IN_A_RUN[has_other_faults]
    # A single string of a bilingual file is more often free than misplaced.
    return not (pair.segment and pair.segment.translation) and kinship < _UNRELATED[has_other_faults]


def _kinship(pair: Pair) -> float:
    """How well the better side's words of content are matched; 1 where they are too few to tell."""
    words = [[at for at, weight in enumerate(side) if weight == 1] for side in _weights(pair)]
    if pair.source_vectors is None or min(map(len, words)) < _ENOUGH_WORDS:
        return 1.0
    return float(max(side[chosen].mean() for side, chosen in zip(_likeness(pair), words, strict=True)))


def gaps(pair: Pair, length_ratio: float) -> tuple[Gap | None, Gap | None]:
    """The weightiest stretch without links in the source, and that in the target."""
    sides = (pair.source, pair.target)
    linked = [{link[side] for link in pair.links} for side in (0, 1)]
    weights = _weights(pair)
    stretches = [_heaviest_stretch(*each) for each in zip(weights, linked, strict=True)]
    if not len(pair.source) or not len(pair.target) or max(weight for weight, _, _ in stretches) < 1.5:
        return None, None
    likeness = _likeness(pair)
    lengths = [
        length_ratio * (pair.source[-1].idx + len(pair.source[-1])),
        pair.target[-1].idx + len(pair.target[-1]),
    ]
    found: list[Gap | None] = []
    for side, (weight, start, end) in enumerate(stretches):
        doc, other = sides[side], 1 - side
        spare = sum(each for at, each in enumerate(weights[other]) if at not in linked[other])
        edges = (_is_edge(doc, start - 1) or _is_edge(doc, start)) + _is_edge(doc, end)
        signs = Signs(
            size=sqrt(weight),
            shortfall=(lengths[side] - lengths[other]) / sqrt(lengths[side] + 20),
            likeness=float(likeness[side][start:end].mean()) if weight else 1.0,
            spare_words=sqrt(spare),
            literalness=float(likeness[other].mean()),
            clean_edges=edges,
        )
        found.append(
            Gap(doc[start], doc[end - 1], signs, (end - start) / len(doc)) if weight >= 1.5 else None
        )
    return found[0], found[1]


@lru_cache(maxsize=1)
def _weights(pair: Pair) -> tuple[list[float], list[float]]:
    return list(map(_weight, pair.source)), list(map(_weight, pair.target))


@lru_cache(maxsize=1)
def _likeness(pair: Pair) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    if pair.source_vectors is None or pair.target_vectors is None:
        # With the user's own alignment there are no vectors, so assume typical values.
        return np.full(len(pair.source), 0.42, np.float32), np.full(len(pair.target), 0.7, np.float32)
    table = cosines(pair.source_vectors, pair.target_vectors)
    return table.max(axis=1), table.max(axis=0)


def _heaviest_stretch(weights: list[float], linked: set[int]) -> tuple[float, int, int]:
    best, running, start = (0.0, 0, 0), 0.0, 0
    for index, weight in enumerate(weights):
        if weight:
            if running <= 0:
                running, start = 0.0, index
            running += weight * (_LINKED_WORD if index in linked else 1)
            if running > best[0]:
                best = (running, start, index + 1)
    return best


def _weight(token: Token) -> float:
    is_spelled_out = len(token) == 1 and token.is_upper and token.text != "I"
    if is_spelled_out or not (token.is_alpha or token.like_num):
        return 0.0
    # The parts of "day-to-day" are not worth three words.
    goes_on = not token.whitespace_ and token.i + 1 < len(token.doc) and token.nbor().text == "-"
    return 0.5 if token.is_stop or goes_on else 1.0


def _is_edge(doc: Doc, index: int) -> bool:
    if not 0 <= index < len(doc):
        return True
    token = doc[index]
    is_hyphen = token.text == "-" and not token.whitespace_
    return not is_hyphen and (token.pos_ in _CLAUSE_EDGES or token.is_punct)


def _place_of(gap: Gap, pair: Pair) -> Span:
    """The target word after which the stretch belongs."""
    before = [j for i, j in pair.links if i < gap.first.i and not pair.target[j].is_punct]
    return span_of(pair.target[before[-1] if before else 0])
