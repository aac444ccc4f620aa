"""Each test against SciPy's."""

from math import isnan, nan

import numpy as np
import pytest
from scipy import stats

from docweft.analysis.statistics import correlation, kolmogorov_smirnov_apart, paired_t_test, shapiro_wilk


@pytest.mark.parametrize("size", [3, 20])
def test_against_scipy(size):
    first, noise = np.random.default_rng(size).gamma(4, size=(2, size))
    second = 0.2 * first + noise - 0.5
    assert paired_t_test(first, second)[:2] == pytest.approx(tuple(stats.ttest_rel(first, second)), abs=1e-9)
    assert correlation(first, second)[:2] == pytest.approx(tuple(stats.pearsonr(first, second)), abs=1e-9)
    assert shapiro_wilk(first)[:2] == pytest.approx(tuple(stats.shapiro(first)), abs=1e-5)
    apart = stats.ks_2samp(first, noise[:5] + 100)
    assert kolmogorov_smirnov_apart(size, len(noise[:5]))[:2] == pytest.approx(tuple(apart))


def test_missing_values_are_left_out_and_constant_ones_allow_no_test():
    assert paired_t_test([1, nan, 3, 7], [2, 5, 1, 3]) == paired_t_test([1, 3, 7], [2, 1, 3])
    untested = paired_t_test([1, 2], [1, 2]), correlation([1, 1, 1], [1, 2, 3]), shapiro_wilk([4, 4, 4])
    assert all(isnan(outcome.p_value) for outcome in untested)
