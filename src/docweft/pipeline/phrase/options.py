"""What users can ask of a phrase-based engine, beyond what they can ask of any engine."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class PhraseOptions:
    """Whatever is left out is as the engine's configuration has it."""

    feature: tuple[str, ...] = ()
    """A document feature to add: NAME or FILE.py:FUNCTION, perhaps with =WEIGHT."""
    tokenised: bool = False
    """Text comes and goes as tokens between spaces, one sentence a segment."""
    markup: Literal["exclusive", "inclusive"] | None = None
    """Whether marked-up translations replace the table's or compete with them."""
    beam: int | None = None
    """The beam decoder's stack size."""
    start: str | None = None
    """Where the document search begins: `beam`, `random`, or a file written with --trace."""
    schedule: Literal["annealing", "hill-climbing", "aarts-laarhoven", "local-beam"] | None = None
    """When the document search accepts a worse translation."""
    effort: float | None = None
    """How many times annealing goes through the document."""
    steps: int | None = None
    """The most steps for each document."""
    seed: int | None = None
    """Seeds the document search."""
    n_best: Path | None = None
    """Write each sentence's best translations by the beam decoder to this file, as Moses does."""
    n_best_size: int = 100
    """How many."""
    alignments: Path | None = None
    """Write each sentence's alignment of the words between spaces to this file."""
    trace: Path | None = None
    """Write each sentence's phrases and their source positions to this file."""
    snapshots: Path | None = None
    """Write the translation after 0, 256, 512, ... steps into this folder, with a table of scores."""

    @property
    def outputs(self) -> list[Path]:
        return [path for path in (self.n_best, self.alignments, self.trace, self.snapshots) if path]

    def given(self) -> list[str]:
        """The options that are set, as the command line spells them."""
        changed = (field.name for field in fields(self) if getattr(self, field.name) != field.default)
        return [f"--{name.replace('_', '-')}" for name in changed]
