"""What a phenomenon supplies: faults, proposals, search features and measures."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from docweft.discourse.brief import Brief
from docweft.document import Edit, Span
from docweft.engines.protocol import Suggestion
from docweft.language.pairs import Pair
from docweft.search.problem import Feature

Kind = Literal["term", "agreement", "pronoun", "formality", "connective", "tense", "omission", "placeholder"]
Severity = Literal["error", "warning", "note"]

Bitext = Sequence[Pair]
"""One document's sentences with their translations. `sentence` fields below index into it."""


@dataclass(frozen=True, slots=True)
class Change:
    """An edit to one sentence's translation."""

    sentence: int
    edit: Edit


@dataclass(frozen=True, slots=True)
class Evidence:
    """A place that bears on a fault, such as another occurrence of the term."""

    sentence: int
    source_span: Span | None
    target_span: Span | None
    label: str


@dataclass(frozen=True, slots=True)
class Fault:
    """Something wrong or doubtful in a translation. `span` is the place to change."""

    kind: Kind
    severity: Severity
    message: str
    sentence: int
    span: Span
    source_span: Span | None = None
    evidence: tuple[Evidence, ...] = ()
    changes: tuple[Change, ...] = ()
    """The proposed mending: applied whole or not at all."""
    sure: bool = False
    """Whether the changes are safe to apply without asking anyone."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """Another translation of a sentence that the search should be able to choose.

    An engine that takes suggestions gets `suggestion`. For the others, `edits` make the candidate, and an
    engine that takes a prefix may finish the sentence from the end of the edit that covers `anchor`.
    """

    sentence: int
    edits: tuple[Edit, ...] = ()
    suggestion: Suggestion | None = None
    anchor: Span | None = None


@dataclass(frozen=True, slots=True)
class Measure:
    """A document metric: statistics that add up over documents, and a formula on their sum."""

    name: str
    statistics: Callable[[Bitext, Bitext | None], Sequence[float]]
    """From one document and its reference."""
    formula: Callable[[Sequence[float]], float]
    higher_is_better: bool
    needs_reference: bool = False


class Phenomenon:
    """Override what applies. One instance serves one run."""

    name: ClassVar[str]

    def __init__(self, brief: Brief) -> None:
        self.brief = brief

    def unchecked(self) -> str | None:
        """What cannot be checked for the brief's languages, in a sentence for the user."""
        return None

    def faults(self, bitext: Bitext) -> Iterable[Fault]:
        return ()

    def proposals(self, bitext: Bitext) -> Iterable[Proposal]:
        """Alternatives to a draft, for the search to weigh."""
        return ()

    def features(self, candidates: Sequence[Sequence[Pair]]) -> Iterable[Feature]:
        """Features over each sentence's candidates, the draft first; options are numbered in that order."""
        return ()

    def measures(self) -> Iterable[Measure]:
        return ()
