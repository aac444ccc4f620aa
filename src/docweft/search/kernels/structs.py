"""Everything that one search works on.

The state is one array, `phrases`. Sentence `s` has its `size[s]` options from `base[s]` on, and the rest of
its room holds `closer`, a made-up option that stands for the end of a sentence. Sentences have room for
their length plus one, so `base[s] + i` also serves to number source position `i`.
"""

import numpy as np
from numpy.typing import NDArray

from docweft.search.kernels.compiling import Struct
from docweft.search.kernels.counts import Counts
from docweft.search.kernels.links import Links
from docweft.search.kernels.ngram import NgramScorer
from docweft.search.problem import Floats, Ints

# The first feature values. Reordering takes six.
OPTION_SCORES, DISTORTION, LONG_JUMPS, REORDERING, FIXED_SLOTS = 0, 1, 2, 3, 9


class Move(Struct):
    """Edits, at most one a sentence. Edit `e` puts the options `fresh[offsets[e] : offsets[e + 1]]` in
    place of `phrases[first[e] : last[e]]`."""

    edits: int
    sentence: Ints
    first: Ints
    last: Ints
    offsets: Ints
    fresh: Ints
    exchanges: int
    exchanged: Ints
    """The options that go out of use, as `~option`, and then those that come into use."""


class Menu(Struct):
    """The options, grouped by source span. A span's options are ranked by their promise."""

    start: Ints
    end: Ints
    span: Ints
    scores: Floats
    """These four are by option; the last is the weighted sum of its option scores."""
    closer: int
    ranked: Ints
    first_rank: Ints
    """Span `i` has the options `ranked[first_rank[i] : first_rank[i + 1]]`."""
    span_end: Ints
    first_span: Ints
    """By source position: the first span that starts there or later."""


class Rivals(Struct):
    """For one count table, the source ids that can have several targets, and where to get each target."""

    table: Counts
    sources: Ints
    source_count: int
    first_holder: Ints
    holders: Ints
    """The options that hold pair `i` are `holders[first_holder[i] : first_holder[i + 1]]`, by rank."""
    sentences: Ints
    """The sentence of each of `holders`."""


class Proposer(Struct):
    seed: NDArray[np.uint64]
    guided: int
    kinds: Ints
    cumulative_weights: Floats
    parameters: Floats
    """Four for each operation, in the order of `Operation`'s fields."""
    sentences: Ints
    sentence_count: int
    """The sentences in which there is anything to choose."""
    sentence: int
    stay: int
    """The proposals left before another sentence is drawn."""
    is_focused: int
    head: int
    tail: int
    """How many options at either end of the sentence are left alone while the search is focused."""
    rivals: list[Rivals]
    rival_count: int
    scratch: Ints
    path_scores: Floats


class Fluency(Struct):
    """An n-gram model, with the state before each of `phrases` and the score that it got."""

    slot: int
    scorer: NgramScorer
    states: Ints
    scores: Floats


class Lengths(Struct):
    """Sentence length or parity."""

    slot: int
    is_parity: int
    sizes: Ints
    written: Ints
    """By sentence."""
    odd: int
    terms: Floats
    """The score of equal length; then of one word less, and each further one; then the same for more."""


class Space(Struct):
    """A semantic space; see `problem.Cohesion`."""

    slot: int
    scorer: int
    order: int
    dimensions: int
    vectors: NDArray[np.float32]
    offsets: Ints
    words: Ints
    constants: Floats
    samples: Floats
    sample_count: int
    text: Ints
    history: Floats
    """Room for a stretch of content words, and for the sum of some vectors."""


class Walk(Struct):
    sentence_count: int
    base: Ints
    size: Ints
    phrases: Ints
    menu: Menu
    move: Move
    proposer: Proposer

    slots: int
    weights: Floats
    values: Floats
    rises: Floats
    """What the move would add to each value."""
    score: float

    scores_order: int
    counts_first_jump: int
    jump_limit: int
    scores_reordering: int
    reordering: Floats
    fluencies: list[Fluency]
    fluency_count: int
    lengths: list[Lengths]
    length_count: int
    spaces: list[Space]
    space_count: int
    tables: list[Counts]
    table_count: int
    links: list[Links]
    link_count: int
    counted: int
    """Whether the move has been entered in the tables and links."""

    phase: int
    pauses: int
    """Whether to return to Python between weighing a move and deciding on it."""
    gain: float
    threshold: float
    margin: float
    """What a move must gain at temperature 0."""
    temperature: float
    cooling: float
    cooling_on_acceptance: float
    steps: int
    accepted: int
    rejected: int
    """In a row."""
    step_limit: int
    acceptance_limit: int
    rejection_limit: int
    coldest: float
    target_score: float
    stuck: int
    score_sum: float
    score_squares: float
    """Over the accepted states."""

    best_phrases: Ints
    best_values: Floats
    lead: float
    """How far the state is ahead of the best one; never above 0 between steps."""
    strayed: Ints
    stray_count: int
    has_strayed: Ints
    """The sentences that may differ from the best state, as a list and as flags."""
