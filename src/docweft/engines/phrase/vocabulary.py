"""Words as integers, and sequences of them as 64-bit keys."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ONE, _HALF = np.uint64(1), np.uint64(32)


class Vocabulary:
    """A word's id is its place in `words`."""

    def __init__(self, words: list[str]) -> None:
        self.words = words

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def ids(self, words: Iterable[str], unknown: int = -1) -> NDArray[np.int32]:
        return np.fromiter(map(self.index.get, words, repeat(unknown)), np.int32)


class GrowingVocabulary(dict[str, int]):
    """Gives each new word the next id."""

    def __init__(self, first: Sequence[str] = ()) -> None:
        super().__init__({word: place for place, word in enumerate(first)})

    def __missing__(self, word: str) -> int:
        self[word] = len(self)
        return self[word]

    def ids(self, words: Iterable[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, words), np.int32)

    def frozen(self) -> Vocabulary:
        return Vocabulary(list(self))


def ids_of(keys: Iterable[Any]) -> NDArray[np.int32]:
    """Equal numbers for equal keys, from 0 in order of appearance."""
    return GrowingVocabulary().ids(keys)


def extended_key(key: Any, word: Any) -> Any:
    """The key of a sequence, one word longer; the empty sequence has key 0.

    Takes unsigned 64-bit arrays, or scalars when compiled. Sequences with equal keys count as equal.
    """
    mixed = (key + word + _ONE) * _MULTIPLIER
    return (mixed ^ (mixed >> _HALF)) * _MULTIPLIER


def sequence_keys(
    words: NDArray[np.int32], starts: NDArray[Any], lengths: NDArray[Any]
) -> NDArray[np.uint64]:
    """The key of each run of `words`."""
    keys = np.zeros(len(starts), np.uint64)
    for position in range(int(lengths.max(initial=0))):
        longer = np.flatnonzero(lengths > position)
        keys[longer] = extended_key(keys[longer], words[starts[longer] + position].astype(np.uint64))
    return keys
