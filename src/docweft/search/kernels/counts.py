"""Tables of counts over (source, target) pairs, kept up to date as options come and go."""

from math import log
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from docweft.search import formulas
from docweft.search.kernels.compiling import Struct, kernel
from docweft.search.problem import Floats, Formula, Ints

MINORITY, AMBIGUITY, WEIGHTED_AMBIGUITY, Q_VALUE, TYPE_TOKEN, OVIX = range(len(get_args(Formula)))

_ambiguous = kernel(formulas.ambiguous)
_impurity = kernel(formulas.impurity)
_q_term = kernel(formulas.q_term)
_ovix = kernel(formulas.ovix)


class Side(Struct):
    """The sources of a table, or its targets."""

    of_pair: Ints
    first: Ints
    degree: Ints
    pairs: Ints
    """An id's pairs in use are `pairs[first[id] : first[id] + degree[id]]`."""
    place: Ints
    """Where each pair in use stands in `pairs`."""
    occurrences: Ints
    squares: NDArray[np.int64]
    """The sum of the squared counts of an id's pairs."""


class Counts(Struct):
    slot: int
    """Its place among the feature values."""
    formula: int
    offsets: Ints
    pairs: Ints
    """Option `i` holds `pairs[offsets[i] : offsets[i + 1]]`."""
    count: Ints
    sources: Side
    targets: Side
    source_weights: Floats
    shares: Floats
    """What each source adds to `total`, in the formulas that sum over sources."""
    tokens: int
    types: int
    total: float
    committed_total: float


@kernel
def count_option(table: Counts, option: int, change: int, undoes: bool) -> None:
    """Adds the option's pairs (`change` is 1) or takes them out (-1). Whoever undoes restores `total`."""
    for index in range(table.offsets[option], table.offsets[option + 1]):
        pair = table.pairs[index]
        before = table.count[pair]
        after = before + change
        table.count[pair] = after
        table.tokens += change
        if table.formula >= TYPE_TOKEN:
            table.types += (after > 0) - (before > 0)
        elif table.formula == Q_VALUE and undoes:
            _note(table.sources, pair, before, after)
            _note(table.targets, pair, before, after)
        elif table.formula == Q_VALUE:
            _count_for_q(table, pair, before, after)
        else:
            _note(table.sources, pair, before, after)
            source = table.sources.of_pair[pair]
            share = table.source_weights[source] * _share(table, source)
            table.total += share - table.shares[source]
            table.shares[source] = share


@kernel
def table_value(table: Counts, total: float, types: int, tokens: int) -> float:
    if table.formula < Q_VALUE:
        return -total
    if tokens == 0:
        return 0.0
    if table.formula == OVIX:
        return -_ovix(types, tokens, 1)
    return log((max(total, 1e-9) if table.formula == Q_VALUE else types) / tokens)


@kernel
def _note(side: Side, pair: int, before: int, after: int) -> None:
    member = side.of_pair[pair]
    side.occurrences[member] += after - before
    side.squares[member] += after * after - before * before
    if before == 0:
        place = side.first[member] + side.degree[member]
        side.pairs[place] = pair
        side.place[pair] = place
        side.degree[member] += 1
    elif after == 0:
        side.degree[member] -= 1
        last = side.pairs[side.first[member] + side.degree[member]]
        side.pairs[side.place[pair]] = last
        side.place[last] = side.place[pair]


@kernel
def _share(table: Counts, source: int) -> float:
    side = table.sources
    if table.formula == AMBIGUITY:
        return _ambiguous(side.occurrences[source], side.degree[source])
    if table.formula == WEIGHTED_AMBIGUITY:
        return _impurity(side.occurrences[source], side.squares[source])
    most = 0
    for place in range(side.first[source], side.first[source] + side.degree[source]):
        most = max(most, table.count[side.pairs[place]])
    return side.occurrences[source] - most


@kernel
def _count_for_q(table: Counts, pair: int, before: int, after: int) -> None:
    sources, targets = table.sources, table.targets
    source, target = sources.of_pair[pair], targets.of_pair[pair]
    table.total -= _q_term(before, sources.degree[source], targets.degree[target])
    if before == 0:
        table.total -= _dilution(table, sources, targets, source) + _dilution(table, targets, sources, target)
    _note(sources, pair, before, after)
    _note(targets, pair, before, after)
    if after == 0:
        table.total += _dilution(table, sources, targets, source) + _dilution(table, targets, sources, target)
    table.total += _q_term(after, sources.degree[source], targets.degree[target])


@kernel
def _dilution(table: Counts, side: Side, other: Side, member: int) -> float:
    """What the member's pairs lose in Q-value when it gets one more pair."""
    degree, loss = side.degree[member], 0.0
    for place in range(side.first[member], side.first[member] + degree):
        pair = side.pairs[place]
        count, partners = table.count[pair], other.degree[other.of_pair[pair]]
        loss += count * count / ((degree + partners) * (degree + partners + 1))
    return loss
