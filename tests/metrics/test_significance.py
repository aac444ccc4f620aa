from itertools import product

import numpy as np
import pytest

from docweft.errors import InputError
from docweft.metrics import ulc
from docweft.metrics.column import Column
from docweft.metrics.significance import Significance

METHODS = ["bootstrap", "randomisation"]


def means(*systems, name="mean", higher_is_better=True):
    """A column whose score is the mean of its units' values. A system is one list of them, or one a run."""
    runs = [np.atleast_2d(np.array(system, float)) for system in systems]
    statistics = [np.stack([values, np.ones_like(values)], axis=-1) for values in runs]
    return Column(name, higher_is_better, "", lambda sums: sums[..., 0] / sums[..., 1], statistics)


def p_value(method, *systems, trials=None, seed=0):
    return Significance.named(method, trials, seed).assess(means(*systems))[1][0]


@pytest.mark.parametrize("method", METHODS)
def test_equal_systems_do_not_differ(method):
    assert p_value(method, [0.1, 0.7, 0.3], [0.1, 0.7, 0.3]) == 1


def test_randomisation_approaches_the_exact_permutation_test():
    gaps = np.array([3, 1, -2, 4, 2, 0.5, -1, 2.5])
    exact = np.mean([abs(gaps @ signs) >= gaps.sum() for signs in product([1, -1], repeat=len(gaps))])
    assert p_value("randomisation", np.zeros(8), gaps) == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("method", METHODS)
def test_pairing_finds_a_small_steady_gain_in_either_direction(method):
    baseline = np.random.default_rng(0).normal(30, 10, 40)
    assert p_value(method, baseline, baseline + 0.1) < 0.002
    assert p_value(method, baseline + 0.1, baseline) < 0.002


@pytest.mark.parametrize("method", METHODS)
def test_chance_is_called_significant_one_time_in_twenty(method):
    random = np.random.default_rng(0)
    p_values = [p_value(method, *random.normal(size=(2, 60)), trials=200, seed=seed) for seed in range(400)]
    assert np.mean(np.array(p_values) < 0.05) == pytest.approx(0.05, abs=0.03)


@pytest.mark.parametrize("method", METHODS)
def test_repeating_a_run_adds_no_evidence(method):
    first, second = np.random.default_rng(0).normal(size=(2, 30))
    assert p_value(method, [first] * 2, [second] * 3) == p_value(method, first, second)


def test_interval_matches_the_standard_error():
    values = np.random.default_rng(0).normal(30, 10, 400)
    [(low, high)], _ = Significance.named("bootstrap", 4000).assess(means(values))
    assert (low, high) == pytest.approx(values.mean() + np.array([-1.96, 1.96]) * values.std() / 20, abs=0.1)


@pytest.mark.parametrize(
    "settings", [("t-test",), ("bootstrap", 0), ("bootstrap", 10**9), ("bootstrap", 9, -1)]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(InputError):
        Significance.named(*settings)


def test_ulc_divides_by_the_best_and_turns_error_rates_round():
    parts = [means([20], [40]), means([40], [70], higher_is_better=False)]
    combined = ulc.combine(parts)
    assert combined.run_scores(0) == pytest.approx(100 * (20 / 40 + 60 / 60) / 2)
    assert combined.run_scores(1) == pytest.approx(100 * (40 / 40 + 30 / 60) / 2)


def test_ulc_of_a_document_uses_that_documents_best():
    combined = ulc.combine([means([10, 40, 0], [20, 10, 0])], within_units=True)
    assert combined.unit_scores(0).tolist() == [50, 100, 100]
    assert combined.unit_scores(1).tolist() == [100, 25, 100]
