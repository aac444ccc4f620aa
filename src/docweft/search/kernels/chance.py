"""Random draws, from a generator that belongs to one search."""

import numpy as np

from docweft.search.kernels.compiling import kernel
from docweft.search.kernels.structs import Proposer

_MULTIPLIER, _INCREMENT, _SHIFT = (
    np.uint64(6364136223846793005),
    np.uint64(1442695040888963407),
    np.uint64(24),
)


@kernel
def uniform(proposer: Proposer) -> float:
    """From 0 up to but not including 1: the top 40 bits of Knuth's 64-bit congruential generator."""
    proposer.seed[0] = proposer.seed[0] * _MULTIPLIER + _INCREMENT
    return float(np.int64(proposer.seed[0] >> _SHIFT)) * 2.0**-40


@kernel
def below(proposer: Proposer, count: int) -> int:
    return int(uniform(proposer) * count)


@kernel
def geometric(proposer: Proposer, decay: float, most: int) -> int:
    """1, and one more with probability `decay` each time, but never above `most`."""
    drawn = 1
    while drawn < most and uniform(proposer) < decay:
        drawn += 1
    return min(drawn, most)


@kernel
def rank_below(proposer: Proposer, count: int) -> int:
    """A guided search draws the first of 20 ranks in about a third of cases, and the last in a sixtieth."""
    drawn = uniform(proposer)
    return int((drawn * drawn * drawn if proposer.guided else drawn) * count)
