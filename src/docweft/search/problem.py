"""What the search is given: a document's options, and features over them as arrays.

A state gives every sentence a sequence of options that cover its source exactly once. A phrase table
supplies short options. A neural model supplies options that span their sentence, which then has length 1.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

State = list[list[int]]
"""For each sentence, its options in target order."""

RULE_WEIGHT = 1e20
"""A weight above this stands for a hard limit."""

Formula = Literal["minority", "ambiguity", "weighted_ambiguity", "q_value", "type_token", "ovix"]


@dataclass(frozen=True)
class Options:
    """Option `i` translates positions `start[i]` to `end[i]` (exclusive) of sentence `sentence[i]`.

    Options are sorted by sentence, start and end.
    """

    sentence_lengths: Ints
    sentence: Ints
    start: Ints
    end: Ints


@dataclass(frozen=True)
class OptionScore:
    """The sum of `values[i]` over the options in use."""

    name: str
    values: Floats


@dataclass(frozen=True)
class CountTable:
    """A formula over the counts of (source id, target id) pairs in the options in use.

    Option `i` holds the pairs `offsets[i]` to `offsets[i + 1]`. The first three formulas are minus a sum
    over source ids, each times its `source_weights`:

    - `minority`: the occurrences that lack the id's most used target;
    - `ambiguity`: all its occurrences, if it has several targets;
    - `weighted_ambiguity`: its occurrences, times the chance that two of them differ in their target.

    `q_value`, `type_token` and `ovix` are Docent's; the last two read only the target ids.
    """

    name: str
    formula: Formula
    offsets: Ints
    source_ids: Ints
    target_ids: Ints
    source_weights: Floats | None = None


@dataclass(frozen=True)
class SlotLinks:
    """Minus the strength of each link whose two slots are filled with different values.

    Option `i` puts `values[k]` into `slots[k]`, for `k` from `offsets[i]` to `offsets[i + 1]`.
    A pronoun and its antecedent are two slots, say, and their genders the values.
    Options that fill the same slot must overlap in the source, so that only one of them is ever in use.
    """

    name: str
    offsets: Ints
    slots: Ints
    values: Ints
    links: Ints
    """Shape (n, 2)."""
    strengths: Floats


@dataclass(frozen=True)
class NgramModel:
    """A back-off language model as an automaton; see `ngram.build_ngram_model`."""

    states: Ints
    arcs: Ints
    unigrams: Ints
    boundaries: Ints
    """The state in which a sentence begins, and the word that ends it."""


@dataclass(frozen=True)
class NgramScore:
    """The log-probability of each sentence. Option `i` writes `words[offsets[i] : offsets[i + 1]]`."""

    name: str
    model: NgramModel
    offsets: Ints
    words: Ints


@dataclass(frozen=True)
class Distortion:
    """Minus the source positions jumped between neighbouring options."""

    name: str
    counts_first_jump: bool = True
    """Moses counts the jump to a sentence's first option; Docent does not."""
    limit: int | None = None
    """No longer jump is ever made."""


@dataclass(frozen=True)
class LongJumps:
    """Minus the number of jumps longer than `limit`. A huge weight makes the limit a hard one."""

    name: str
    limit: int


@dataclass(frozen=True)
class Reordering:
    """Lexicalised reordering, as six values called `name_0` to `name_5`.

    An option's row scores its being monotone, swapped or discontinuous with the option before it, and
    then the same with the option after it.
    """

    name: str
    values: Floats


@dataclass(frozen=True)
class SentenceLength:
    """The log-probability of each sentence's difference in length, which falls off geometrically."""

    name: str
    sizes: Ints
    """The words that each option writes."""
    identical: float
    shorter: float
    shorter_decay: float
    longer_decay: float


@dataclass(frozen=True)
class Parity:
    """Minus the number of sentences of odd length, or of even length if those are fewer."""

    name: str
    sizes: Ints


@dataclass(frozen=True)
class Cohesion:
    """How well each content word fits the mean of the `order` before it, across sentences (Hardmeier 2012).

    Option `i` writes the rows `words[offsets[i] : offsets[i + 1]]` of `vectors`, and adds `constants[i]`.
    A word scores the logarithm of its `cosine` with the mean, the logarithm of the `share` of `samples`
    below that cosine, or minus half its squared `distance` from the mean.
    """

    name: str
    scorer: Literal["cosine", "share", "distance"]
    order: int
    vectors: NDArray[np.float32]
    offsets: Ints
    words: Ints
    constants: Floats
    samples: Floats | None = None


class Tracker(Protocol):
    """Follows one search, which begins with every sentence empty and the feature's value at 0."""

    def propose(self, changes: Mapping[int, list[int]]) -> float:
        """How much the value would rise if these sentences had these options."""
        ...

    def commit(self) -> None:
        """The latest proposal was accepted."""
        ...


@dataclass(frozen=True)
class Tracked:
    """A feature in plain Python. The compiled loop pauses for it at every step."""

    name: str
    tracker: Callable[[], Tracker]


Feature = (
    OptionScore
    | CountTable
    | SlotLinks
    | NgramScore
    | Distortion
    | LongJumps
    | Reordering
    | SentenceLength
    | Parity
    | Cohesion
    | Tracked
)


def value_names(feature: Feature) -> list[str]:
    """The names under which a feature is weighted and reported."""
    if isinstance(feature, Reordering):
        return [f"{feature.name}_{index}" for index in range(6)]
    return [feature.name]


@dataclass(frozen=True)
class Problem:
    """One document, ready to be searched or tuned on."""

    options: Options
    features: Sequence[Feature]
    weights: Mapping[str, float]
    """By feature name. The search maximises the weighted sum."""
    start: State
    render: Callable[[State], list[str]]
    """The translation of each sentence in a state."""
    promise: Floats | None = None
    """A guess at each option's worth, which guides the moves. By default, its weighted option scores."""


@dataclass(frozen=True)
class Result:
    """A state that a search reached, and what it is worth."""

    state: State
    score: float
    values: dict[str, float]
    """Each feature's value before weighting, in the order of the problem's features."""
    steps: int = 0
    snapshots: tuple["Result", ...] = ()
    """The best states so far at the steps that were asked for."""
