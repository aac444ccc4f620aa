"""Pairwise ranking optimisation (Hopkins and May 2011)."""

from itertools import pairwise

import numpy as np

from docweft.search.problem import Floats
from docweft.tuning.lists import Lists

_DRAWN, _KEPT = 5_000, 50
"""Pairs for each unit: those that differ most in the metric are kept."""
_RIDGE = 1.0


def pro(lists: Lists, weights: Floats, random: np.random.Generator) -> Floats:
    merits = lists.merits(weights)
    values = np.column_stack([lists.values, *[lists.constants] * lists.is_anchored])
    differences = []
    for first, last in pairwise(lists.offsets.tolist()):
        one, other = random.integers(first, last, (2, _DRAWN))
        gaps = merits[one] - merits[other]
        kept = np.argpartition(-np.abs(gaps), _KEPT)[:_KEPT]
        differences.append((values[one[kept]] - values[other[kept]]) * np.sign(gaps[kept, None]))
    pairs = np.vstack(differences)
    # In units of their own spread, all features are held back alike.
    spreads = np.sqrt((pairs**2).mean(axis=0)).clip(min=1e-9)
    learnt = _logistic_regression(pairs / spreads) / spreads
    if lists.is_anchored:
        learnt, scale = learnt[:-1], learnt[-1]
    else:
        scale = np.abs(learnt).sum() / (np.abs(weights).sum() or 1)
    return learnt / scale if scale > 0 else weights


def _logistic_regression(differences: Floats) -> Floats:
    """Weights under which every row is likely to be positive, by Newton's method."""
    weights = np.zeros(differences.shape[1])
    for _ in range(50):
        doubts = (1 - np.tanh(differences @ weights / 2)) / 2
        gradient = doubts @ differences - _RIDGE * weights
        curvature = (differences.T * (doubts * (1 - doubts))) @ differences + _RIDGE * np.eye(len(weights))
        step = np.linalg.solve(curvature, gradient)
        weights += step
        if np.abs(step).max(initial=0) < 1e-8:
            break
    return weights
