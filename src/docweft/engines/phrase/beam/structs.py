"""What the beam decoder's kernel works on."""

import numpy as np
from numpy.typing import NDArray

from docweft.search.kernels.compiling import Struct
from docweft.search.kernels.ngram import NgramScorer
from docweft.search.kernels.structs import Menu
from docweft.search.problem import Floats, Ints

WINDOW = 60
"""The most positions that a mask holds, and so the highest distortion limit."""


class Hypotheses(Struct):
    """Stack `k` has the numbers from `k * width` on."""

    previous: Ints
    option: Ints
    gap: Ints
    mask: NDArray[np.int64]
    states: Ints
    """One for each language model."""
    score: Floats
    merit: Floats
    """The score, an estimate for the words that are left, and the distortion that is still to come."""
    last_arc: Ints


class Arcs(Struct):
    """The ways into each hypothesis that lost in recombination, as linked lists; for n-best lists."""

    previous: Ints
    option: Ints
    score: Floats
    earlier: Ints
    count: int
    room: int


class Beam(Struct):
    menu: Menu
    promise: Floats
    scorers: list[NgramScorer]
    scorer_weights: Floats
    scorer_count: int
    distortion_weight: float
    counts_first_jump: int
    limit: int
    scores_reordering: int
    reordering: Floats
    """Already weighted."""
    width: int
    threshold: float
    slack: float
    """How much better than its promise an option is expected to turn out, at most."""

    base: int
    first_option: int
    length: int
    """Of the sentence at hand."""
    futures: Floats
    """At `(WINDOW + 1) * i + n`, the estimate for `n` words from `i`; with `n` = 0, for all the rest."""
    hypotheses: Hypotheses
    arcs: Arcs
    sizes: Ints
    heap: Ints
    """A stack's hypotheses: the worst on top while it fills, then sorted with the best first."""
    heap_place: Ints
    lookup: Ints
    lookup_mask: int
    """Finds a hypothesis to recombine with. A collision only misses a chance to."""
    floor: float
    new_states: Ints
