"""The most that a move can gain in the tables and links, found without changing them.

Nearly every move loses more than that on its other features, and is rejected with no counting at all.
"""

from docweft.search.kernels.compiling import kernel
from docweft.search.kernels.counts import AMBIGUITY, OVIX, Q_VALUE, TYPE_TOKEN, Counts, Side, table_value
from docweft.search.kernels.structs import Move, Walk


@kernel
def most_from_counts(walk: Walk) -> float:
    move, gain = walk.move, 0.0
    for number in range(walk.table_count):
        table = walk.tables[number]
        weight = walk.weights[table.slot]
        if weight != 0:
            gain += weight * (_extreme_value(table, move, weight > 0) - walk.values[table.slot])
    for number in range(walk.link_count):
        links = walk.links[number]
        for index in range(move.exchanges):
            option = move.exchanged[index]
            gain += abs(walk.weights[links.slot]) * links.stakes[max(option, ~option)]
    return gain


@kernel
def _extreme_value(table: Counts, move: Move, highest: bool) -> float:
    leaving = entering = 0
    for index in range(move.exchanges):
        option = move.exchanged[index]
        if option >= 0:
            entering += table.offsets[option + 1] - table.offsets[option]
        else:
            leaving += table.offsets[~option + 1] - table.offsets[~option]
    tokens = table.tokens + entering - leaving
    if table.formula >= TYPE_TOKEN:
        wants_more_types = highest != (table.formula == OVIX)
        types = min(table.types + entering, tokens) if wants_more_types else max(table.types - leaving, 1)
        return table_value(table, 0.0, types, tokens)
    swing = 0.0
    for index in range(move.exchanges):
        option = move.exchanged[index]
        enters, option = option >= 0, max(option, ~option)
        for place in range(table.offsets[option], table.offsets[option + 1]):
            pair = table.pairs[place]
            if table.formula == Q_VALUE:
                swing += _q_swing(table, pair, enters, highest, leaving, entering)
            else:
                source = table.sources.of_pair[pair]
                most = table.sources.occurrences[source] + entering if table.formula == AMBIGUITY else 2
                swing += abs(table.source_weights[source]) * most
    wants_more = highest == (table.formula == Q_VALUE)
    return table_value(table, table.total + swing if wants_more else table.total - swing, 0, tokens)


@kernel
def _q_swing(table: Counts, pair: int, enters: bool, highest: bool, leaving: int, entering: int) -> float:
    """A pair moves the sum of Q-values by its own count, and as a partner more or less to the others."""
    count = table.count[pair]
    if enters == highest:
        return count + entering / 2
    if count > (0 if enters else leaving):
        return 0.0
    return _shared(table.sources, pair, leaving) + _shared(table.targets, pair, leaving)


@kernel
def _shared(side: Side, pair: int, leaving: int) -> float:
    member = side.of_pair[pair]
    degree = side.degree[member]
    return side.squares[member] / ((degree + 1) * (max(degree - leaving, 1) + 1))
