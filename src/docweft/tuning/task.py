"""What the tuner asks of an engine: lists of translations of the tuning set under given weights."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from docweft.search.problem import Floats, State


class Listed(NamedTuple):
    """One round's translations of a document or a sentence. The last is the one that the engine chose."""

    values: Floats
    """A column for each of the task's weights, in their order."""
    statistics: Floats
    unique: int
    """How many different translations the k-list held."""
    state: State | None = None
    """Where a warm restart goes on."""


class Task(Protocol):
    weights: Mapping[str, float]
    """Where tuning starts."""
    fixed: frozenset[str]
    is_anchored: bool
    """Whether a fixed weight sets the scale of the others. If not, only their direction matters."""

    def lists(self, weights: Mapping[str, float], seed: int, states: list[State] | None) -> list[Listed]:
        """`states` are those of the round before."""
        ...
