"""Rows of different lengths, held as one flat array and the offsets at which the rows begin."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from docweft.search.problem import Ints


def offsets_of(sizes: ArrayLike) -> Ints:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int32)


def rows_of(offsets: NDArray[Any]) -> Ints:
    """The row of each item."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def ranges(firsts: NDArray[Any], sizes: NDArray[Any]) -> NDArray[np.int64]:
    """`range(first, first + size)` for each row, joined."""
    ends = np.cumsum(sizes, dtype=np.int64)
    return np.repeat(firsts - (ends - sizes), sizes) + np.arange(ends[-1] if len(ends) else 0)


def take_rows(offsets: NDArray[Any], items: NDArray[Any], rows: NDArray[Any]) -> tuple[Ints, NDArray[Any]]:
    """The offsets and items of the chosen rows."""
    sizes = offsets[rows + 1] - offsets[rows]
    return offsets_of(sizes), items[ranges(offsets[rows], sizes)]
