"""Batch MIRA (Cherry and Foster 2012): small steps towards good translations, away from tempting bad ones."""

import numpy as np

from docweft.search.problem import Floats
from docweft.tuning.lists import Lists

_EPOCHS = 30
_LARGEST_STEP = 0.01


def mira(lists: Lists, weights: Floats, random: np.random.Generator, words: int) -> Floats:
    """The averaged weights of the best epoch. `words`, the size of the set, scales the margins."""
    bounds = lists.offsets[1:-1]
    merits = lists.merits(weights) * words / 100
    units = list(
        zip(*(np.split(rows, bounds) for rows in (lists.values, lists.constants, merits)), strict=True)
    )
    weights, total, averages = weights.copy(), np.zeros_like(weights), []
    for epoch in range(1, _EPOCHS + 1):
        for unit in random.permutation(len(units)):
            values, constants, gains = units[unit]
            scores = values @ weights + constants
            hope, fear = (scores + gains).argmax(), (scores - gains).argmax()
            loss = gains[hope] - gains[fear] - (scores[hope] - scores[fear])
            towards = values[hope] - values[fear]
            if loss > 0 and (length := towards @ towards) > 0:
                weights += min(_LARGEST_STEP, loss / length) * towards
            total += weights
        averages.append(total / (epoch * len(units)))
    return max(averages, key=lists.score)
