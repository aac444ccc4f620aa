"""Finds the n-grams of many hypotheses in their references at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from docweft.metrics.tokens import Ints, Sequences


class Level(NamedTuple):
    """The references' n-grams of one order, numbered by their place in `keys`."""

    keys: Ints
    """Sorted. A key joins the number of the n-gram's prefix (for a unigram, its segment) with its last id."""
    counts: Ints
    """Shape (references, n-grams)."""


class Matches(NamedTuple):
    """Hypothesis `rows[i]` holds the references' n-gram `ngrams[i]`, `counts[i]` times."""

    rows: Ints
    ngrams: Ints
    counts: Ints


class NgramIndex:
    """A trie with one root a segment, stored level by level as sorted arrays."""

    def __init__(self, references: Sequences, count: int, order: int) -> None:
        segments = len(references.lengths) // count
        self.lengths = references.lengths.reshape(count, segments)
        self.base = int(references.ids.max(initial=0)) + 2
        self.levels: list[Level] = []
        ids, places = self._terminated(references)
        owners, prefixes = np.divmod(references.rows, max(segments, 1))
        for _ in range(order):
            keys, ngrams = np.unique(prefixes * self.base + ids[places], return_inverse=True)
            counts = np.bincount(owners * len(keys) + ngrams, minlength=count * len(keys))
            self.levels.append(Level(keys, counts.reshape(count, len(keys))))
            goes_on = ids[places + 1] != self.base - 1
            places, prefixes, owners = places[goes_on] + 1, ngrams[goes_on], owners[goes_on]

    def _terminated(self, sequences: Sequences) -> tuple[Ints, Ints]:
        """The ids with one that no n-gram holds after each row, and where the original ones now lie."""
        places = np.arange(len(sequences.ids)) + sequences.rows
        ids = np.full(len(sequences.ids) + len(sequences.lengths), self.base - 1)
        ids[places] = np.minimum(sequences.ids, self.base - 1)
        return ids, places

    def matches(self, hypotheses: Sequences, segments: Ints) -> Iterator[tuple[Level, Matches]]:
        """For each order from 1, what the hypotheses share with the references of their segments."""
        ids, places = self._terminated(hypotheses)
        rows = hypotheses.rows
        prefixes = segments[rows]
        for level in self.levels:
            keys = prefixes * self.base + ids[places]
            ngrams = np.searchsorted(level.keys, keys)
            found = ngrams < len(level.keys)
            found[found] = level.keys[ngrams[found]] == keys[found]
            places, prefixes, rows = places[found] + 1, ngrams[found], rows[found]
            pairs, counts = np.unique(rows * len(level.keys) + prefixes, return_counts=True)
            yield level, Matches(*np.divmod(pairs, max(len(level.keys), 1)), counts)


def ngram_totals(lengths: Ints, order: int) -> Ints:
    """How many n-grams of each order sequences of these lengths hold, along a new last axis."""
    return np.maximum(lengths[..., None] - np.arange(order), 0)
