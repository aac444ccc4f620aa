"""The next weights to try: an optimiser's choice, by default within a region where the lists can be trusted.

A list holds a tiny share of its document's translations. Far from the weights that made the lists, the search
finds much worse ones than any listed, so an unbounded optimum takes many rounds to stop being an illusion.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from docweft.search.problem import Floats
from docweft.tuning.lists import Lists, scales
from docweft.tuning.mert import mert, plain_mert
from docweft.tuning.mira import mira
from docweft.tuning.pro import pro

_WIDEST = 0.5
_SHRINKING, _GROWTH = 0.5, 1.3
_FAINT = 0.1


def optimised(
    optimiser: str,
    lists: Lists,
    weights: Floats,
    scores: Sequence[float],
    random: np.random.Generator,
    words: int,
) -> Floats:
    """Near the best round's `weights`. `scores` are those of all rounds, and `words` the size of the set."""
    # Nothing can be learnt of a feature that tells no translations apart.
    varies = lists.spreads > 0
    if not varies.any():
        return weights
    units = _units(lists.spreads[varies])
    lists, start = replace(lists, values=lists.values[:, varies] / units), weights[varies] * units
    share = _trusted_share(scores)
    reach = share * scales(start)
    found = _before_mert(optimiser, lists, start, random, words).clip(start - reach, start + reach)
    if optimiser.endswith("mert"):
        # A plateau as wide as the region is no reason to stop, while the lists have not misled.
        for widening in (1, 2, 4) if share == _WIDEST else (1,):
            found = mert(lists, found, widening * reach, random)
            if (found != start).any():
                break
    moved = weights.copy()
    moved[varies] = _rescaled(found, start, lists) / units
    return moved


def plainly_optimised(
    optimiser: str, lists: Lists, weights: Floats, random: np.random.Generator, words: int
) -> Floats:
    """The optimiser's own choice, however far it is from `weights`."""
    found = _before_mert(optimiser, lists, weights, random, words)
    if optimiser.endswith("mert"):
        found = plain_mert(lists, found, random)
    return _rescaled(found, weights, lists)


def _before_mert(
    optimiser: str, lists: Lists, start: Floats, random: np.random.Generator, words: int
) -> Floats:
    if optimiser == "mert":
        return start
    return mira(lists, start, random, words) if optimiser == "mira" else pro(lists, start, random)


def _rescaled(found: Floats, start: Floats, lists: Lists) -> Floats:
    """Beams and temperatures are set for weights of the usual size. The order of translations stays."""
    if lists.is_anchored or not (found.any() and start.any()):
        return found
    return found * np.abs(start).sum() / np.abs(found).sum()


def _trusted_share(scores: Sequence[float]) -> float:
    """How far a weight may move, for its size: less after each round that brought no gain."""
    share = _WIDEST
    for number in range(1, len(scores)):
        share = min(share * (_GROWTH if scores[number] > max(scores[:number]) else _SHRINKING), _WIDEST)
    return share


def _units(spreads: Floats) -> Floats:
    """What to divide each feature by while optimising.

    A mean over a document, such as the type-token ratio, moves by thousandths. It has no say until its weight
    is in the hundreds, which steps of the usual size would never reach.
    """
    relative = spreads / np.median(spreads)
    return np.where(relative < _FAINT, relative, 1)
