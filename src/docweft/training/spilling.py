"""Arrays that live on disk, so that memory does not follow the size of the corpus."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from docweft.engines.phrase.folder import map_array

BUCKET_ROWS = 500_000
"""About how many rows are worked on at once."""


class DiskArray:
    def __init__(self, path: Path, dtype: DTypeLike) -> None:
        self.path, self.dtype, self.length = path, np.dtype(dtype), 0
        path.touch()

    def append(self, rows: NDArray[Any]) -> None:
        with self.path.open("ab") as file:
            file.write(np.ascontiguousarray(rows, self.dtype).data)
        self.length += len(rows)

    def read(self, start: int = 0, end: int | None = None) -> NDArray[Any]:
        count = (self.length if end is None else end) - start
        return np.fromfile(self.path, self.dtype, count, offset=start * self.dtype.itemsize)

    def mapped(self) -> NDArray[Any]:
        return map_array(self.path, self.dtype.str, [self.length])


class Buckets:
    """Rows sorted into files by a 64-bit key. A later bucket has larger keys."""

    def __init__(self, stem: Path, dtype: DTypeLike, expected_rows: int) -> None:
        count = min(expected_rows // BUCKET_ROWS + 1, np.iinfo(np.uint16).max)
        self._files = [DiskArray(stem.with_name(f"{stem.name}-{number}"), dtype) for number in range(count)]

    def __len__(self) -> int:
        return len(self._files)

    def add(self, rows: NDArray[Any], keys: NDArray[np.uint64]) -> None:
        numbers = (((keys >> np.uint64(32)) * np.uint64(len(self))) >> np.uint64(32)).astype(np.uint16)
        rows = rows.take(np.argsort(numbers, kind="stable"))
        ends = np.cumsum(np.bincount(numbers, minlength=len(self))).tolist()
        for file, (start, end) in zip(self._files, pairwise([0, *ends]), strict=True):
            if end > start:
                file.append(rows[start:end])

    def drain(self) -> Iterator[NDArray[Any]]:
        """Each bucket that has rows; its file is deleted."""
        for file in self._files:
            rows = file.read()
            file.path.unlink()
            if len(rows):
                yield rows
