"""Word translation probabilities, from which a phrase pair's two lexical weights are multiplied."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from docweft.training.aligning import AlignedBlock

_NULL = -1


class WordTranslations:
    """Counts of linked words. A word without links is linked to a null word."""

    def __init__(self, blocks: Iterable[AlignedBlock]) -> None:
        self._pairs, self._counts = np.zeros(0, np.int64), np.zeros(0)
        waiting: list[NDArray[np.int64]] = []
        for block in blocks:
            waiting.append(_word_pairs(block, _with_null_links(block)))
            # Merging only once as much waits as is merged keeps the whole work near linear.
            if sum(map(len, waiting)) > len(self._pairs):
                self._merge(waiting)
        self._merge(waiting)
        sides = self._pairs >> 32, self._pairs & 0xFFFFFFFF
        self._given = [self._counts / np.bincount(words, self._counts)[words] for words in sides]

    def _merge(self, waiting: list[NDArray[np.int64]]) -> None:
        counts = np.append(self._counts, np.ones(sum(map(len, waiting))))
        self._pairs, which = np.unique(np.concatenate([self._pairs, *waiting]), return_inverse=True)
        self._counts = np.bincount(which, counts).astype(np.float64)
        waiting.clear()

    def word_weights(self, block: AlignedBlock) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """For each source word ln w(f|e), and for each target word ln w(e|f), averaged over its links.

        A phrase pair holds all the links of its words, so its lexical weights are sums of these.
        """
        links = _with_null_links(block)
        rows = np.searchsorted(self._pairs, _word_pairs(block, links))
        weights = []
        for places, probabilities in zip(links.T, self._given[::-1], strict=True):
            real = places != _NULL
            weights.append(
                np.log(np.bincount(places[real], probabilities[rows[real]]) / np.bincount(places[real]))
            )
        return weights[0], weights[1]


def _with_null_links(block: AlignedBlock) -> NDArray[np.int64]:
    parts = [block.links]
    for side, sentences in enumerate((block.source, block.target)):
        unlinked = np.flatnonzero(np.bincount(block.links[:, side], minlength=len(sentences.words)) == 0)
        parts.append(np.full((len(unlinked), 2), _NULL))
        parts[-1][:, side] = unlinked
    return np.concatenate(parts)


def _word_pairs(block: AlignedBlock, links: NDArray[np.int64]) -> NDArray[np.int64]:
    source, target = (
        np.append(sentences.words + 1, 0).astype(np.int64)[places]
        for sentences, places in zip((block.source, block.target), links.T, strict=True)
    )
    return source << 32 | target
