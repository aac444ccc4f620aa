"""Lexical tightness (Beigman Klebanov and Flor 2013): the mean PMI of a text's pairs of content words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from math import comb

import numpy as np
from numpy.typing import NDArray

from docweft.discourse.rates import share
from docweft.language.pmi import PmiStore

BIN_EDGES = np.arange(-5, 15.5, 0.5)
"""Of the profile, in bits. The outer bins take what lies beyond."""


@dataclass(frozen=True)
class Profile:
    """The distribution of PMI over a text's pairs of distinct content words."""

    words: frozenset[str]
    total: float
    histogram: NDArray[np.int64]

    @property
    def pairs(self) -> int:
        return comb(len(self.words), 2)

    @property
    def seen(self) -> int:
        """The pairs that the corpus has. The others are left out."""
        return int(self.histogram.sum())

    @property
    def tightness(self) -> float:
        return share((self.total, self.seen))

    @property
    def coverage(self) -> float:
        return share((self.seen, self.pairs))


def profiles(texts: Sequence[str], documents: Iterable[slice], store: PmiStore) -> list[Profile]:
    words = store.content_words.of(texts)
    return [profile_of(frozenset(chain.from_iterable(words[document])), store) for document in documents]


def profile_of(words: frozenset[str], store: PmiStore) -> Profile:
    total, histogram = 0.0, np.zeros(len(BIN_EDGES) - 1, np.int64)
    for *_, values in store.associations(store.known(list(words))):
        total += float(values.sum())
        histogram += np.bincount(BIN_EDGES[1:-1].searchsorted(values, "right"), minlength=len(histogram))
    return Profile(words, total, histogram)
