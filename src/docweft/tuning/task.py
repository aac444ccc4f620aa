"""What the tuner asks of an engine: lists of translations of the tuning set under given weights."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from operator import call
from typing import NamedTuple

from docweft.pipeline.jobs.workers import are_remote, spread
from docweft.runtime.hardware import core_count
from docweft.runtime.progress import report
from docweft.search.problem import Floats, State

Weights = Mapping[str, float]


class Attempt(NamedTuple):
    """One document's turn in one round."""

    weights: Weights
    round_seed: int
    document: int
    previous: State | None
    """Where the round before ended."""

    @property
    def seed(self) -> int:
        return self.round_seed + self.document


class Listing(NamedTuple):
    """One round's translations of a document: one list of them, or a list for each sentence."""

    values: Floats
    """A row for each entry of each list, and a column for each weight, in their order."""
    statistics: Floats
    sizes: list[int]
    """Of the lists. The last entry of each is the one that the engine chose."""
    unique: float
    """How many different translations the k-list held, or a sentence's list on average."""
    state: State
    """Where a warm restart goes on."""


Lister = Callable[[Attempt], Listing]
"""Stands for one document. Its result depends on the attempt alone, so that any worker can give it."""


@dataclass(frozen=True)
class Task:
    listers: Sequence[Lister]
    weights: Weights
    """Where tuning starts."""
    fixed: frozenset[str]
    is_anchored: bool
    """Whether a fixed weight sets the scale of the others. If not, only their direction matters."""
    switched_off: Weights = field(default_factory=dict)
    """Default features that were left out. Unless the result says so, they would come back."""

    def translate(self, weights: Weights, seed: int, states: Sequence[State]) -> list[Listing]:
        """`states` are those of the round before, if there was one."""
        calls = (
            partial(lister, Attempt(weights, seed, number, states[number] if states else None))
            for number, lister in enumerate(self.listers)
        )
        done: list[Listing] = []
        with ThreadPoolExecutor(core_count()) as threads:
            for listing in (spread if are_remote() else threads.map)(call, calls):
                done.append(listing)
                report("Translating the tuning set", len(done), len(self.listers))
        return done
