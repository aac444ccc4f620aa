"""The plurals and selects of an ICU message, each with its branches."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from docweft.document import Span
from docweft.language.placeholders.parts import Placeholder


@dataclass
class Branch:
    head: Span
    """The syntax before its words."""
    end: int = 0
    has_count: bool = False


@dataclass
class Choice:
    name: str
    type: str
    branches: dict[str, Branch] = field(default_factory=dict)


def choices_in(placeholders: Iterable[Placeholder]) -> list[Choice]:
    """Those that are complete, inner ones first."""
    opened: list[tuple[Choice, Branch]] = []
    closed = []
    for each in placeholders:
        if each.kind == "choice" and each.syntax == "icu":
            choice = Choice(each.name, each.type)
            if each.role != "open":
                choice, last = opened.pop()
                last.end = each.span.start
            if each.role == "close":
                closed.append(choice)
            else:
                opened.append((choice, choice.branches.setdefault(each.branch, Branch(each.span))))
        elif each.kind in ("count", "variable"):
            for choice, branch in opened[-10:]:
                branch.has_count |= each.kind == "count" or each.name == choice.name
    return closed
