"""The significance tests that the studies use, from SciPy, which is slow to import."""

from collections.abc import Sequence
from math import nan
from typing import NamedTuple

import numpy as np


class Outcome(NamedTuple):
    """NaN where the data allow no test."""

    statistic: float
    p_value: float
    size: int


def paired_t_test(first: Sequence[float], second: Sequence[float]) -> Outcome:
    """Two-sided, over the pairs without NaN."""
    both = _complete(first, second)
    size = both.shape[1]
    return _outcome("ttest_rel", size, size > 1 and np.ptp(both[0] - both[1]) > 0, *both)


def correlation(first: Sequence[float], second: Sequence[float]) -> Outcome:
    """Pearson's r, two-sided, over the pairs without NaN."""
    both = _complete(first, second)
    size = both.shape[1]
    return _outcome("pearsonr", size, size > 2 and bool(np.ptp(both, axis=1).all()), *both)


def shapiro_wilk(sample: Sequence[float]) -> Outcome:
    """Whether the sample may be normal."""
    return _outcome("shapiro", len(sample), len(sample) > 2 and len(set(sample)) > 1, sample)


def kolmogorov_smirnov_apart(first: int, second: int) -> Outcome:
    """The two-sample test, for samples of these sizes whose ranges do not overlap."""
    return _outcome("ks_2samp", first + second, True, range(first), range(first, first + second))


def _outcome(test: str, size: int, is_possible: bool, *samples: Sequence[float]) -> Outcome:
    if not is_possible:
        return Outcome(nan, nan, size)
    from scipy import stats

    result = getattr(stats, test)(*samples)
    return Outcome(float(result.statistic), float(result.pvalue), size)


def _complete(first: Sequence[float], second: Sequence[float]) -> np.ndarray:
    both = np.array([first, second], float)
    return both[:, ~np.isnan(both).any(axis=0)]
