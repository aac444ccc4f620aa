"""The semantic-space cohesion model, which reads content words across sentence boundaries."""

from math import log, sqrt

from docweft.search.kernels.compiling import kernel, vector_kernel
from docweft.search.kernels.structs import Space, Walk
from docweft.search.problem import Ints

SCORERS = ("cosine", "share", "distance")
_COSINE, _SHARE, _DISTANCE = range(3)
_LEAST_COSINE = 1e-3


@kernel
def weigh_cohesion(walk: Walk, space: Space, edit: int) -> float:
    """The rise from one edit, once the edits before it have been made.

    `space.text` gets the history, which ends at `order`; then the edit's words; then the words that follow.
    """
    move, order = walk.move, space.order
    first, last = move.first[edit], move.last[edit]
    rise, old_end = _write(space, walk.phrases, first, last, order)
    gained, new_end = _write(space, move.fresh, move.offsets[edit], move.offsets[edit + 1], old_end)
    rise = gained - rise
    is_same = new_end - old_end == old_end - order
    for index in range(old_end - order if is_same else 0):
        is_same &= space.text[order + index] == space.text[old_end + index]
    if is_same:
        return rise
    begin = _write_history(walk, space, edit)
    rise -= _score(space, begin, _write_sequel(walk, space, edit, old_end))
    _, new_end = _write(space, move.fresh, move.offsets[edit], move.offsets[edit + 1], order)
    return rise + _score(space, begin, _write_sequel(walk, space, edit, new_end))


@kernel
def _write(space: Space, options: Ints, first: int, last: int, end: int) -> tuple[float, int]:
    constant = 0.0
    for place in range(first, last):
        constant += space.constants[options[place]]
        for index in range(space.offsets[options[place]], space.offsets[options[place] + 1]):
            space.text[end] = space.words[index]
            end += 1
    return constant, end


@kernel
def _write_history(walk: Walk, space: Space, edit: int) -> int:
    move = walk.move
    sentence = move.sentence[edit]
    begin = _prepend(space, walk.phrases, walk.base[sentence], move.first[edit], space.order)
    while begin > 0 and sentence > 0:
        sentence -= 1
        end = walk.base[sentence] + walk.size[sentence]
        if edit > 0 and move.sentence[edit - 1] == sentence:
            edit -= 1
            begin = _prepend(space, walk.phrases, move.last[edit], end, begin)
            begin = _prepend(space, move.fresh, move.offsets[edit], move.offsets[edit + 1], begin)
            end = move.first[edit]
        begin = _prepend(space, walk.phrases, walk.base[sentence], end, begin)
    return begin


@kernel
def _prepend(space: Space, options: Ints, first: int, last: int, begin: int) -> int:
    for place in range(last - 1, first - 1, -1):
        for index in range(space.offsets[options[place] + 1] - 1, space.offsets[options[place]] - 1, -1):
            if begin == 0:
                return 0
            begin -= 1
            space.text[begin] = space.words[index]
    return begin


@kernel
def _write_sequel(walk: Walk, space: Space, edit: int, end: int) -> int:
    limit, place = end + space.order, walk.move.last[edit]
    for sentence in range(walk.move.sentence[edit], walk.sentence_count):
        place = max(place, walk.base[sentence])
        while place < walk.base[sentence] + walk.size[sentence]:
            end = _write(space, walk.phrases, place, place + 1, end)[1]
            if end >= limit:
                return limit
            place += 1
    return end


@vector_kernel
def _score(space: Space, begin: int, end: int) -> float:
    """The scores of the words of `text` from `order` on. A document's first content word scores 0."""
    vectors, history, size, order = space.vectors, space.history, space.dimensions, space.order
    for axis in range(size):
        history[axis] = 0.0
    total = 0.0
    for index in range(begin, end):
        row = space.text[index] * size
        if index >= order and index > begin:
            product = own = past = 0.0
            for axis in range(size):
                value = 1.0 * vectors[row + axis]
                product += value * history[axis]
                own += value * value
                past += history[axis] * history[axis]
            total += _fit(space, product / order, own, past / (order * order))
        for axis in range(size):
            history[axis] += vectors[row + axis]
        if index - order >= begin:
            row = space.text[index - order] * size
            for axis in range(size):
                history[axis] -= vectors[row + axis]
    return total


@kernel
def _fit(space: Space, product: float, own: float, past: float) -> float:
    if space.scorer == _DISTANCE:
        return product - (own + past) / 2
    cosine = product / sqrt(max(own * past, 1e-30))
    if space.scorer == _COSINE:
        return log(max(cosine, _LEAST_COSINE))
    low, high = 0, space.sample_count
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if space.samples[middle] < cosine else (low, middle)
    return log(max(low, 0.5) / space.sample_count)
