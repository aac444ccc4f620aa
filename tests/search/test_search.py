import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.errors import InputError
from docweft.search import Settings, evaluate, sample, search
from docweft.search.problem import CountTable, Options, OptionScore, Tracked
from docweft.search.settings import (
    OPERATION_NAMES,
    AartsLaarhoven,
    Annealing,
    GeometricDecay,
    HillClimbing,
    LocalBeam,
    Operation,
)
from docweft.search.validation import check_state
from tests.search.problems import (
    best_score,
    candidate_problem,
    fresh_values,
    ints,
    phrase_problem,
    problem_of,
    random_options,
    total,
)

ALL_OPERATIONS = tuple(Operation(name) for name in OPERATION_NAMES)
SCHEDULES = [
    Annealing(),
    HillClimbing(500),
    GeometricDecay(2, 0.99),
    GeometricDecay(2, 0.9, step_on_acceptance=True),
    AartsLaarhoven(),
    LocalBeam(4, 500),
]
seeds = st.integers(0, 10**6)


def term_problem(scores, weight):
    """Sentences that each render one term as target 0 or as target 1, and begin with 0."""
    count = 2 * len(scores)
    options = Options(ints([1] * len(scores)), ints(range(count)) // 2, ints([0] * count), ints([1] * count))
    table = CountTable("terms", "minority", ints(range(count + 1)), ints([0] * count), ints(range(count)) % 2)
    features = [OptionScore("model", np.ravel(scores).astype(float)), table]
    problem = problem_of(options, features, {"model": 1, "terms": weight})
    return replace(problem, start=[[option] for option in range(0, count, 2)])


@given(seeds, st.booleans(), st.sampled_from(SCHEDULES))
def test_running_values_equal_fresh_ones_after_any_moves(seed, guided, schedule):
    problem, grams = phrase_problem(seed)
    settings = Settings(ALL_OPERATIONS, schedule, max_steps=600, guided=guided)
    for result in sample(problem, settings, seed, interval=50):
        check_state(problem.options, result.state)
        fresh = fresh_values(problem, result.state, grams)
        assert result.values == pytest.approx(fresh, abs=1e-4)
        assert result.score == pytest.approx(total(problem, fresh), abs=1e-4)


@given(seeds, st.sampled_from(SCHEDULES))
def test_the_result_is_repeatable_and_no_worse_than_any_state_on_the_way(seed, schedule):
    problem, _ = phrase_problem(seed)
    settings = Settings(ALL_OPERATIONS, schedule, max_steps=400)
    result = search(problem, settings, seed)
    assert result == search(problem, settings, seed)
    assert result.score >= max(each.score for each in sample(problem, settings, seed, interval=7)) - 1e-7
    assert result.score >= evaluate(problem, problem.start).score - 1e-7


@given(seeds)
def test_the_defaults_find_the_optimum_among_candidates(seed):
    problem = candidate_problem(seed)
    assert search(problem).score == pytest.approx(best_score(problem))


def test_only_changing_all_occurrences_at_once_overturns_a_majority():
    problem = term_problem([[0, 0.1]] * 30, weight=50)
    stuck = search(problem, Settings((Operation("change"),), HillClimbing(5000)))
    assert stuck.state == problem.start
    assert search(problem, Settings(schedule=HillClimbing(5000))).state == [[2 * n + 1] for n in range(30)]


def test_nothing_changes_without_a_gain():
    problem = term_problem([[0, 0]] * 20 + [[0, 1]], weight=0)
    assert search(problem).state == [*problem.start[:-1], [41]]


@pytest.mark.parametrize("name", ["swap", "permute", "move"])
def test_reordering_operations_exchange_neighbours_inside_a_sentence(name):
    options = Options(ints([4]), ints([0] * 4), ints(range(4)), ints(range(1, 5)))
    problem = problem_of(options, [], {})
    settings = Settings((Operation(name),), GeometricDecay(1, 1), max_steps=1)
    reached = {tuple(sample(problem, settings, seed, first=1)[0].state[0]) for seed in range(80)}
    assert (0, 2, 1, 3) in reached
    assert (0, 1, 2, 3) not in reached


def test_linearising_restores_source_order_and_then_has_no_step_left():
    options = Options(ints([4]), ints([0] * 4), ints(range(4)), ints(range(1, 5)))
    problem = replace(problem_of(options, [], {}), start=[[3, 1, 2, 0]])
    states = sample(problem, Settings((Operation("linearise"),), GeometricDecay(1, 1)), interval=1)
    assert states[-2].state == [[0, 1, 2, 3]]
    assert states[-2].steps <= 6


@given(seeds)
def test_a_python_feature_steers_the_search_as_a_compiled_one_does(seed):
    problem, _ = phrase_problem(seed)
    table, *others = problem.features

    class Tracker:
        def __init__(self):
            self.sums = {}

        def propose(self, changes):
            self.proposed = {sentence: table.values[row].sum() for sentence, row in changes.items()}
            return sum(value - self.sums.get(sentence, 0) for sentence, value in self.proposed.items())

        def commit(self):
            self.sums.update(self.proposed)

    compiled = replace(problem, promise=table.values)
    # Only the compiled search rejects moves by a bound, so this also shows that the bound is sound.
    settings = Settings(ALL_OPERATIONS[:6], GeometricDecay(1, 0.99), max_steps=200)
    slow = search(replace(compiled, features=[Tracked("table", Tracker), *others]), settings, seed)
    assert slow.state == search(compiled, settings, seed).state


def test_snapshots_give_a_learning_curve():
    problem, _ = phrase_problem(5)
    result = search(
        problem, Settings(schedule=GeometricDecay(3, 1), max_steps=300), snapshots=[0, 16, 256, 512]
    )
    assert [each.steps for each in result.snapshots] == [0, 16, 256]
    assert result.snapshots[0].state == problem.start
    scores = [each.score for each in (*result.snapshots, result)]
    assert scores == sorted(scores)


def test_sampling_keeps_to_its_start_and_interval():
    problem, _ = phrase_problem(5)
    settings = Settings(schedule=HillClimbing(), max_steps=2000)
    every = sample(problem, settings, first=10, interval=50)
    assert [each.steps for each in every] == [*range(10, 2000, 50), 2000]
    unique = [str(each.state) for each in sample(problem, settings, first=10, interval=50, unique=True)]
    assert sorted(unique) == sorted({str(each.state) for each in every})


def test_the_search_stops_at_its_limits():
    problem, _ = phrase_problem(5)
    assert search(problem, Settings(max_steps=37)).steps <= 37
    assert search(problem, Settings(target_score=-1e9)).steps == 0
    assert search(term_problem([[1, 0]], 0), Settings(schedule=HillClimbing(20))).steps == 21


@pytest.mark.parametrize("lengths", [[], [0], [0, 0]])
def test_a_document_with_nothing_to_choose_comes_back_as_it_was(lengths):
    problem = problem_of(random_options(random.Random(0), lengths), [OptionScore("a", np.zeros(0))], {"a": 1})
    assert search(problem).state == [[]] * len(lengths)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"start": [[0], [0]]}, "does not cover sentence 2"),
        ({"start": [[0, 1], [2]]}, "does not cover sentence 1"),
        ({"start": [[0], [9]]}, "does not belong"),
        ({"weights": {"model": 1}}, "'terms' needs a finite weight"),
        ({"features": [OptionScore("model", np.zeros(3))]}, "fit the options"),
        ({"features": [OptionScore("model", np.full(4, np.nan))]}, "finite values"),
        ({"features": [OptionScore("model", np.zeros(4))] * 2}, "two features"),
    ],
)
def test_a_malformed_problem_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        search(replace(term_problem([[0, 0]] * 2, 1), **changes))
