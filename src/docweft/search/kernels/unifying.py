"""The operation that gives all occurrences of a source id the same target at once.

One occurrence alone seldom gains by changing, so a local search would otherwise stay with whichever
rendering had the majority at the start.
"""

from docweft.search.kernels.chance import below, uniform
from docweft.search.kernels.compiling import kernel
from docweft.search.kernels.counts import Counts
from docweft.search.kernels.structs import Rivals, Walk


@kernel
def unify(walk: Walk) -> bool:
    proposer, menu, move = walk.proposer, walk.menu, walk.move
    rivals = proposer.rivals[below(proposer, proposer.rival_count)]
    source = rivals.sources[below(proposer, rivals.source_count)]
    side = rivals.table.sources
    if side.occurrences[source] == 0:
        return False
    if uniform(proposer) < 0.5:
        pair = side.pairs[side.first[source] + below(proposer, side.degree[source])]
    else:
        pair = side.first[source] + below(proposer, side.first[source + 1] - side.first[source])
    conservative = uniform(proposer) < 0.5

    # `scratch` collects (sentence, place, new option) for each change, in the order of sentences.
    changes, found = proposer.scratch, 0
    first, end = rivals.first_holder[pair], rivals.first_holder[pair + 1]
    while first < end:
        span, last = menu.span[rivals.holders[first]], first + 1
        while last < end and menu.span[rivals.holders[last]] == span:
            last += 1
        sentence = rivals.sentences[first]
        for place in range(walk.base[sentence], walk.base[sentence] + walk.size[sentence]):
            if menu.span[walk.phrases[place]] == span:
                option = _replacement(walk, rivals, pair, walk.phrases[place], first, last, conservative)
                if option != walk.phrases[place]:
                    changes[3 * found], changes[3 * found + 1], changes[3 * found + 2] = (
                        sentence,
                        place,
                        option,
                    )
                    found += 1
                break
        first = last
    move.edits, move.exchanges, move.offsets[0] = 0, 2 * found, 0
    for change in range(found):
        _enter(walk, changes[3 * change], changes[3 * change + 1], changes[3 * change + 2])
        move.exchanged[change] = ~walk.phrases[changes[3 * change + 1]]
        move.exchanged[found + change] = changes[3 * change + 2]
    return found > 0


@kernel
def _replacement(
    walk: Walk, rivals: Rivals, pair: int, current: int, first: int, last: int, conservative: bool
) -> int:
    """The holder that agrees most with `pair`, the most promising among equals.

    A conservative choice also keeps as many as it can of the current option's other pairs.
    """
    table = rivals.table
    best, best_fit = current, _fit(table, current, pair, current, False)
    if best_fit > 0:
        return current
    for index in range(first, last):
        fit = _fit(table, rivals.holders[index], pair, current, conservative)
        if best == current or fit > best_fit:
            best, best_fit = rivals.holders[index], fit
    return best


@kernel
def _fit(table: Counts, option: int, pair: int, current: int, conservative: bool) -> float:
    """Above 0 if the option holds the pair and no other of its source."""
    source = table.sources.of_pair[pair]
    held = against = kept = 0
    for index in range(table.offsets[option], table.offsets[option + 1]):
        other = table.pairs[index]
        if other == pair:
            held = 1
        elif table.sources.of_pair[other] == source:
            against += 1
        elif conservative:
            for known in range(table.offsets[current], table.offsets[current + 1]):
                if table.pairs[known] == other:
                    kept += 1
                    break
    return held - 2 * against + kept / (kept + 1)


@kernel
def _enter(walk: Walk, sentence: int, place: int, option: int) -> None:
    """Adds a change to the move. A sentence's one edit rewrites it whole, so that changes can join it."""
    move, base = walk.move, walk.base[sentence]
    if move.edits == 0 or move.sentence[move.edits - 1] != sentence:
        edit, size = move.edits, walk.size[sentence]
        move.sentence[edit], move.first[edit], move.last[edit] = sentence, base, base + size
        move.offsets[edit + 1] = move.offsets[edit] + size
        for index in range(size):
            move.fresh[move.offsets[edit] + index] = walk.phrases[base + index]
        move.edits += 1
    move.fresh[move.offsets[move.edits - 1] + place - base] = option
