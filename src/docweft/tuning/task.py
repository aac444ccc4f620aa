"""What the tuner asks of an engine: lists of translations of the tuning set under given weights."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from docweft.search.problem import Floats, State

Weights = Mapping[str, float]


class Translated(NamedTuple):
    """One round's translations of a document: one list of them, or a list for each sentence."""

    values: Floats
    """A row for each entry of each list, and a column for each of the task's weights, in their order."""
    statistics: Floats
    sizes: list[int]
    """Of the lists. The last entry of each is the one that the engine chose."""
    unique: float
    """How many different translations the k-list held, or a sentence's list on average."""
    state: State
    """Where a warm restart goes on."""


class Task(Protocol):
    weights: Weights
    """Where tuning starts."""
    fixed: frozenset[str]
    is_anchored: bool
    """Whether a fixed weight sets the scale of the others. If not, only their direction matters."""

    def translate(self, weights: Weights, seed: int, states: list[State]) -> list[Translated]:
        """`states` are those of the round before, if there was one."""
        ...
