from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docweft.metrics.bleu import Bleu
from docweft.search.ragged import offsets_of
from docweft.tuning.lists import Lists, Pool, scales
from docweft.tuning.mert import line_search
from docweft.tuning.optimising import optimised, plainly_optimised
from docweft.tuning.pro import pro

TRUE_WEIGHTS = np.array([1.0, -0.5, 0.25, 0.0])
SMALL = st.integers(-4, 4)


def bleu_lists(random, sizes, values):
    totals = random.integers(5, 12, (len(values), 1)) - np.arange(4)
    statistics = np.column_stack(
        [totals[:, 0], np.full(len(values), 8), random.integers(1, totals + 1), totals]
    )
    return Lists(offsets_of(sizes), values[:, :1], values[:, 1], statistics.astype(float), Bleu.score)


@settings(max_examples=300)
@given(
    st.lists(st.lists(st.tuples(SMALL, SMALL), min_size=1, max_size=6, unique=True), min_size=1, max_size=4),
    SMALL,
    st.integers(1, 9),
)
def test_the_line_search_equals_brute_force(units, low, width):
    """Small whole numbers make many parallel lines, and many crossings at the same place."""
    lines = np.array([line for unit in units for line in unit], float)
    lists, high = bleu_lists(np.random.default_rng(width), list(map(len, units)), lines), low + width
    crossings = {
        Fraction(d - b, a - c) for unit in units for (a, b), (c, d) in combinations(unit, 2) if a != c
    }
    bounds = sorted({low, high, *(place for place in crossings if low < place < high)})
    best = max(lists.score(np.array([float(left + right) / 2])) for left, right in pairwise(bounds))
    step, score = line_search(lists, lines[:, 1].copy(), lines[:, 0].copy(), float(low), float(high))
    assert score == pytest.approx(best)
    assert low < step < high
    assert lists.score(np.array([step])) == pytest.approx(best)


def learnable():
    """The metric is a hidden weighted sum of the values. The last feature never varies."""
    values = np.random.default_rng(0).normal(size=(30 * 20, 4)) * [1, 1, 1, 0]
    statistics = np.column_stack([50 + 10 * values @ TRUE_WEIGHTS, np.ones(len(values))])
    return Lists(
        offsets_of([20] * 30), values, np.zeros(len(values)), statistics, lambda s: s[..., 0] / s[..., 1]
    )


@pytest.mark.parametrize("optimiser", ["mert", "pro", "pro+mert", "mira"])
def test_each_optimiser_finds_hidden_weights_and_leaves_idle_ones(optimiser):
    lists, weights, random = learnable(), np.array([0.2, 0.5, -0.3, 0.7]), np.random.default_rng(0)
    for _ in range(12):
        weights = optimised(optimiser, lists, weights, [10], random, 600)
    assert lists.score(weights) > lists.score(TRUE_WEIGHTS) - 1
    assert weights[3] == pytest.approx(0.7)


@pytest.mark.parametrize("optimiser", ["mert", "pro", "pro+mert"])
def test_a_plain_optimiser_goes_all_the_way_at_once(optimiser):
    lists, weights = learnable(), np.array([-1, 0.5, -0.3, 0.0])
    bounded = optimised(optimiser, lists, weights, [10], np.random.default_rng(0), 600)
    plain = plainly_optimised(optimiser, lists, weights, np.random.default_rng(0), 600)
    assert lists.score(bounded) + 5 < lists.score(TRUE_WEIGHTS) - 1 < lists.score(plain)
    assert np.abs(plain).sum() == pytest.approx(np.abs(weights).sum())


def test_plain_mert_stops_just_past_the_last_crossing():
    values, scores = np.array([[0.0], [1.0]]), np.array([[1.0], [2.0]])
    lists = Lists(offsets_of([2]), values, np.array([500.0, 0]), scores, lambda s: s[..., 0], True)
    found = plainly_optimised("mert", lists, np.ones(1), np.random.default_rng(0), 1)
    assert found == pytest.approx([500.1])


def test_pro_takes_its_scale_from_an_anchor():
    free = learnable()

    def learnt(anchor):
        lists = replace(
            free, values=free.values[:, 1:], constants=anchor * free.values[:, 0], is_anchored=True
        )
        return pro(lists, np.full(3, 0.1), np.random.default_rng(0))[:2]

    assert np.sign(learnt(1)).tolist() == [-1, 1]
    assert learnt(4) == pytest.approx(4 * learnt(1))


@pytest.mark.parametrize("optimiser", ["mert", "pro", "mira"])
def test_weights_stay_within_a_reach_that_shrinks_after_failures(optimiser):
    weights = np.array([0.2, 0.5, -0.3, 0.7])
    lists = replace(learnable(), is_anchored=True, constants=learnable().values[:, 0])
    wide, narrow = (
        np.abs(optimised(optimiser, lists, weights, scores, np.random.default_rng(0), 600) - weights)[:3]
        for scores in ([10], [10, 9, 9.5])
    )
    assert 0 < narrow.max() < wide.max()
    assert (narrow <= scales(weights[:3]) / 8 + 1e-9).all()


@pytest.mark.parametrize("optimiser", ["mert", "pro", "mira"])
def test_a_feature_with_tiny_values_gets_a_large_weight(optimiser):
    lists = replace(learnable(), values=learnable().values * [1, 1, 0.001, 1])
    weights, random = np.array([0.2, 0.5, 1, 0.7]), np.random.default_rng(0)
    for _ in range(12):
        weights = optimised(optimiser, lists, weights, [10], random, 600)
    assert lists.score(weights) > learnable().score(TRUE_WEIGHTS) - 1
    assert abs(weights[2]) > 50


def test_merging_keeps_each_entry_once():
    pool = Pool(1, Bleu.score, is_anchored=False)
    pool.merge([np.array([[1.0, 0, 5], [1, 0, 5]]), np.array([[1.0, 0, 5]])])
    pool.merge([np.array([[1 + 1e-9, 0, 5], [2, 0, 6]]), np.array([[1.0, 0, 7]])])
    assert pool.lists().offsets.tolist() == [0, 2, 4]
    assert pool.lists().statistics.ravel().tolist() == [5, 6, 5, 7]
