"""What can be chosen when weights are tuned."""

from dataclasses import dataclass
from typing import Literal, get_args, get_type_hints

from docweft.errors import InputError

_LOWEST = {
    "rounds": 1,
    "seed": 0,
    "steps": 1,
    "sample_start": 0,
    "sample_interval": 1,
    "detours": 0,
    "n_best": 2,
}


@dataclass(frozen=True, kw_only=True)
class TuningSettings:
    optimiser: Literal["mert", "pro", "pro+mert", "mira"] = "mert"
    """`pro+mert` starts MERT from PRO's weights; `mira` suits many features."""
    plain: bool = False
    """Optimise as the paper does: without a trusted region, from round to round, and keep the last one."""
    metric: Literal["bleu", "chrf"] = "bleu"
    """What to raise."""
    rounds: int = 25
    """The most times that the tuning set is translated. Tuning also ends when no weight moves by 1e-5."""
    seed: int = 0
    """The same seed gives the same weights."""
    restart: Literal["draft", "random", "warm"] = "draft"
    """Where each round's search begins: at the engine's draft, at random, or where the last round ended."""
    steps: int = 20_000
    """Hill-climbing steps for each document in each round."""
    sample_start: int = 10_000
    """The step at which the k-list begins."""
    sample_interval: int = 100
    """Steps between the k-list's entries."""
    unique: bool = False
    """Fill the k-list with different translations only, reaching back before `sample_start` for them."""
    whole_documents: bool = False
    """For phrase-based engines, list whole documents as the paper does, not each sentence's alternatives."""
    detours: int = 10
    """Further entries for a list of whole documents, from short searches under other weights."""
    n_best: int = 25
    """How many of the beam decoder's translations join each sentence's alternatives."""

    @property
    def k_list_size(self) -> int:
        return (self.steps - self.sample_start) // self.sample_interval + 1

    def __post_init__(self) -> None:
        for name, kind in get_type_hints(TuningSettings).items():
            option, value = f"--{name.replace('_', '-')}", getattr(self, name)
            if get_args(kind) and value not in get_args(kind):
                raise InputError(f"{option} must be one of {', '.join(get_args(kind))}")
            if name in _LOWEST and value < _LOWEST[name]:
                raise InputError(f"{option} must be {_LOWEST[name]} or more")
        if self.sample_start > self.steps:
            raise InputError("--sample-start must not be greater than --steps")
