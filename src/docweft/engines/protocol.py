"""What every engine offers, and what can be asked of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, Protocol

from docweft.document import Span
from docweft.formats.cast import Formality


class Ability(Enum):
    """What an engine can do besides translating. It is never asked for anything else."""

    SCORE = auto()
    """Give the log-probability of any translation."""
    N_BEST = auto()
    PREFIX = auto()
    """Go on from a given start of the translation."""
    CONTEXT = auto()
    """Read all of a request's `context`, and follow its notes."""
    NEIGHBOURS = auto()
    """Read the context's `before` and `after`, but follow no notes."""
    HINTS = auto()
    """Make what use it can of the context's `terms` and `formality`. The pipeline still sees to both."""
    SUGGESTIONS = auto()
    """Honour suggestions by itself. For other engines the pipeline turns them into edits."""
    FACTORS = auto()
    """Read labels on source words."""
    PHRASES = auto()
    """Supply phrase-sized options to the document search."""


@dataclass(frozen=True, slots=True)
class Choice:
    """One way to render a span: a surface form, or a lemma that is inflected to fit its place."""

    text: str
    probability: float = 1.0
    is_lemma: bool = False
    features: tuple[tuple[str, str], ...] = ()
    """Universal Dependencies features that the inflected lemma must have, such as ("Number", "Plur")."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    """How a span of the source sentence should, or should not, be rendered."""

    span: Span
    choices: tuple[Choice, ...]
    strength: Literal["require", "prefer", "forbid"] = "require"


@dataclass(frozen=True, slots=True)
class Context:
    """What bears on a sentence, and is not to be translated with it."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """Terms, people, the form of address, and what the file says of the unit, in English sentences."""
    terms: tuple[tuple[str, str], ...] = ()
    """The glossary's terms in this sentence, each with its preferred rendering."""
    formality: Formality | None = None
    style: str = ""
    """The user's style guide."""
    precedents: tuple[str, ...] = ()
    """How earlier passages rendered its terms and spoke of its people. A journalled reply outlives these."""


@dataclass(frozen=True, slots=True)
class Request:
    """One sentence to translate or score."""

    text: str
    suggestions: tuple[Suggestion, ...] = ()
    prefix: str = ""
    context: Context = Context()
    masks: tuple[Span, ...] = field(default=(), compare=False)
    """Where the text has stand-ins for code, such as `X1`, which must be copied."""


@dataclass(frozen=True, slots=True)
class Score:
    """An engine's opinion of a translation."""

    log_probability: float
    length: int
    """In the engine's own tokens."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """One translation of a sentence."""

    text: str
    complete: bool = True
    """False if the engine was cut off, or could not read or write part of it."""
    score: Score | None = None
    """What `score` would say of it, where the engine knows that already."""


class Engine(Protocol):
    """Translates sentences of one language pair. The same requests always get the same replies."""

    name: str
    fingerprint: str
    """Changes whenever the replies might: with the model's files, or a setting."""
    abilities: frozenset[Ability]

    def can_copy(self, text: str) -> bool:
        """Whether the engine can both read and write every character of `text`."""
        ...

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        """For each request, one to `n_best` candidates, the best first."""
        ...


class ScoringEngine(Engine, Protocol):
    """An engine with `Ability.SCORE`."""

    def score(self, requests: Sequence[Request], translations: Sequence[str]) -> list[Score]: ...
