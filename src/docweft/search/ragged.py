"""Rows of unequal length, kept as one flat array and the offsets at which rows start."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def offsets_of(lengths: ArrayLike) -> NDArray[Any]:
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(lengths, dtype=np.int64)])


def rows_of(offsets: NDArray[Any]) -> NDArray[np.int32]:
    """The row of each value."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def ranges(starts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.int64]:
    """Starts (5, 0) and lengths (2, 3) give 5 6 0 1 2."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def take_rows(
    offsets: NDArray[Any], values: NDArray[Any], rows: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The offsets and values of the chosen rows."""
    starts = offsets[rows]
    lengths = offsets[rows + 1] - starts
    return offsets_of(lengths), values[ranges(starts, lengths)]


def best_in_groups(groups: NDArray[Any], merits: NDArray[Any], limit: int | None) -> NDArray[np.intp]:
    """The places of each group's `limit` best members, by group and best first. Ties keep their order."""
    # Complex numbers sort by their real part first. For groups that are in order, this beats lexsort.
    keys = np.empty(len(groups), np.complex128)
    keys.real, keys.imag = groups, -merits
    order = np.argsort(keys, kind="stable")
    if not limit:
        return order
    ordered = groups[order]
    is_kept = np.ones(len(order), bool)
    is_kept[limit:] = ordered[limit:] != ordered[:-limit]
    return order[is_kept]
