"""A resource file as a tree of named members that know where they lie."""

import re
from dataclasses import dataclass, field

from docweft.document import Span
from docweft.formats import limits
from docweft.formats.content import Content
from docweft.formats.resources.plurals import CATEGORIES
from docweft.formats.resources.values import Value

Path = tuple[str, ...]
"""The names that lead to a member. In a list, a member's name is its index."""


@dataclass(eq=False, slots=True)
class Member:
    """A key with its string, or with the members that it groups."""

    name: str
    span: Span
    """From the start of its name to the end of its value."""
    label: Span | None = None
    """Where its name is written."""
    value: Value | None = None
    members: list["Member"] = field(default_factory=list)
    is_list: bool = False
    is_plural: bool = False
    """Whether the format itself says that its members are plural forms."""
    is_kept: bool = False
    """Whether the file says that it is not to be translated."""
    has_commas: bool = False
    """Whether commas divide it from its neighbours."""
    comment: str | None = None
    max_length: int | None = None


@dataclass(eq=False, slots=True)
class Message:
    """What a program asks for by one key: a string, whose category is "", or its plural forms."""

    path: Path
    forms: dict[str, Member]
    parent: Member
    comment: str | None = None
    is_suffixed: bool = False
    """Whether its forms are named `key_one` and `key_other`, as in i18next, and not grouped under `key`."""

    @property
    def is_plural(self) -> bool:
        return "" not in self.forms

    @property
    def is_ordinal(self) -> bool:
        return self.is_suffixed and self.path[-1].endswith("_ordinal")

    def path_of(self, category: str) -> Path:
        if not category:
            return self.path
        return suffixed(self.path, category) if self.is_suffixed else (*self.path, category)


def suffixed(path: Path, category: str) -> Path:
    return (*path[:-1], f"{path[-1]}_{category}")


def plurals_in(group: Member, path: Path, text: str) -> list[Message]:
    """Names such as `step_one` and `step_two` are plural forms only beside an `other`, and with a count."""
    found: dict[str, dict[str, Member]] = {}
    for member in group.members:
        stem, _, category = member.name.rpartition("_")
        if category in CATEGORIES and member.value and member.label and not member.is_kept:
            found.setdefault(stem, {})[category] = member
    if "" in found and (len(found[""]) < len(group.members) or not path):
        del found[""]
    return [
        Message((*path, stem) if stem else path, forms, group, None if stem else group.comment, bool(stem))
        for stem, forms in found.items()
        if "other" in forms
        and (
            group.is_plural
            or forms.keys() - {"zero"} == {"one", "other"}
            or any(re.search(r"[{%]\W{0,2}count\b", form.span.of(text)) for form in forms.values())
        )
    ]


def check_depth(content: Content, depth: int, offset: int) -> None:
    if depth > limits.NESTING:
        raise content.error(offset, f"keys are nested deeper than the limit of {limits.NESTING}")


def comment_above(content: Content, offset: int, signs: str) -> str | None:
    """The lines just above this offset that begin with one of the `signs`."""
    lines = content.text[max(offset - 2000, 0) : offset].split(content.newline[-1])
    if lines.pop().strip():
        return None
    found = []
    while lines and (line := lines.pop().strip()) and line[0] in signs:
        found.append(line.lstrip(signs).strip())
    return " ".join(reversed(found)).strip() or None


def flat_root(members: list[Member], end: int) -> Member:
    """The root of a file that is only a run of members. With none, it lies at the file's `end`."""
    span = Span(members[0].span.start, members[-1].span.end) if members else Span(end, end)
    return Member("", span, members=members)
