"""What a phrase-based engine is made of, however it was described."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from docweft.engines.phrase.beam.settings import BeamSettings
from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.table import PhraseTable
from docweft.engines.phrase.text import TextProcessor
from docweft.search.settings import Settings

Start = Literal["beam", "random"] | Path
"""Where the document search begins. A file holds saved states, as traces."""


@dataclass(frozen=True)
class Configuration:
    files: tuple[Path, ...]
    """The one that the user named, and all that it refers to."""
    text: TextProcessor
    table: PhraseTable
    table_limit: int | None
    table_weights: tuple[float, ...]
    """Decide which entries are within the limit. Tuning leaves them alone, so that the options stay."""
    recipes: tuple[Recipe, ...]
    weights: Mapping[str, float]
    fixed: frozenset[str] = frozenset()
    """The weights that stand for rules, and are not to be tuned."""
    beam: BeamSettings = field(default_factory=BeamSettings)
    markup: Literal["exclusive", "inclusive"] = "exclusive"
    search: Settings | None = None
    """Only Docent's configurations say how to search the document, and with which features."""
    start: Start = "beam"
    seed: int = 0
