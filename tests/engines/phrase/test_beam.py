from dataclasses import replace
from itertools import islice
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.engines.phrase.beam.decoder import BeamDecoder, with_promise
from docweft.engines.phrase.beam.settings import BeamSettings
from docweft.search.breakdown import LOCAL_FEATURES, sentence_values
from docweft.search.problem import Distortion, LongJumps, Options
from docweft.search.validation import check_state
from tests.search.problems import fresh_values, ints, phrase_problem, problem_of

EXHAUSTIVE = BeamSettings(width=3000, threshold=0, slack=inf)
seeds = st.integers(0, 10**6)


def local_problem(seed, limit):
    problem, grams = phrase_problem(seed, longest=4)
    kept = [one for one in problem.features if isinstance(one, LOCAL_FEATURES) and type(one) is not LongJumps]
    features = [replace(one, limit=limit) if isinstance(one, Distortion) else one for one in kept]
    return with_promise(replace(problem, features=features)), grams


def all_translations(options, sentence, limit, row=()):
    """Every sequence of options that Moses's distortion limit allows."""
    covered = {position for option in row for position in range(options.start[option], options.end[option])}
    gaps = [position for position in range(options.sentence_lengths[sentence]) if position not in covered]
    if not gaps:
        yield list(row)
    for option in np.flatnonzero(options.sentence == sentence).tolist():
        start, end = options.start[option], options.end[option]
        if covered.isdisjoint(range(start, end)):
            jump = abs(start - (options.end[row[-1]] if row else 0))
            if jump <= limit and (start == gaps[0] or end - gaps[0] <= limit):
                yield from all_translations(options, sentence, limit, (*row, option))


def scores_of(problem, sentence, rows):
    values = sentence_values(problem, [sentence] * len(rows), rows)
    return sum(problem.weights[name] * column for name, column in values.items())


@given(seeds, st.integers(0, 4))
def test_an_unpruned_beam_lists_the_best_translations_in_order(seed, limit):
    problem, _ = local_problem(seed, limit)
    decoder = BeamDecoder(problem, EXHAUSTIVE, keeps_alternatives=True)
    for sentence in range(len(problem.start)):
        every = list(all_translations(problem.options, sentence, limit))
        found = list(islice(decoder.translations(sentence), 40))
        assert len(set(map(tuple, found))) == len(found)
        assert all(row in every for row in found)
        best = np.sort(scores_of(problem, sentence, every))[::-1][:40]
        assert scores_of(problem, sentence, found) == pytest.approx(best, abs=1e-4)


@given(seeds)
def test_sentence_values_add_up_to_the_fresh_values_of_the_document(seed):
    problem, grams = local_problem(seed, None)
    values = sentence_values(problem, range(len(problem.start)), problem.start)
    sums = {name: column.sum() for name, column in values.items()}
    assert sums == pytest.approx(fresh_values(problem, problem.start, grams), abs=1e-4)


@given(seeds, st.integers(1, 3), st.sampled_from([0, 1, 3, None]))
def test_the_narrowest_beam_still_covers_every_sentence(seed, width, limit):
    problem, _ = phrase_problem(seed, longest=90)
    features = [one for one in problem.features if not isinstance(one, Distortion | LongJumps)]
    problem = with_promise(replace(problem, features=[*features, Distortion("distortion", limit=limit)]))
    decoder = BeamDecoder(problem, BeamSettings(width))
    check_state(problem.options, [next(decoder.translations(n)) for n in range(len(problem.start))])


def test_an_option_may_be_longer_than_the_coverage_mask():
    options = Options(ints([102]), ints([0, 0, 0]), ints([0, 1, 101]), ints([1, 101, 102]))
    problem = with_promise(problem_of(options, [Distortion("distortion")], {"distortion": 1}))
    assert next(BeamDecoder(problem, BeamSettings()).translations(0)) == [0, 1, 2]
