"""What the search is given: a document's options, and features over them as arrays.

A state gives every sentence a sequence of options that cover its source exactly once. A phrase table
supplies short options. A neural model supplies options that span their sentence, which then has length 1.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

State = list[list[int]]
"""For each sentence, its options in target order."""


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

    Option `i` holds the pairs `offsets[i]` to `offsets[i + 1]`. The formula `minority` is minus the sum,
    over source ids, of the occurrences that lack the id's most used target, times its `source_weights`.
    """

    name: str
    formula: Literal["minority"]
    offsets: Ints
    source_ids: Ints
    target_ids: Ints
    source_weights: Floats | None = None


@dataclass(frozen=True)
class SlotLinks:
    """Minus the strength of each link whose two slots are filled with different values.

    Option `i` puts `values[k]` into `slots[k]`, for `k` from `offsets[i]` to `offsets[i + 1]`.
    A pronoun and its antecedent are two slots, say, and their genders the values.
    """

    name: str
    offsets: Ints
    slots: Ints
    values: Ints
    links: Ints
    """Shape (n, 2)."""
    strengths: Floats


Feature = OptionScore | CountTable | SlotLinks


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
