"""Turns a back-off n-gram model into the automaton that the kernels walk.

A state is an n-gram that can matter as a context. An arc leads from a state over a word to the longest
such n-gram that the history then ends in, so two histories with the same future have the same state.

- `states`: rows of back-off weight, the state to back off to, and 64 bits that rule out most absent arcs;
- `arcs`: a hash table with linear probing, in rows of state, word, log-probability and next state;
- `unigrams`: the arcs of state 0, the empty context, in rows of log-probability and next state.

Weights are float32 values stored in the int32 arrays, so that a row lies in one cache line.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from docweft.errors import ModelError
from docweft.search.problem import Ints, NgramModel

Longs = NDArray[np.int64]


class Order(NamedTuple):
    """The n-grams of one length, one a row, in any order."""

    words: Ints
    log10_probabilities: NDArray[np.float32]
    log10_backoffs: NDArray[np.float32]


def home_slot(state: Any, word: Any, size: int) -> Any:
    """Where probing begins in a table of `size` rows. Takes int64 numbers or arrays."""
    mixed = (state * 0x5BD1E995 + word * 0x2C1B3C6D) & 0xFFFFFFFF
    return (((mixed ^ (mixed >> 15)) * 0x297A2D39) & 0xFFFFFFFF) * size >> 32


def build_ngram_model(orders: Sequence[Order], begin: int, end: int) -> NgramModel:
    """From the unigrams, bigrams and so on. Every word id has a unigram; `begin` is <s> and `end` is </s>."""
    ngrams, probabilities, backoffs = zip(*orders, strict=True)
    trie = _Trie(ngrams)
    probability = (np.concatenate([[0], *probabilities]) * np.log(10)).astype(np.float32)
    backoff = (np.concatenate([[0], *backoffs]) * np.log(10)).astype(np.float32)
    is_state = backoff != 0
    is_state[trie.starts[-2] :] = False
    is_state[trie.parents] = True
    number = np.cumsum(is_state) - 1
    reached = np.where(is_state, number, 0)
    for first, last in zip(trie.starts, trie.starts[1:], strict=False):
        fallback = reached[trie.suffixes[first:last]]
        reached[first:last] = np.where(is_state[first:last], number[first:last], fallback)

    longer = slice(trie.starts[1], None)
    origins, words = number[trie.parents[longer]], trie.words[longer]
    masks = np.zeros((int(is_state.sum()), 2), np.uint32)
    np.bitwise_or.at(masks, (origins, (words >> 5) & 1), (1 << (words & 31)).astype(np.uint32))
    states = np.column_stack(
        [backoff[is_state].view(np.int32), reached[trie.suffixes[is_state]], masks.view(np.int32)]
    )
    rows = np.column_stack([probability.view(np.int32), reached]).astype(np.int32)
    unigrams = rows[1 : trie.starts[1]][np.argsort(ngrams[0].ravel())]
    boundaries = np.array([unigrams[begin, 1], end], np.int32)
    return NgramModel(
        states.astype(np.int32), _hash_table(origins, words, rows[longer]), unigrams, boundaries
    )


def home_slots(arc_rows: int) -> int:
    """How many of a table's rows are home slots; the rest takes the overflow of the last ones."""
    return arc_rows - arc_rows // 64 - 64


def _hash_table(origins: Longs, words: Longs, payload: Ints) -> Ints:
    size = 2 * len(origins) + 256
    homes = home_slot(origins, words, home_slots(size))
    order = np.argsort(homes, kind="stable")
    rank = np.arange(len(order))
    slots = np.maximum.accumulate(homes[order] - rank) + rank
    if len(slots) and slots[-1] >= size - 1:
        raise ModelError("the language model repeats the same n-gram many times")
    table = np.zeros((size, 4), np.int32)
    table[slots, 0], table[slots, 1], table[slots, 2:] = origins[order], words[order], payload[order]
    return table


class _Trie:
    """Numbers the n-grams from 1 in the order given; 0 is the empty one."""

    def __init__(self, ngrams: Sequence[Ints]) -> None:
        self.starts = np.cumsum([1, *map(len, ngrams)]).tolist()
        self.words = np.concatenate([[0], *(rows[:, -1] for rows in ngrams)], dtype=np.int64)
        self.parents = np.zeros(len(self.words), np.int64)
        self.suffixes = np.zeros(len(self.words), np.int64)
        self._levels: list[tuple[Longs, Longs]] = []
        for rows, first in zip(ngrams, self.starts, strict=False):
            nodes = slice(first, first + len(rows))
            self.parents[nodes] = self._find(rows[:, :-1])
            if (self.parents[nodes] < 0).any():
                raise ModelError(f"the language model has {rows.shape[1]}-grams whose beginnings it lacks")
            self.suffixes[nodes] = self._longest_suffix(rows[:, 1:])
            keys = self.parents[nodes] << 32 | self.words[nodes]
            order = np.argsort(keys)
            self._levels.append(
                (np.append(keys[order], np.iinfo(np.int64).max), np.append(order + first, -1))
            )

    def _find(self, rows: Ints) -> Longs:
        """Each row's number, or -1."""
        nodes = np.zeros(len(rows), np.int64)
        for column, (keys, numbers) in zip(rows.T, self._levels, strict=False):
            wanted = nodes << 32 | column
            at = np.searchsorted(keys, wanted)
            nodes = np.where(keys[at] == wanted, numbers[at], -1)
        return nodes

    def _longest_suffix(self, rows: Ints) -> Longs:
        nodes = self._find(rows)
        if (missing := nodes < 0).any():
            nodes[missing] = self._longest_suffix(rows[missing, 1:])
        return nodes
