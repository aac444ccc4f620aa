"""Segments as flat arrays of ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Sequences:
    """Rows of ids, laid end to end."""

    ids: Ints
    lengths: Ints

    @cached_property
    def rows(self) -> Ints:
        """The row that each id belongs to."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    @cached_property
    def ends(self) -> Ints:
        return np.cumsum(self.lengths)


class Vocabulary:
    """Numbers the references' words from 1. Any other word is 0, since it can match nothing."""

    def __init__(self, lines: Iterable[Sequence[str]]) -> None:
        self._ids = {word: id for id, word in enumerate(dict.fromkeys(chain.from_iterable(lines)), 1)}

    def encode(self, lines: Sequence[Sequence[str]]) -> Sequences:
        ids = map(self._ids.get, chain.from_iterable(lines), repeat(0))
        return Sequences(np.fromiter(ids, np.int64), np.fromiter(map(len, lines), np.int64))


def characters(lines: Iterable[str]) -> Sequences:
    """Each line's code points, without its white space."""
    packed = ["".join(line.split()) for line in lines]
    points = np.frombuffer("".join(packed).encode("utf-32-le", "surrogatepass"), "<u4")
    return Sequences(points.astype(np.int64), np.fromiter(map(len, packed), np.int64))
