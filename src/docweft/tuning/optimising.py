"""The next weights to try: an optimiser's choice, within a region where the lists can be trusted.

A list holds a tiny share of its document's translations. Far from the weights that made the lists, the search
finds much worse ones than any listed, so an unbounded optimum is an illusion.
"""

from collections.abc import Sequence

import numpy as np

from docweft.search.problem import Floats
from docweft.tuning.lists import Lists, scales
from docweft.tuning.mert import mert
from docweft.tuning.mira import mira
from docweft.tuning.pro import pro

_WIDEST = 0.5
_SHRINKING, _GROWTH = 0.5, 1.3


def trusted_reach(weights: Floats, scores: Sequence[float]) -> Floats:
    """How far each weight may move: less after each round that brought no gain."""
    share = _WIDEST
    for number in range(1, len(scores)):
        share = min(share * (_GROWTH if scores[number] > max(scores[:number]) else _SHRINKING), _WIDEST)
    return share * scales(weights)


def optimised(
    optimiser: str, lists: Lists, weights: Floats, reach: Floats, random: np.random.Generator, words: int
) -> Floats:
    if optimiser != "mert":
        step = (
            mira(lists, weights, random, words) if optimiser == "mira" else pro(lists, weights, random)
        ) - weights
        weights = weights + step.clip(-reach, reach)
    return mert(lists, weights, reach, random) if optimiser.endswith("mert") else weights
