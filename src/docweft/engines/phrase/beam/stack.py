"""One stack of hypotheses: recombination, and keeping the best."""

from docweft.engines.phrase.beam.structs import Beam
from docweft.search.kernels.compiling import kernel


@kernel
def admit(
    beam: Beam, stack: int, parent: int, option: int, gap: int, mask: int, score: float, merit: float
) -> None:
    hypotheses, first, size = beam.hypotheses, stack * beam.width, beam.sizes[stack]
    key = (mask % 1000003 + 31 * gap) * 0x1F123BB5 + _ending(beam, option) * 0x2C1B3C6D
    for index in range(beam.scorer_count):
        key = (key & 0xFFFFFFFF) * 0x297A2D39 + beam.new_states[index] * 0x5BD1E995
    key = (key ^ (key >> 29)) & beam.lookup_mask
    node = beam.lookup[key]
    if first <= node < first + size and _has_same_future(beam, node, option, gap, mask):
        if score <= hypotheses.score[node]:
            _keep_arc(beam, node, parent, option, score)
            return
        _keep_arc(beam, node, hypotheses.previous[node], hypotheses.option[node], hypotheses.score[node])
        place = beam.heap_place[node]
    else:
        node, place = (first + size, -1) if size < beam.width else (beam.heap[first], first)
        hypotheses.last_arc[node] = -1
    beam.lookup[key] = node
    hypotheses.previous[node], hypotheses.option[node] = parent, option
    hypotheses.gap[node], hypotheses.mask[node] = gap, mask
    hypotheses.score[node], hypotheses.merit[node] = score, merit
    for index in range(beam.scorer_count):
        hypotheses.states[node * beam.scorer_count + index] = beam.new_states[index]
    if place >= 0:
        _sink(beam, first, size, place, node)
    else:
        beam.sizes[stack] = size = size + 1
        _rise(beam, first, node)
    beam.floor = max(beam.floor, merit - beam.threshold)
    if size == beam.width:
        beam.floor = max(beam.floor, hypotheses.merit[beam.heap[first]])


@kernel
def _ending(beam: Beam, option: int) -> int:
    """What matters of the last option: where it ends or, with lexicalised reordering, which it is."""
    return option - beam.first_option if beam.scores_reordering else beam.menu.end[option]


@kernel
def _has_same_future(beam: Beam, node: int, option: int, gap: int, mask: int) -> bool:
    hypotheses = beam.hypotheses
    is_same = hypotheses.gap[node] == gap and hypotheses.mask[node] == mask
    for index in range(beam.scorer_count):
        is_same &= hypotheses.states[node * beam.scorer_count + index] == beam.new_states[index]
    return is_same and _ending(beam, hypotheses.option[node]) == _ending(beam, option)


@kernel
def _keep_arc(beam: Beam, node: int, parent: int, option: int, score: float) -> None:
    arcs = beam.arcs
    if arcs.count < arcs.room:
        arcs.previous[arcs.count], arcs.option[arcs.count], arcs.score[arcs.count] = parent, option, score
        arcs.earlier[arcs.count] = beam.hypotheses.last_arc[node]
        beam.hypotheses.last_arc[node] = arcs.count
        arcs.count += 1


@kernel
def _rise(beam: Beam, first: int, node: int) -> None:
    """Adds a stack's newest hypothesis to its heap."""
    merit, place = beam.hypotheses.merit, node
    while place > first:
        higher = first + (place - first - 1) // 2
        above = beam.heap[higher]
        if merit[above] <= merit[node]:
            break
        beam.heap[place], beam.heap_place[above] = above, place
        place = higher
    beam.heap[place], beam.heap_place[node] = node, place


@kernel
def _sink(beam: Beam, first: int, size: int, place: int, node: int) -> None:
    merit = beam.hypotheses.merit
    while 2 * (place - first) + 1 < size:
        child = 2 * place - first + 1
        if child + 1 < first + size and merit[beam.heap[child + 1]] < merit[beam.heap[child]]:
            child += 1
        if merit[beam.heap[child]] >= merit[node]:
            break
        beam.heap[place], beam.heap_place[beam.heap[child]] = beam.heap[child], place
        place = child
    beam.heap[place], beam.heap_place[node] = node, place


@kernel
def sort_stack(beam: Beam, stack: int) -> None:
    first = stack * beam.width
    for size in range(beam.sizes[stack] - 1, 0, -1):
        worst = beam.heap[first]
        _sink(beam, first, size, first, beam.heap[first + size])
        beam.heap[first + size] = worst
