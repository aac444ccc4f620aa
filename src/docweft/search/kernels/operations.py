"""The operations that propose a move. Each gives False if it would change nothing."""

from docweft.search.kernels.chance import below, geometric, rank_below, uniform
from docweft.search.kernels.compiling import kernel
from docweft.search.kernels.rebuilding import retranslate
from docweft.search.kernels.structs import Walk
from docweft.search.kernels.unifying import unify

# In the order of `settings.OPERATION_NAMES`.
CHANGE, SWAP, RESEGMENT, PERMUTE, LINEARISE, MOVE, REBUILD, UNIFY = range(8)
_PATIENCE = 100_000
_STAY = 8


@kernel
def propose(walk: Walk) -> bool:
    """Draws operations until one gives a move.

    A sentence gets `_STAY` draws a position in a row, so that its data stays in the processor's cache
    however long the document is.
    """
    proposer = walk.proposer
    for _ in range(_PATIENCE):
        if proposer.stay <= 0 and not proposer.is_focused:
            proposer.sentence = proposer.sentences[below(proposer, proposer.sentence_count)]
            proposer.stay = _STAY * (walk.base[proposer.sentence + 1] - walk.base[proposer.sentence] - 1)
        proposer.stay -= 1
        drawn, operation = uniform(proposer), 0
        while proposer.cumulative_weights[operation] <= drawn:
            operation += 1
        kind = proposer.kinds[operation]
        if kind != UNIFY:
            if _edit_sentence(walk, kind, 4 * operation):
                return True
        elif not proposer.is_focused and unify(walk):
            return True
    return False


@kernel
def _edit_sentence(walk: Walk, kind: int, parameters: int) -> bool:
    proposer, move = walk.proposer, walk.move
    base = walk.base[proposer.sentence] + proposer.head
    size = walk.size[proposer.sentence] - proposer.head - proposer.tail
    decay = proposer.parameters[parameters]
    rebuilds = kind == REBUILD
    if rebuilds:
        kind = RESEGMENT if size < 2 or uniform(proposer) < 0.5 else MOVE
    if kind == CHANGE:
        first, count = base + below(proposer, size), 1
        written = _change(walk, first)
    elif size < 2 and kind != RESEGMENT:
        return False
    elif kind == SWAP:
        first, count = _swap(walk, base, size, decay)
        written = count
    elif kind == MOVE:
        first, count = _move(walk, base, size, parameters)
        written = count
    else:
        count = geometric(proposer, decay, size - 1) + 1
        first = base + below(proposer, size - count + 1)
        if kind == RESEGMENT:
            written = _resegment(walk, first, count)
        else:
            written = _rearrange(walk, first, count, kind == PERMUTE)
    if written == 0:
        return False
    last = first + count
    if rebuilds:
        first, last, written = _widen(walk, first, last, written, first > base, last < base + size)
        retranslate(walk, first, last, written)
    move.edits, move.sentence[0] = 1, proposer.sentence
    return _trim(walk, first, last, written, rebuilds or kind in (CHANGE, RESEGMENT))


@kernel
def _widen(walk: Walk, first: int, last: int, written: int, left: bool, right: bool) -> tuple[int, int, int]:
    """Takes the neighbours into the edit, since they may need other words too."""
    fresh = walk.move.fresh
    fresh[written] = walk.phrases[last]
    if left:
        for index in range(written + 1, 0, -1):
            fresh[index] = fresh[index - 1]
        fresh[0] = walk.phrases[first - 1]
    return first - left, last + right, written + left + right


@kernel
def _trim(walk: Walk, first: int, last: int, written: int, exchanges: bool) -> bool:
    """Completes the move's one edit, without the options at either end that stay as they are."""
    move = walk.move
    begin = 0
    while begin < written and move.fresh[begin] == walk.phrases[first]:
        begin += 1
        first += 1
    if begin == written:
        return False
    while move.fresh[written - 1] == walk.phrases[last - 1]:
        written -= 1
        last -= 1
    move.first[0], move.last[0], move.offsets[0], move.offsets[1] = first, last, begin, written
    move.exchanges = 0
    if exchanges:
        for place in range(first, last):
            move.exchanged[place - first] = ~walk.phrases[place]
        for index in range(begin, written):
            move.exchanged[last - first + index - begin] = move.fresh[index]
        move.exchanges = last - first + written - begin
    return True


@kernel
def _option_of(walk: Walk, span: int) -> int:
    menu = walk.menu
    first = menu.first_rank[span]
    return menu.ranked[first + rank_below(walk.proposer, menu.first_rank[span + 1] - first)]


@kernel
def _change(walk: Walk, place: int) -> int:
    walk.move.fresh[0] = _option_of(walk, walk.menu.span[walk.phrases[place]])
    return 1


@kernel
def _swap(walk: Walk, base: int, size: int, decay: float) -> tuple[int, int]:
    proposer, fresh = walk.proposer, walk.move.fresh
    index = below(proposer, size)
    if index == 0 or (index < size - 1 and uniform(proposer) < 0.5):
        distance = geometric(proposer, decay, size - 1 - index)
    else:
        distance = geometric(proposer, decay, index)
        index -= distance
    first = base + index
    for offset in range(1, distance):
        fresh[offset] = walk.phrases[first + offset]
    fresh[0], fresh[distance] = walk.phrases[first + distance], walk.phrases[first]
    return first, distance + 1


@kernel
def _move(walk: Walk, base: int, size: int, parameters: int) -> tuple[int, int]:
    """Moving a block over its neighbours is a rotation of the window that holds both."""
    proposer = walk.proposer
    block = geometric(proposer, proposer.parameters[parameters], size - 1)
    index = below(proposer, size - block)
    if uniform(proposer) < proposer.parameters[parameters + 3]:
        count = block + geometric(proposer, proposer.parameters[parameters + 1], size - block - index)
        turn = block
    else:
        turn = geometric(proposer, proposer.parameters[parameters + 2], index + 1)
        count = block + turn
        index += 1 - turn
    for offset in range(count):
        rotated = offset + turn
        walk.move.fresh[offset] = walk.phrases[
            base + index + (rotated - count if rotated >= count else rotated)
        ]
    return base + index, count


@kernel
def _rearrange(walk: Walk, first: int, count: int, shuffles: bool) -> int:
    """Shuffles a window, or sorts it into source order, which is the order of the options' numbers."""
    fresh = walk.move.fresh
    for index in range(count):
        option, place = walk.phrases[first + index], index
        if shuffles:
            place = below(walk.proposer, index + 1)
            fresh[index] = fresh[place]
        else:
            while place > 0 and fresh[place - 1] > option:
                fresh[place] = fresh[place - 1]
                place -= 1
        fresh[place] = option
    return count


@kernel
def _resegment(walk: Walk, first: int, count: int) -> int:
    """Covers a window's source words anew, in source order; gives up at a word where no option fits."""
    menu, proposer, fresh = walk.menu, walk.proposer, walk.move.fresh
    old, base = proposer.scratch, walk.base[proposer.sentence]
    for index in range(_rearrange(walk, first, count, False)):
        old[index] = fresh[index]
    written = index = 0
    while index < count:
        position, limit = menu.start[old[index]], menu.end[old[index]]
        index += 1
        while index < count and menu.start[old[index]] == limit:
            limit = menu.end[old[index]]
            index += 1
        while position < limit:
            low = high = menu.first_span[base + position]
            while high < menu.first_span[base + position + 1] and menu.span_end[high] <= limit:
                high += 1
            if high == low:
                return 0
            if proposer.guided:
                fresh[written] = _option_of(walk, low + below(proposer, high - low))
            else:
                rank = menu.first_rank[low]
                fresh[written] = menu.ranked[rank + below(proposer, menu.first_rank[high] - rank)]
            position = menu.end[fresh[written]]
            written += 1
    return written
