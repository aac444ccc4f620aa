"""How widely the beam decoder searches."""

from dataclasses import dataclass

from docweft.errors import InputError


@dataclass(frozen=True)
class BeamSettings:
    width: int = 100
    """The hypotheses kept for each number of covered words."""
    threshold: float = 1e-5
    """Hypotheses less probable than this, beside the best of their stack, are dropped."""
    slack: float = 4.0
    """An option is not tried if it would have to gain more log-probability than this from its context."""

    def __post_init__(self) -> None:
        if self.width < 1 or not 0 <= self.threshold < 1:
            raise InputError("the beam needs a width of 1 or more, and a threshold from 0 up to 1")
