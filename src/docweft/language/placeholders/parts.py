"""What the parsers find."""

from typing import Literal, NamedTuple

from docweft.document import Span

PlaceholderKind = Literal[
    "variable",  # what the program fills in
    "escape",  # %% or '', which stands for one character
    "choice",  # the syntax around the branches of a plural or a select
    "count",  # the # in a plural's branch
    "broken",  # where the program's own parser would fail
    "tag",  # HTML, BBCode, Markdown's and Sphinx's marks
    "usage",  # the <file> of a usage line, which translators may translate
    "protected",  # matches a pattern of the user's
    "code", "url", "email", "path", "entity", "identifier", "emoji",
]  # fmt: skip


class Placeholder(NamedTuple):
    span: Span
    kind: PlaceholderKind
    name: str = ""
    """An argument's name or position, a tag's element, the character that is escaped, or what is broken."""
    type: str = ""
    """What else must be the same in a translation: an argument's type, a tag's attributes."""
    role: Literal["", "open", "next", "close"] = ""
    """For tags around words, and the syntax around branches."""
    branch: str = ""
    """The selector of the branch that a choice opens."""
    syntax: str = ""
    """The parser that found it."""
    is_unnamed: bool = False
    """An argument such as %s or {}, which gets its value by its place among the others."""


def broken(span: tuple[int, int], reason: str) -> Placeholder:
    return Placeholder(Span(*span), "broken", reason)
