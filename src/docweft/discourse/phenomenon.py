"""What a phenomenon supplies: faults, proposals, search features and measures."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, ClassVar, Literal

from docweft.discourse.brief import Brief
from docweft.document import Edit, Span
from docweft.engines.protocol import Suggestion
from docweft.language.pairs import Pair
from docweft.search.problem import Feature

Kind = Literal[
    "term", "agreement", "pronoun", "formality", "connective", "tense", "omission", "placeholder",
    "typography", "length",
]  # fmt: skip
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
    rule: str = field(default="", kw_only=True)
    """The name by which users switch this check off, or give it another severity."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """One way to fill a slot.

    An engine that takes suggestions gets `suggestion`. For the others, `changes` make the translation; if
    they are not `sure` to be grammatical, the engine may write the sentence anew around the suggestion.
    """

    changes: tuple[Change, ...] = ()
    suggestion: Suggestion | None = None
    sure: bool = True
    scores: Mapping[str, float] = field(default_factory=dict)
    """The phenomenon's evidence for it, by feature name."""
    counted_as: tuple[Hashable, Hashable] | None = None
    """What it translates and how, for a feature that counts such pairs."""
    least_gain: float = -inf
    """The engine vetoes it unless it raises the log-probability of its sentence by this much."""

    @property
    def required(self) -> bool:
        return self.suggestion is not None and self.suggestion.strength != "prefer"


@dataclass(frozen=True, slots=True)
class Slot:
    """A place where the search has a choice. The first proposal is what the draft says."""

    owner: str
    """The phenomenon's name."""
    sentence: int
    span: Span | None
    """In the draft; None if the draft has nothing there."""
    proposals: tuple[Proposal, ...]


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
    weights: ClassVar[Mapping[str, float]] = {}
    """The default weight of each of its features."""
    steers_scoring_engines: ClassVar[bool] = True
    """False if it was measured not to help neural models; weights that name its features switch it on."""
    reads_context: ClassVar[bool] = False
    """Whether the engine scores its proposals after the previous sentence."""
    outranks_phrases: ClassVar[bool] = False
    """Whether its features alone may overrule a phrase-based engine, which cannot score a rewording."""

    def __init__(self, brief: Brief) -> None:
        self.brief = brief
        self.collected: Any = None
        """What `collect` has gathered. It holds no sentence, since it is sent to workers."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.brief,), {"collected": self.collected}

    def unchecked(self) -> str | None:
        """What cannot be checked for the brief's languages, in a sentence for the user."""
        return None

    def collect(self, bitext: Bitext) -> None:
        """See one of several parts that must agree with each other, before any of them is finished."""

    def faults(self, bitext: Bitext) -> Iterable[Fault]:
        return ()

    def doubts(self, bitext: Bitext) -> Iterable[int]:
        """Sentences whose other translations `slots` would like to see."""
        return ()

    def slots(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterable[Slot]:
        """The choices that the search should make, for an engine that can weigh or take suggestions."""
        return ()

    def features(self, slots: Sequence[Slot]) -> Iterable[Feature]:
        """Features that span slots. Options are numbered through all phenomena's slots, in order."""
        return ()

    def measures(self) -> Iterable[Measure]:
        return ()
