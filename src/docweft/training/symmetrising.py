"""grow-diag-final-and (Koehn et al. 2003): one word alignment from two one-way alignments."""

import numpy as np
from numpy.typing import NDArray

from docweft.runtime.jit import compiled

_FORWARD, _BACKWARD = 1, 2
_CHOSEN = _FORWARD + _BACKWARD
_NEIGHBOURS = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))


@compiled
def grow_diag_final_and(
    source_offsets: NDArray[np.int64],
    target_offsets: NDArray[np.int64],
    source_of: NDArray[np.int64],
    target_of: NDArray[np.int64],
    links: NDArray[np.int64],
) -> int:
    """Fill `links` with sorted rows of a source and a target place, and return how many there are.

    `source_of` has each target word's source place, or -1; `target_of` is the other direction.
    """
    count = 0
    for sentence in range(len(source_offsets) - 1):
        source, target = source_offsets[sentence], target_offsets[sentence]
        n, m = source_offsets[sentence + 1] - source, target_offsets[sentence + 1] - target
        # A margin of one cell spares the bounds checks.
        votes = np.zeros((n + 2, m + 2), np.int64)
        for j in range(m):
            if source_of[target + j] >= 0:
                votes[source_of[target + j] - source + 1, j + 1] += _FORWARD
        for i in range(n):
            if target_of[source + i] >= 0:
                votes[i + 1, target_of[source + i] - target + 1] += _BACKWARD
        _choose(votes, np.zeros(n + 2, np.int64), np.zeros(m + 2, np.int64))
        for i in range(n):
            for j in range(m):
                if votes[i + 1, j + 1] == _CHOSEN:
                    links[count, 0], links[count, 1] = source + i, target + j
                    count += 1
    return count


@compiled
def _choose(
    votes: NDArray[np.int64], source_linked: NDArray[np.int64], target_linked: NDArray[np.int64]
) -> None:
    rows, columns = votes.shape
    for i in range(rows):
        for j in range(columns):
            if votes[i, j] == _CHOSEN:
                source_linked[i] = target_linked[j] = 1
    grew = True
    while grew:
        grew = False
        for j in range(columns):
            for i in range(rows):
                if votes[i, j] != _CHOSEN:
                    continue
                for down, right in _NEIGHBOURS:
                    row, column = i + down, j + right
                    if votes[row, column] and not (source_linked[row] and target_linked[column]):
                        votes[row, column] = _CHOSEN
                        source_linked[row] = target_linked[column] = 1
                        grew = True
    for direction in (_FORWARD, _BACKWARD):
        for j in range(columns):
            for i in range(rows):
                if votes[i, j] == direction and not (source_linked[i] or target_linked[j]):
                    votes[i, j] = _CHOSEN
                    source_linked[i] = target_linked[j] = 1
