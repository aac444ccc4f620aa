"""Weighs whole sentences, each as a move that fills a document in which all sentences are empty."""

from math import inf

from docweft.search.kernels.compiling import Struct, entry_point
from docweft.search.kernels.structs import Walk
from docweft.search.kernels.weighing import weigh
from docweft.search.problem import Floats, Ints


class Rows(Struct):
    count: int
    sentences: Ints
    offsets: Ints
    options: Ints
    values: Floats


@entry_point
def weigh_rows(walk: Walk, rows: Rows) -> None:
    move = walk.move
    for row in range(rows.count):
        base, size = walk.base[rows.sentences[row]], rows.offsets[row + 1] - rows.offsets[row]
        move.edits, move.sentence[0], move.first[0], move.last[0] = 1, rows.sentences[row], base, base
        move.offsets[0], move.offsets[1] = 0, size
        for index in range(size):
            move.fresh[index] = rows.options[rows.offsets[row] + index]
        weigh(walk, -inf)
        for slot in range(walk.slots):
            rows.values[row * walk.slots + slot] = walk.rises[slot]
