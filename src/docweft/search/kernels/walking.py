"""The one search loop: propose a move, weigh it, then commit it or take it back."""

from math import inf, log

from docweft.search.kernels.chance import uniform
from docweft.search.kernels.compiling import entry_point, kernel
from docweft.search.kernels.ngram import score_option
from docweft.search.kernels.operations import propose
from docweft.search.kernels.structs import Fluency, Walk
from docweft.search.kernels.weighing import uncount, weigh, weigh_lengths

# Where the loop takes up its work. Python sets WEIGH for a move of its own, and gets DECIDE in a pause.
PROPOSE, WEIGH, DECIDE = range(3)
TIE = 1e-9
"""Gains smaller than this are rounding errors."""


@entry_point
def run(walk: Walk) -> None:
    """Takes steps until a limit is reached, or until a pause."""
    while True:
        if walk.phase == PROPOSE:
            if _is_at_limit(walk):
                return
            if not propose(walk):
                walk.stuck = 1
                return
            walk.steps += 1
            walk.threshold = walk.margin
            if walk.temperature > 0:
                walk.threshold += walk.temperature * log(1.0 - uniform(walk.proposer))
                walk.temperature *= walk.cooling
        if walk.phase != DECIDE:
            walk.gain = weigh(walk, -inf if walk.pauses else walk.threshold)
            if walk.pauses:
                walk.phase = DECIDE
                return
        walk.phase = PROPOSE
        if walk.gain > walk.threshold:
            _commit(walk)
        else:
            walk.rejected += 1
            if walk.counted:
                uncount(walk)


@kernel
def _is_at_limit(walk: Walk) -> bool:
    return (
        (walk.steps >= walk.step_limit)
        | (walk.accepted >= walk.acceptance_limit)
        | (walk.rejected > walk.rejection_limit)
        | (walk.temperature < walk.coldest)
        | (walk.score >= walk.target_score)
    )


@kernel
def _commit(walk: Walk) -> None:
    walk.counted = walk.rejected = 0
    walk.accepted += 1
    walk.temperature *= walk.cooling_on_acceptance
    for index in range(walk.table_count):
        walk.tables[index].committed_total = walk.tables[index].total
    for index in range(walk.length_count):
        weigh_lengths(walk, walk.lengths[index], True)
    for edit in range(walk.move.edits):
        _splice(walk, edit)
    walk.score = 0.0
    for slot in range(walk.slots):
        walk.values[slot] += walk.rises[slot]
        walk.score += walk.weights[slot] * walk.values[slot]
    walk.score_sum += walk.score
    walk.score_squares += walk.score * walk.score
    _keep_if_best(walk)


@kernel
def _splice(walk: Walk, edit: int) -> None:
    move = walk.move
    sentence, first, last = move.sentence[edit], move.first[edit], move.last[edit]
    written = move.offsets[edit + 1] - move.offsets[edit]
    growth, end = written - (last - first), walk.base[sentence] + walk.size[sentence]
    if growth != 0:
        for step in range(end - last + 1):
            place = end - step if growth > 0 else last + step
            walk.phrases[place + growth] = walk.phrases[place]
            for index in range(walk.fluency_count):
                fluency = walk.fluencies[index]
                fluency.states[place + growth] = fluency.states[place]
                fluency.scores[place + growth] = fluency.scores[place]
        for place in range(end + growth, end):
            walk.phrases[place] = walk.menu.closer
        walk.size[sentence] += growth
    for index in range(written):
        walk.phrases[first + index] = move.fresh[move.offsets[edit] + index]
    for index in range(walk.fluency_count):
        _rescore(walk, walk.fluencies[index], sentence, first, first + written)
    if not walk.has_strayed[sentence]:
        walk.has_strayed[sentence] = 1
        walk.strayed[walk.stray_count] = sentence
        walk.stray_count += 1


@kernel
def _rescore(walk: Walk, fluency: Fluency, sentence: int, place: int, settled: int) -> None:
    end = walk.base[sentence] + walk.size[sentence]
    state = fluency.states[place] if place > walk.base[sentence] else fluency.scorer.begin
    while place <= end and (place < settled or state != fluency.states[place]):
        fluency.states[place] = state
        fluency.scores[place], state = score_option(fluency.scorer, state, walk.phrases[place])
        place += 1


@kernel
def _keep_if_best(walk: Walk) -> None:
    """Compares value by value, since one huge weight would swallow the rest of a total."""
    walk.lead = 0.0
    for slot in range(walk.slots):
        walk.lead += walk.weights[slot] * (walk.values[slot] - walk.best_values[slot])
    if walk.lead <= TIE:
        return
    walk.lead = 0.0
    for slot in range(walk.slots):
        walk.best_values[slot] = walk.values[slot]
    for index in range(walk.stray_count):
        sentence = walk.strayed[index]
        walk.has_strayed[sentence] = 0
        for place in range(walk.base[sentence], walk.base[sentence + 1]):
            walk.best_phrases[place] = walk.phrases[place]
    walk.stray_count = 0
