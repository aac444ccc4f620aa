"""What a move would gain, at a cost that follows the move's size and not the document's."""

from math import inf

from docweft.search.kernels.bounds import most_from_counts
from docweft.search.kernels.cohesion import weigh_cohesion
from docweft.search.kernels.compiling import kernel
from docweft.search.kernels.counts import count_option, table_value
from docweft.search.kernels.links import fill_slots
from docweft.search.kernels.ngram import score_option
from docweft.search.kernels.structs import (
    DISTORTION,
    LONG_JUMPS,
    OPTION_SCORES,
    REORDERING,
    Fluency,
    Lengths,
    Walk,
)


@kernel
def weigh(walk: Walk, threshold: float) -> float:
    """The move's gain, or minus infinity if it is sure not to pass `threshold`. Fills `walk.rises`."""
    move, rises, weights = walk.move, walk.rises, walk.weights
    for slot in range(walk.slots):
        rises[slot] = 0.0
    gain = 0.0
    for index in range(move.exchanges):
        option = move.exchanged[index]
        gain += walk.menu.scores[option] if option >= 0 else -walk.menu.scores[~option]
    rises[OPTION_SCORES] = gain
    if walk.scores_order:
        for edit in range(move.edits):
            _weigh_order(walk, edit)
        for slot in range(DISTORTION, REORDERING + 6 * walk.scores_reordering):
            gain += weights[slot] * rises[slot]
    for index in range(walk.length_count):
        lengths = walk.lengths[index]
        rises[lengths.slot] = weigh_lengths(walk, lengths, False)
        gain += weights[lengths.slot] * rises[lengths.slot]
    for index in range(walk.fluency_count):
        fluency = walk.fluencies[index]
        for edit in range(move.edits):
            rises[fluency.slot] += _weigh_fluency(walk, fluency, edit)
        gain += weights[fluency.slot] * rises[fluency.slot]
    for index in range(walk.space_count):
        space = walk.spaces[index]
        for edit in range(move.edits):
            rises[space.slot] += weigh_cohesion(walk, space, edit)
        gain += weights[space.slot] * rises[space.slot]
    if move.exchanges == 0 or walk.table_count + walk.link_count == 0:
        return gain
    if gain < threshold and gain + most_from_counts(walk) <= threshold:
        return -inf
    return gain + _weigh_counts(walk)


@kernel
def _weigh_counts(walk: Walk) -> float:
    """Enters the move in the tables and links."""
    move, gain = walk.move, 0.0
    walk.counted = 1
    for number in range(walk.table_count):
        table = walk.tables[number]
        for index in range(move.exchanges):
            option = move.exchanged[index]
            count_option(table, max(option, ~option), 1 if option >= 0 else -1, False)
        value = table_value(table, table.total, table.types, table.tokens)
        walk.rises[table.slot] = value - walk.values[table.slot]
        gain += walk.weights[table.slot] * walk.rises[table.slot]
    for number in range(walk.link_count):
        links, rise = walk.links[number], 0.0
        for index in range(move.exchanges):
            option = move.exchanged[index]
            rise += fill_slots(links, max(option, ~option), 1 if option >= 0 else -1)
        walk.rises[links.slot] = rise
        gain += walk.weights[links.slot] * rise
    return gain


@kernel
def uncount(walk: Walk) -> None:
    """Takes the move out of the tables and links again."""
    move = walk.move
    walk.counted = 0
    for index in range(move.exchanges - 1, -1, -1):
        option = move.exchanged[index]
        option, change = max(option, ~option), -1 if option >= 0 else 1
        for number in range(walk.table_count):
            count_option(walk.tables[number], option, change, True)
        for number in range(walk.link_count):
            fill_slots(walk.links[number], option, change)
    for number in range(walk.table_count):
        walk.tables[number].total = walk.tables[number].committed_total


@kernel
def _weigh_order(walk: Walk, edit: int) -> None:
    move, phrases = walk.move, walk.phrases
    first, last = move.first[edit], move.last[edit]
    before = phrases[first - 1] if first > walk.base[move.sentence[edit]] else walk.menu.closer
    previous = before
    for place in range(first, last + 1):
        _weigh_junction(walk, previous, phrases[place], -1.0)
        previous = phrases[place]
    previous = before
    for index in range(move.offsets[edit], move.offsets[edit + 1]):
        _weigh_junction(walk, previous, move.fresh[index], 1.0)
        previous = move.fresh[index]
    _weigh_junction(walk, previous, phrases[last], 1.0)


@kernel
def orientation(previous_start: int, previous_end: int, start: int, end: int) -> int:
    """Monotone (0), swapped (1) or discontinuous (2). Before a sentence lies an empty span at 0."""
    return 0 if start == previous_end else 1 if end == previous_start else 2


@kernel
def _weigh_junction(walk: Walk, previous: int, option: int, sign: float) -> None:
    menu = walk.menu
    if option == menu.closer:
        return
    if previous != menu.closer or walk.counts_first_jump:
        jump = abs(menu.start[option] - menu.end[previous])
        walk.rises[DISTORTION] -= sign * jump
        walk.rises[LONG_JUMPS] -= sign * (jump > walk.jump_limit)
    if walk.scores_reordering:
        kind = orientation(menu.start[previous], menu.end[previous], menu.start[option], menu.end[option])
        walk.rises[REORDERING + kind] += sign * walk.reordering[6 * option + kind]
        walk.rises[REORDERING + 3 + kind] += sign * walk.reordering[6 * previous + 3 + kind]


@kernel
def _weigh_fluency(walk: Walk, fluency: Fluency, edit: int) -> float:
    """Scores the new options, and those after them until the model's state is what it was."""
    move = walk.move
    base, rise = walk.base[move.sentence[edit]], 0.0
    state = fluency.states[move.first[edit]] if move.first[edit] > base else fluency.scorer.begin
    for index in range(move.offsets[edit], move.offsets[edit + 1]):
        score, state = score_option(fluency.scorer, state, move.fresh[index])
        rise += score
    place = move.last[edit]
    for replaced in range(move.first[edit], place):
        rise -= fluency.scores[replaced]
    end = base + walk.size[move.sentence[edit]]
    while place <= end and state != fluency.states[place]:
        score, state = score_option(fluency.scorer, state, walk.phrases[place])
        rise += score - fluency.scores[place]
        place += 1
    return rise


@kernel
def weigh_lengths(walk: Walk, lengths: Lengths, commits: bool) -> float:
    move = walk.move
    rise, odd = 0.0, lengths.odd
    for edit in range(move.edits):
        sentence = move.sentence[edit]
        old = new = lengths.written[sentence]
        for place in range(move.first[edit], move.last[edit]):
            new -= lengths.sizes[walk.phrases[place]]
        for index in range(move.offsets[edit], move.offsets[edit + 1]):
            new += lengths.sizes[move.fresh[index]]
        source = walk.base[sentence + 1] - walk.base[sentence] - 1
        rise += _length_score(lengths, new - source) - _length_score(lengths, old - source)
        odd += (new & 1) - (old & 1)
        if commits:
            lengths.written[sentence] = new
            lengths.odd = odd
    if lengths.is_parity:
        return -min(odd, walk.sentence_count - odd) - walk.values[lengths.slot]
    return rise


@kernel
def _length_score(lengths: Lengths, excess: int) -> float:
    if excess == 0:
        return lengths.terms[0]
    side = 1 if excess < 0 else 3
    return lengths.terms[side] + (abs(excess) - 1) * lengths.terms[side + 1]
