"""Cuts a tagged text into meaning units of about a wanted length."""

from __future__ import annotations

from itertools import accumulate, pairwise
from math import inf, log
from typing import TYPE_CHECKING

from docweft.errors import InputError
from docweft.language.pairs import is_word
from docweft.language.units.pauses import pause_strengths

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.tokens import Span as Words

GRANULARITIES = {"fine": 4.4, "medium": 7.6, "coarse": 11.2}
"""Words to a unit, for the paper's three groups of annotators (table 2)."""
_LENGTH_WEIGHT = 1.0
_PRICE, _PRICE_SLOPE = -1.1, 1.5
_LONGEST = 8
"""No unit is more than this many times the wanted length, if it can be cut at all."""


def words_per_unit(granularity: str | float) -> float:
    try:
        words = GRANULARITIES.get(str(granularity)) or float(granularity)
    except ValueError:
        words = 0
    if not 2 <= words <= 50:
        raise InputError(
            f"--granularity must be {', '.join(GRANULARITIES)} or a number of words from 2 to 50"
        )
    return words


def split_units(doc: Doc, words: float = GRANULARITIES["medium"]) -> list[Words]:
    """Units that cover the text. A cut must be worth its price, and leave units of about `words` words."""
    strengths = pause_strengths(doc)
    earlier = list(accumulate(map(is_word, doc), initial=0))
    if not earlier[-1]:
        return []
    price = _PRICE + _PRICE_SLOPE * log(words)
    cuts = [0, *strengths, len(doc)]
    best = [(0.0, 0)]
    for end in cuts[1:]:
        choice = (-inf, 0)
        for place in reversed(range(len(best))):
            length = earlier[end] - earlier[cuts[place]]
            choice = max(choice, (best[place][0] - _LENGTH_WEIGHT * log(length / words) ** 2, place))
            if length > _LONGEST * words:
                break
        best.append((choice[0] + strengths.get(end, price) - price, choice[1]))
    path = [len(cuts) - 1]
    while path[-1]:
        path.append(best[path[-1]][1])
    return [doc[cuts[start] : cuts[end]] for start, end in pairwise(reversed(path))]
