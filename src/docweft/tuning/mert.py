"""Minimum error rate training (Och 2003): exact line searches, along the axes and in random directions."""

import numpy as np

from docweft.runtime.jit import compiled
from docweft.search.problem import Floats
from docweft.tuning.lists import Lists, Rows

_PASSES = 4
_LEAST_GAIN = 0.005
"""In points of the metric. A smaller gain is not worth a move."""
_RESTARTS = 20
_FAR, _OVERSTEP = 1e6, 0.1
"""A line without bounds ends at `_FAR`, and a step enters its outer intervals by `_OVERSTEP`."""
_TIE = 1e-9
"""Slopes or crossings closer than this differ only by rounding."""


def mert(lists: Lists, weights: Floats, reach: Floats, random: np.random.Generator) -> Floats:
    """No weight moves by more than its `reach`."""
    lowest, highest = weights - reach, weights + reach
    weights, score = weights.copy(), lists.score(weights)
    axes = np.diag(reach)
    intercepts = lists.model_scores(weights)
    for _ in range(_PASSES):
        before = score
        slants = random.normal(size=(len(axes), len(axes))) @ axes
        for direction in random.permutation(np.vstack([axes, slants])):
            moves, slopes = direction != 0, lists.values @ direction
            limits = np.sort((np.array([lowest, highest]) - weights)[:, moves] / direction[moves], axis=0)
            step, reached = line_search(lists, intercepts, slopes, limits[0].max(), limits[1].min())
            if reached > score + _LEAST_GAIN:
                weights += step * direction
                intercepts += step * slopes
                score = reached
        if score == before:
            break
    return weights


def plain_mert(lists: Lists, weights: Floats, random: np.random.Generator) -> Floats:
    """Without bounds: the best of the climbs along the axes from `weights` and from random points."""
    size = 2 * (np.abs(weights).mean() or 1)
    starts = [weights, *random.uniform(-size, size, (_RESTARTS, len(weights)))]
    return max((_climbed(lists, start) for start in starts), key=lists.score)


def _climbed(lists: Lists, start: Floats) -> Floats:
    weights, score = start.copy(), lists.score(start)
    while True:
        intercepts = lists.model_scores(weights)
        moves = [line_search(lists, intercepts, slopes.copy(), -_FAR, _FAR) for slopes in lists.values.T]
        axis = max(range(len(moves)), key=lambda axis: moves[axis][1])
        step, reached = moves[axis]
        if reached <= score + _LEAST_GAIN:
            return weights
        weights[axis] += step
        score = reached


def line_search(
    lists: Lists, intercepts: Floats, slopes: Floats, low: float, high: float
) -> tuple[float, float]:
    """The best step from `low` to `high` when a row scores `intercept + step * slope`, and its metric.

    The step is the middle of the best interval; of several, the one nearest to 0.
    """
    crossings = np.empty(len(slopes))
    rows = np.empty(len(slopes), np.int64)
    count = _envelopes(lists.offsets, intercepts, slopes, low, high, crossings, rows)
    crossings, rows = crossings[:count], rows[:count]
    is_first = np.isneginf(crossings)
    later = np.flatnonzero(~is_first)
    later = later[np.argsort(crossings[later])]
    statistics = lists.statistics
    changes = np.vstack(
        [statistics[rows[is_first]].sum(axis=0), statistics[rows[later]] - statistics[rows[later - 1]]]
    )
    scores = lists.formula(np.cumsum(changes, axis=0))
    bounds = np.concatenate([[low], crossings[later], [high]])
    scores[np.diff(bounds) < _TIE] = -np.inf
    if high == _FAR and len(later):
        bounds[[0, -1]] = bounds[1] - 2 * _OVERSTEP, bounds[-2] + 2 * _OVERSTEP
    steps = ((bounds[:-1] + bounds[1:]) / 2)[scores == scores.max()]
    return float(steps[np.abs(steps).argmin()]), float(scores.max())


@compiled
def _envelopes(
    offsets: Rows, intercepts: Floats, slopes: Floats, low: float, high: float, crossings: Floats, rows: Rows
) -> int:
    """List each unit's winning rows from `low` to `high`, with the step at which each takes the lead.

    Few rows ever lead, and only those that beat the leader at `high` can, so this is faster than sorting.
    """
    count = 0
    rivals = np.empty(len(slopes), np.int64)
    for unit in range(len(offsets) - 1):
        leader, left = offsets[unit], 0
        for row in range(offsets[unit], offsets[unit + 1]):
            if intercepts[row] + low * slopes[row] > intercepts[leader] + low * slopes[leader] + _TIE:
                leader = row
            rivals[left] = row
            left += 1
        crossing = -np.inf
        while leader >= 0:
            crossings[count], rows[count] = crossing, leader
            count += 1
            slope, intercept, candidates, left = slopes[leader], intercepts[leader], left, 0
            leader, crossing = -1, high
            for place in range(candidates):
                row = rivals[place]
                rise, lag = slopes[row] - slope, intercept - intercepts[row]
                if (rise > _TIE) & (lag < high * rise):
                    rivals[left] = row
                    left += 1
                    if lag < crossing * rise:
                        leader, crossing = row, lag / rise
    return count
