"""The beam decoder's kernel. Stack `k` holds the best hypotheses that cover `k` source words.

A hypothesis has covered everything before its `gap`, and after it the positions whose bits are set in its
`mask`. Each stack is filled in one go from the earlier ones, best first, so that its threshold rises early
and most extensions are turned down before the language model is asked.
"""

from math import inf

from docweft.engines.phrase.beam.stack import admit, sort_stack
from docweft.engines.phrase.beam.structs import WINDOW, Beam
from docweft.search.kernels.compiling import entry_point, kernel
from docweft.search.kernels.ngram import score_option
from docweft.search.kernels.weighing import orientation


@entry_point
def add_estimates(beam: Beam, count: int) -> None:
    """Adds each option's language model scores, out of context, to its promise."""
    for index in range(beam.scorer_count):
        for option in range(count):
            beam.promise[option] += (
                beam.scorer_weights[index] * score_option(beam.scorers[index], 0, option)[0]
            )


@entry_point
def fill_stacks(beam: Beam) -> None:
    hypotheses, longest = beam.hypotheses, _estimate_futures(beam)
    hypotheses.option[0], hypotheses.gap[0], hypotheses.mask[0] = beam.menu.closer, 0, 0
    hypotheses.score[0], hypotheses.last_arc[0] = 0.0, -1
    for index in range(beam.scorer_count):
        hypotheses.states[index] = beam.scorers[index].begin
    beam.sizes[0], beam.heap[0], beam.arcs.count = 1, 0, 0
    for stack in range(1, beam.length + 1):
        beam.sizes[stack], beam.floor = 0, -inf
        for extent in range(1, min(longest, stack) + 1):
            first = (stack - extent) * beam.width
            for place in range(first, first + beam.sizes[stack - extent]):
                _extend(beam, beam.heap[place], extent, stack)
        sort_stack(beam, stack)


@kernel
def _estimate_futures(beam: Beam) -> int:
    """Gives the length of the longest option."""
    menu, futures, longest = beam.menu, beam.futures, 0
    futures[(WINDOW + 1) * beam.length] = 0.0
    for start in range(beam.length - 1, -1, -1):
        row, reach = (WINDOW + 1) * start, min(beam.limit, beam.length - start)
        for words in range(reach + 1):
            futures[row + words] = -inf
        for span in range(menu.first_span[beam.base + start], menu.first_span[beam.base + start + 1]):
            best, extent = beam.promise[menu.ranked[menu.first_rank[span]]], menu.span_end[span] - start
            longest, after = max(longest, extent), (WINDOW + 1) * (start + extent)
            futures[row] = max(futures[row], best + futures[after])
            for words in range(extent, reach + 1):
                rest = futures[after + words - extent] if words > extent else 0.0
                futures[row + words] = max(futures[row + words], best + rest)
    return longest


@kernel
def _extend(beam: Beam, parent: int, extent: int, stack: int) -> None:
    """Offers the stack every extension of a hypothesis by `extent` words."""
    menu, hypotheses = beam.menu, beam.hypotheses
    gap, mask, last = hypotheses.gap[parent], hypotheses.mask[parent], hypotheses.option[parent]
    for start in range(gap, min(max(gap, gap + beam.limit - extent), beam.length - extent) + 1):
        end, jump = start + extent, abs(start - menu.end[last])
        span, spans_end = menu.first_span[beam.base + start], menu.first_span[beam.base + start + 1]
        while span < spans_end and menu.span_end[span] < end:
            span += 1
        bits = ((1 << min(extent, WINDOW + 1)) - 1) << (start - gap)
        if span == spans_end or menu.span_end[span] != end or mask & bits or jump > beam.limit:
            continue
        new_gap, new_mask = (end, mask >> min(extent, WINDOW + 1)) if start == gap else (gap, mask | bits)
        while new_mask & 1:
            new_gap, new_mask = new_gap + 1, new_mask >> 1
        future = _future(beam, new_gap, new_mask)
        ahead = future - beam.distortion_weight * _least_distortion(new_gap, new_mask, end, beam.length)
        score = hypotheses.score[parent]
        if parent != 0 or beam.counts_first_jump:
            score -= beam.distortion_weight * jump
        kind = orientation(menu.start[last], menu.end[last], start, end)
        if beam.scores_reordering:
            score += beam.reordering[6 * last + 3 + kind]
        for rank in range(menu.first_rank[span], menu.first_rank[span + 1]):
            option = menu.ranked[rank]
            if score + beam.promise[option] + ahead + beam.slack <= beam.floor:
                break
            total = score + menu.scores[option] + _fluency(beam, parent, option, stack == beam.length)
            if beam.scores_reordering:
                total += beam.reordering[6 * option + kind]
            if total + ahead > beam.floor:
                admit(beam, stack, parent, option, new_gap, new_mask, total, total + ahead)


@kernel
def _future(beam: Beam, position: int, mask: int) -> float:
    future = 0.0
    while mask:
        words = 0
        while not (mask >> words) & 1:
            words += 1
        future += beam.futures[(WINDOW + 1) * position + words]
        position, mask = position + words, mask >> words
        while mask & 1:
            position, mask = position + 1, mask >> 1
    return future + beam.futures[(WINDOW + 1) * position]


@kernel
def _least_distortion(gap: int, mask: int, end: int, length: int) -> int:
    """Going back to the gap, and then over the covered words again (Moore and Quirk 2007)."""
    if gap == length:
        return 0
    jumps = abs(end - gap)
    while mask:
        jumps, mask = jumps + 1, mask & (mask - 1)
    return jumps


@kernel
def _fluency(beam: Beam, parent: int, option: int, ends_sentence: bool) -> float:
    total = 0.0
    for index in range(beam.scorer_count):
        scorer = beam.scorers[index]
        score, state = score_option(
            scorer, beam.hypotheses.states[parent * beam.scorer_count + index], option
        )
        total += beam.scorer_weights[index] * score
        if ends_sentence:
            total += beam.scorer_weights[index] * score_option(scorer, state, beam.menu.closer)[0]
        beam.new_states[index] = state
    return total
