"""Runs the beam decoder on a search problem, whose document-level features it leaves aside."""

from collections.abc import Iterator
from dataclasses import replace
from math import log

import numpy as np

from docweft.engines.phrase.beam.expanding import add_estimates, fill_stacks
from docweft.engines.phrase.beam.paths import best_paths
from docweft.engines.phrase.beam.settings import BeamSettings
from docweft.engines.phrase.beam.structs import WINDOW, Arcs, Beam, Hypotheses
from docweft.errors import InputError
from docweft.search.kernels.ngram import ngram_scorer
from docweft.search.layout import menu_of, option_scores
from docweft.search.problem import Distortion, Floats, LongJumps, NgramScore, Problem, Reordering, value_names
from docweft.search.ragged import offsets_of
from docweft.search.validation import check_problem

_MOST_HYPOTHESES = 20_000_000
"""A longer sentence gets a narrower beam, so that it fits in a gigabyte."""
_ARCS_A_HYPOTHESIS = 8


def with_promise(problem: Problem) -> Problem:
    """The problem with each option's worth out of context, which guides both searches."""
    check_problem(problem)
    beam = _fluency_beam(problem)
    beam.promise = promise = option_scores(problem)
    add_estimates(beam, len(promise))
    return replace(problem, promise=promise)


class BeamDecoder:
    """For one thread. The problem comes from `with_promise`."""

    def __init__(self, problem: Problem, settings: BeamSettings, *, keeps_alternatives: bool = False) -> None:
        self._lengths = problem.options.sentence_lengths.tolist()
        self._bases = offsets_of(problem.options.sentence_lengths + 1)
        self._width = settings.width
        self._beam = beam = _fluency_beam(problem)
        assert problem.promise is not None
        beam.menu, beam.promise = menu_of(problem, self._bases), problem.promise
        beam.threshold = -log(settings.threshold) if settings.threshold else np.inf
        beam.slack = settings.slack * np.abs(beam.scorer_weights).sum()
        _add_order_features(beam, problem)
        stacks = max(self._lengths, default=0) + 1
        _make_room(
            beam, stacks, max(min(stacks * settings.width, _MOST_HYPOTHESES), stacks), keeps_alternatives
        )

    def translations(self, sentence: int) -> Iterator[list[int]]:
        """The sentence's sequences of options, the best first. Valid until the next call."""
        beam, length = self._beam, self._lengths[sentence]
        beam.base, beam.length = self._bases[sentence], length
        beam.width = width = min(self._width, len(beam.heap) // (length + 1))
        beam.first_option = beam.menu.first_rank[beam.menu.first_span[beam.base]]
        beam.lookup[:] = 0
        fill_stacks(beam)
        finished = beam.heap[length * width :][: beam.sizes[length]].tolist()
        if not finished:
            raise InputError(f"the options cannot cover sentence {sentence + 1}")
        return best_paths(beam.hypotheses, beam.arcs, finished)


def _fluency_beam(problem: Problem) -> Beam:
    models = [feature for feature in problem.features if isinstance(feature, NgramScore)]
    return Beam(
        scorers=list(map(ngram_scorer, models)),
        scorer_weights=[problem.weights[model.name] for model in models],
        scorer_count=len(models),
        new_states=np.zeros(len(models)),
    )


def _add_order_features(beam: Beam, problem: Problem) -> None:
    beam.limit = WINDOW
    for feature in problem.features:
        if isinstance(feature, Distortion | LongJumps) and feature.limit is not None:
            beam.limit = min(beam.limit, feature.limit)
        if isinstance(feature, Distortion):
            beam.distortion_weight = problem.weights[feature.name]
            beam.counts_first_jump = feature.counts_first_jump
        elif isinstance(feature, Reordering):
            weights: Floats = np.array([problem.weights[name] for name in value_names(feature)])
            beam.scores_reordering, beam.reordering = True, np.append(feature.values * weights, np.zeros(6))


def _make_room(beam: Beam, stacks: int, room: int, keeps_alternatives: bool) -> None:
    def ints(size: int) -> np.ndarray:
        return np.zeros(size, np.int32)

    beam.futures, beam.sizes = np.zeros(stacks * (WINDOW + 1)), ints(stacks)
    beam.heap, beam.heap_place = ints(room), ints(room)
    beam.lookup = ints(1 << (16 * room // stacks).bit_length())
    beam.lookup_mask = len(beam.lookup) - 1
    beam.hypotheses = Hypotheses(
        **{field: ints(room) for field in ("previous", "option", "gap", "last_arc")},
        mask=np.zeros(room, np.int64),
        states=ints(room * beam.scorer_count),
        score=np.zeros(room),
        merit=np.zeros(room),
    )
    arcs = min(room * _ARCS_A_HYPOTHESIS, _MOST_HYPOTHESES) if keeps_alternatives else 0
    beam.arcs = Arcs(
        previous=ints(arcs), option=ints(arcs), earlier=ints(arcs), score=np.zeros(arcs), room=arcs
    )
