"""Word alignment without a corpus: two words are linked if each is the other's best match."""

import numpy as np
from numpy.typing import NDArray

from docweft.language.embedding import cosines

_DIAGONAL_PRIOR = 0.1


def affinities(source: NDArray[np.int8], target: NDArray[np.int8]) -> NDArray[np.float32]:
    """Cosines, a little lower for words that stand at different ends of their sentences."""
    places = [(np.arange(len(side), dtype=np.float32) + 0.5) / max(len(side), 1) for side in (source, target)]
    return cosines(source, target) - _DIAGONAL_PRIOR * np.abs(places[0][:, None] - places[1])


def align_words(source: NDArray[np.int8], target: NDArray[np.int8]) -> list[tuple[int, int]]:
    if not len(source) or not len(target):
        return []
    scores = affinities(source, target)
    best_sources = scores.argmax(axis=0).tolist()
    return [(i, j) for i, j in enumerate(scores.argmax(axis=1).tolist()) if best_sources[j] == i]
