"""What is scored: systems, references and source, all cut into the same segments and documents."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

Lines = Sequence[str]
Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Like `map`, but it may send the parts of a corpus to other processes."""


@dataclass(frozen=True)
class Corpus:
    systems: dict[str, list[Lines]]
    """Each system's runs. The first system is the baseline."""
    references: list[Lines]
    source: Lines | None
    document_ids: list[str]
    starts: list[int]
    """Each document's first segment."""
    source_language: str | None = None
    target_language: str | None = None
    locales: tuple[str | None, str | None] = field(default=(None, None), repr=False)
    """The two languages with their scripts and regions."""

    @property
    def segments(self) -> int:
        return len(next(iter(self.systems.values()))[0])

    @property
    def documents(self) -> list[slice]:
        return [slice(start, end) for start, end in pairwise([*self.starts, self.segments])]
