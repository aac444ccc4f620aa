"""Segmentation similarity S (Fournier and Inkpen 2012), and its random baseline."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import nan
from random import Random
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from docweft.analysis.segmentation.annotations import Annotations, Boundaries, as_bits

_NEAR_MISS = 0.5
"""What two boundaries that are one position apart cost together. Any other unmatched boundary costs 1."""


def edits(first: Boundaries, second: Boundaries) -> float:
    only_first, only_second = first & ~second, second & ~first
    neighbours = (only_first & only_second >> 1) | (only_second & only_first >> 1)
    near_misses = 0
    # A boundary is in one near miss at most, so a row of them pairs up from its start.
    while neighbours:
        leading = neighbours & ~(neighbours << 1)
        near_misses += leading.bit_count()
        neighbours &= ~(leading | leading << 1)
    return (first ^ second).bit_count() - (2 - _NEAR_MISS) * near_misses


def mean_similarity(pairs: Iterable[tuple[Boundaries, Boundaries]], text: Annotations) -> float:
    distances = [edits(*pair) for pair in pairs]
    return 1 - fmean(distances) / (text.mass - len(text.paragraphs)) if distances else nan


def votes(group: Iterable[Boundaries], mass: int) -> NDArray[np.int64]:
    """How many put a boundary before each position."""
    total = np.zeros(mass, np.int64)
    for boundaries in group:
        packed = np.frombuffer(boundaries.to_bytes(mass // 8 + 1, "little"), np.uint8)
        total += np.unpackbits(packed, count=mass, bitorder="little")
    return total


def random_like(
    group: Sequence[Boundaries], text: Annotations, samples: int, chance: Random
) -> list[Boundaries]:
    """Segmentations with the group's mean number of boundaries in each paragraph, placed at random."""
    counts = np.add.reduceat(votes(group, text.mass), text.starts[:-1]) / len(group)
    paragraphs = list(zip(pairwise(text.starts), counts.tolist(), strict=True))
    # Rounding by chance keeps the mean.
    return [
        as_bits(
            [
                position
                for (start, end), count in paragraphs
                for position in chance.sample(range(start + 1, end), int(count + chance.random()))
            ]
        )
        for _ in range(samples)
    ]
