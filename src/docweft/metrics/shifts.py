"""TER's search, compiled: make the block shift that saves most edits, until none saves any.

The limits and the order of preference below are part of the metric: with others, the scores would differ.
"""

import numpy as np
from numba import njit

from docweft.metrics.tokens import Ints
from docweft.runtime.jit import compiled

_LONGEST_BLOCK = 10
_FARTHEST_SHIFT = 50
_MOST_TRIALS = 1000
_BEAM = 25
_UNREACHABLE = 1 << 40


def count_edits(hypothesis: Ints, reference: Ints) -> int:
    """Shifts, insertions, deletions and substitutions."""
    if not len(hypothesis) or not len(reference):
        return len(hypothesis) + len(reference)
    return _search(hypothesis.copy(), reference)


@compiled
def _search(words: Ints, reference: Ints) -> int:
    band, size = _band(len(words), len(reference))
    table, scratch = np.empty(size, np.int64), np.empty(size, np.int64)
    for column in range(len(reference) + 1):
        table[column] = column
    shifted = np.empty(len(words), np.int64)
    shifts = trials = 0
    while True:
        distance = _fill(words, reference, band, table, table, 0)
        right, matched, landings = _trace(words, reference, band, table)
        best = (0, _LONGEST_BLOCK + 1, 0, 0)  # Gain, then the longer block, then the earlier places.
        for start in range(len(words)):
            for goal in range(
                max(start - _FARTHEST_SHIFT, 0), min(start + _FARTHEST_SHIFT + 1, len(reference))
            ):
                all_right = all_matched = True
                for length in range(1, min(_LONGEST_BLOCK, len(words) - start, len(reference) - goal) + 1):
                    if words[start + length - 1] != reference[goal + length - 1]:
                        break
                    all_right &= right[start + length - 1] == 1
                    all_matched &= matched[goal + length - 1] == 1
                    if all_right or all_matched or start < landings[goal + 1] <= start + length:
                        continue
                    for column in range(goal, goal + length + 1):
                        landing = landings[column]
                        if column > goal and landing == landings[column - 1]:
                            continue
                        trials += 1
                        if trials >= _MOST_TRIALS:
                            return shifts + distance
                        unchanged = _shift(words, start, length, landing, shifted)
                        gain = distance - _fill(shifted, reference, band, table, scratch, unchanged)
                        if (gain, length, -start, -landing) > best:
                            best = (gain, length, -start, -landing)
        if best[0] == 0:
            return shifts + distance
        _shift(words, -best[2], best[1], -best[3], shifted)
        words, shifted = shifted, words
        shifts += 1


@compiled
def _band(words: int, reference: int) -> tuple[Ints, int]:
    """The cells near the diagonal, which alone are filled, and their number.

    For each row: its first column, the column after its last, and what to add to a column to find the cell.
    """
    slope = reference / words
    beam = int(np.ceil(slope / 2 + _BEAM)) if slope / 2 > _BEAM else _BEAM
    band = np.empty((words + 1, 3), np.int64)
    size = 0
    for row in range(words + 1):
        diagonal = int(row * slope)
        first = max(diagonal - beam, 0)
        end = reference + 1 if row in (0, words) else min(diagonal + beam, reference + 1)
        band[row, 0], band[row, 1], band[row, 2] = first, end, size - first
        size += end - first
    return band, size


@njit(inline="always")
def _cell(band: Ints, table: Ints, row: int, column: int) -> int:
    return table[band[row, 2] + column] if band[row, 0] <= column < band[row, 1] else _UNREACHABLE


@compiled
def _fill(words: Ints, reference: Ints, band: Ints, known: Ints, table: Ints, unchanged: int) -> int:
    """The edit distance. The rows for the first `unchanged` words are taken from `known`."""
    for cell in range(band[unchanged, 2] + band[unchanged, 0], band[unchanged, 2] + band[unchanged, 1]):
        table[cell] = known[cell]
    for row in range(unchanged + 1, len(words) + 1):
        first, end, offset = band[row, 0], band[row, 1], band[row, 2]
        above_first, above_end, above_offset = band[row - 1, 0], band[row - 1, 1], band[row - 1, 2]
        word, left, diagonal = words[row - 1], _UNREACHABLE, _cell(band, table, row - 1, first - 1)
        for column in range(first, end):
            above = table[above_offset + column] if above_first <= column < above_end else _UNREACHABLE
            left = min(left + 1, min(above + 1, diagonal + (word != reference[column - 1])))
            table[offset + column] = left
            diagonal = above
    return table[-1]


@compiled
def _trace(words: Ints, reference: Ints, band: Ints, table: Ints) -> tuple[Ints, Ints, Ints]:
    """Which words are right, which reference words are matched, and how many words lie before each column."""
    right, matched = np.empty(len(words), np.int64), np.empty(len(reference), np.int64)
    landings = np.empty(len(reference) + 1, np.int64)
    landings[0] = 0
    row, column = len(words), len(reference)
    while row or column:
        cost = _cell(band, table, row, column)
        same = words[row - 1] == reference[column - 1]
        if row and column and cost == _cell(band, table, row - 1, column - 1) + (not same):
            landings[column] = row
            row, column = row - 1, column - 1
            right[row] = matched[column] = same
        elif row and cost == _cell(band, table, row - 1, column) + 1:
            row -= 1
            right[row] = False
        else:
            landings[column] = row
            column -= 1
            matched[column] = False
    return right, matched, landings


@compiled
def _shift(words: Ints, start: int, length: int, landing: int, shifted: Ints) -> int:
    """Move a block to before word `landing`, into `shifted`. Returns how many leading words stay."""
    place = min(landing - length if landing > start + length else landing, len(words) - length)
    for index in range(len(words)):
        if place <= index < place + length:
            shifted[index] = words[start + index - place]
        else:
            among_others = index if index < place else index - length
            shifted[index] = words[among_others if among_others < start else among_others + length]
    return min(start, place)
