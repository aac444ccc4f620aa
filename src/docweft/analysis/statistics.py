"""The significance tests that the studies use. SciPy would be a sixth of the install for these three."""

from collections.abc import Sequence
from math import asin, atan, comb, cos, exp, log, nan, pi, sin, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyval


class Outcome(NamedTuple):
    """NaN where the data allow no test."""

    statistic: float
    p_value: float
    size: int


def paired_t_test(first: Sequence[float], second: Sequence[float]) -> Outcome:
    """Two-sided, over the pairs without NaN."""
    differences = np.subtract(*_complete(first, second))
    size = len(differences)
    if size < 2 or not np.ptp(differences):
        return Outcome(nan, nan, size)
    t = float(differences.mean() / differences.std(ddof=1) * sqrt(size))
    return Outcome(t, _student_tails(atan(abs(t) / sqrt(size - 1)), size - 1), size)


def correlation(first: Sequence[float], second: Sequence[float]) -> Outcome:
    """Pearson's r, two-sided, over the pairs without NaN."""
    both = _complete(first, second)
    size = both.shape[1]
    if size < 3 or not np.ptp(both, axis=1).all():
        return Outcome(nan, nan, size)
    r = float(np.corrcoef(both)[0, 1])
    return Outcome(r, _student_tails(asin(abs(r)), size - 2), size)


def _complete(first: Sequence[float], second: Sequence[float]) -> np.ndarray:
    both = np.array([first, second], float)
    return both[:, ~np.isnan(both).any(axis=0)]


def _student_tails(angle: float, freedom: int) -> float:
    """P(|T| > t), where tan(angle) = t / sqrt(freedom): Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    is_odd = freedom % 2
    series, term = 0.0, cos(angle) ** is_odd
    for power in range(is_odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return max(1 - (2 / pi * (angle + sin(angle) * series) if is_odd else sin(angle) * series), 0.0)


def shapiro_wilk(sample: Sequence[float]) -> Outcome:
    """Whether the sample may be normal, by Royston's (1992) approximations."""
    values, size = np.sort(np.array(sample, float)), len(sample)
    if size < 3 or values[0] == values[-1]:
        return Outcome(nan, nan, size)
    w = min(float((_shapiro_weights(size) @ values) ** 2 / (size * values.var())), 1 - 1e-15)
    if size == 3:
        return Outcome(w, max(6 / pi * (asin(sqrt(w)) - pi / 3), 0.0), size)
    if size < 12:
        normalised = -log(0.459 * size - 2.273 - log(1 - w))
        mean = polyval(size, (0.5440, -0.39978, 0.025054, -0.0006714))
        log_deviation = polyval(size, (1.3822, -0.77857, 0.062767, -0.0020322))
    else:
        normalised = log(1 - w)
        mean = polyval(log(size), (-1.5861, -0.31082, -0.083751, 0.0038915))
        log_deviation = polyval(log(size), (-0.4803, -0.082676, 0.0030302))
    return Outcome(w, NormalDist().cdf(float(mean - normalised) / exp(log_deviation)), size)


def _shapiro_weights(size: int) -> np.ndarray:
    scores = np.array([NormalDist().inv_cdf((rank + 0.625) / (size + 0.25)) for rank in range(size)])
    weights = scores / np.linalg.norm(scores)
    corrections = (
        (0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
        (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
    )[: (size > 3) + (size > 5)]
    for rank, terms in enumerate(corrections):
        weights[rank] -= polyval(size**-0.5, terms)
        weights[-1 - rank] = -weights[rank]
    if ends := len(corrections):
        weights[ends:-ends] *= sqrt(1 - 2 * (weights[:ends] ** 2).sum()) / np.linalg.norm(weights[ends:-ends])
    return weights


def kolmogorov_smirnov_apart(first: int, second: int) -> Outcome:
    """The exact two-sample test, for samples of these sizes whose ranges do not overlap."""
    return Outcome(1.0, 2 / comb(first + second, first), first + second)
