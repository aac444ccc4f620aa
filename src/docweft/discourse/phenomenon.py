"""What a phenomenon supplies: candidates, exact faults, search features and measures."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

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
    """What an exact check finds, or a candidate once it is weighed. `span` is the place to change."""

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
    chance: float | None = field(default=None, kw_only=True)
    """That its changes are an improvement or, without any, that it is real. An exact check has none."""


class Shift(NamedTuple):
    """From one way of saying something to another. Changes in opposite directions exclude each other."""

    old: Hashable
    new: Hashable


@dataclass(frozen=True, slots=True, eq=False)
class Candidate:
    """A place that may be better otherwise. A phenomenon proposes it, and never decides on it."""

    kind: Kind
    rule: str
    message: str
    """Empty for a mere preference, which is offered to an engine's draft and never reported."""
    sentence: int
    span: Span
    source_span: Span | None = None
    evidence: tuple[Evidence, ...] = ()
    changes: tuple[Change, ...] = ()
    signs: Mapping[str, float] = field(default_factory=dict)
    """Named evidence. More always speaks for the candidate, unless the name begins with `is_`."""
    required: Severity | None = None
    """Where the glossary, the cast or markup settles that this is a fault: only the wording is in doubt."""
    suggestion: Suggestion | None = None
    """What an engine can write the sentence anew around."""
    anchor: Span | None = None
    """Candidates of one rule with the same anchor are rivals. By default it is `span`."""
    shift: Shift | None = None
    reads_context: bool = False
    """Whether the sentences before bear on its wording."""
    is_proposal: bool = False
    """Whether it is never made in a person's text, however likely it is."""
    spares_drafts: bool = False
    """Whether it is not made in an engine's draft either, since it spoils too many that were right."""
    weighed_as: str = ""
    """The name of its weights, where those of its rule were fitted on candidates of another make."""
    converse: "Candidate | None" = None
    """The opposite change in a person's sentence, which shows how far the witnesses just like a word."""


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
    """The signs and features that `tune` may weigh. A sign's weight adds to what the model gives it."""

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
        """What needs no weighing: a lost placeholder, another number."""
        return ()

    def doubts(self, bitext: Bitext) -> Iterable[int]:
        """Sentences whose other translations `candidates` would like to see."""
        return ()

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterable[Candidate]:
        return ()

    def held(self, bitext: Bitext) -> Iterable[tuple[int, Span]]:
        """Words that are there because the user asked for them. No preference may replace them."""
        return ()

    def features(self, bitext: Bitext, options: Sequence[Candidate | None]) -> Iterable[Feature]:
        """Features that span places, over the search's options. None is the option that changes nothing."""
        return ()

    def measures(self) -> Iterable[Measure]:
        return ()
