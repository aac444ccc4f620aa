"""How to search: which moves to propose, which to accept, and when to stop."""

from dataclasses import dataclass
from math import inf
from typing import Literal, get_args

from docweft.errors import InputError

OperationName = Literal["change", "swap", "resegment", "permute", "linearise", "move", "rebuild", "unify"]
OPERATION_NAMES: tuple[OperationName, ...] = get_args(OperationName)


@dataclass(frozen=True)
class Operation:
    """A kind of move, drawn in proportion to its weight among the kinds that the problem allows."""

    name: OperationName
    weight: float = 1.0
    decay: float = 0.5
    """The chance that a window, a block or the distance of a swap grows by one more phrase."""
    right_decay: float = 0.5
    left_decay: float = 0.5
    right_preference: float = 0.5
    """The last three are for `move`: how far a block goes on either side, and how often to the right."""

    def __post_init__(self) -> None:
        if self.name not in OPERATION_NAMES:
            raise InputError(f"unknown search operation '{self.name}'; use {', '.join(OPERATION_NAMES)}")
        chances = (self.decay, self.right_decay, self.left_decay, self.right_preference)
        if not (0 <= self.weight < inf and all(0 <= chance <= 1 for chance in chances)):
            raise InputError(f"operation '{self.name}' needs a weight of 0 or more and decays from 0 to 1")


@dataclass(frozen=True)
class Annealing:
    """Climb, heat, cool and climb again, with lengths and temperatures that follow from the problem."""

    effort: float = 1.0
    """Multiplies the number of steps."""

    def __post_init__(self) -> None:
        if not 0 <= self.effort < 1e6:
            raise InputError("the search's effort must lie between 0 and a million")


@dataclass(frozen=True)
class HillClimbing:
    max_rejected: int = 100_000
    """Stop after more rejections than this in a row."""


@dataclass(frozen=True)
class GeometricDecay:
    """Annealing whose temperature is multiplied by `factor` at each step, down to e ** -30."""

    temperature: float
    factor: float
    step_on_acceptance: bool = False

    def __post_init__(self) -> None:
        if not (0 < self.temperature < inf and 0 < self.factor <= 1):
            raise InputError("annealing needs a temperature above 0 and a decay factor from 0 to 1")


@dataclass(frozen=True)
class AartsLaarhoven:
    """Annealing that cools more slowly the more the accepted scores vary."""

    delta: float = 0.1
    epsilon: float = 1e-3
    initial_acceptance: float = 0.95
    chain_length: int = 200
    warm_up: int = 30
    window: int = 15

    def __post_init__(self) -> None:
        if min(self.delta, self.chain_length, self.window) <= 0 or not 0 < self.initial_acceptance < 1:
            raise InputError("the Aarts-Laarhoven schedule needs positive sizes and a ratio between 0 and 1")


@dataclass(frozen=True)
class LocalBeam:
    """Keep the best `size` states, and go on from any of them."""

    size: int = 10
    max_rejected: int = 100_000
    """Stop after more rejections than this in a row."""

    def __post_init__(self) -> None:
        if self.size < 1:
            raise InputError("a local beam needs a size of 1 or more")


Schedule = Annealing | HillClimbing | GeometricDecay | AartsLaarhoven | LocalBeam


@dataclass(frozen=True)
class Settings:
    operations: tuple[Operation, ...] = (
        Operation("change", 0.3),
        Operation("resegment", 0.26, decay=0.3),
        Operation("swap", 0.05),
        Operation("move", 0.25),
        Operation("rebuild", 0.12, decay=0.4),
        Operation("unify", 0.02),
    )
    schedule: Schedule = Annealing()
    max_steps: int | None = None
    """A move that would change nothing is not a step."""
    target_score: float = inf
    guided: bool = True
    """Draw promising options more often than others. Docent draws them evenly."""
