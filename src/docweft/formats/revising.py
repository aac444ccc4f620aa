"""What a reviser asks of a file: new wordings with their markup, states, notes and missing paragraphs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from docweft.document import Edit, Span, Text

State = Literal["draft", "translated", "confirmed"]

_FIRST_STAND_IN = 0x10F000
"""A character for private use, which no format escapes."""


class Room(NamedTuple):
    """Where a missing paragraph goes, and what is written around its words."""

    offset: int
    before: str
    after: str = ""
    setting: str = ""


class Revised(NamedTuple):
    """One segment as its reviser left it."""

    text: Text | None = None
    """None if the wording stays. A code that is `lent` by another file has a negative id."""
    edits: Sequence[Edit] = ()
    """They make `text` without touching markup. Without them, the segment is written anew."""
    state: State | None = None
    """Of its whole unit."""
    note: str = ""
    added: Sequence[tuple[Room, Text]] = ()
    """The paragraphs that were missing beside it."""


def with_stand_ins(text: Text) -> tuple[Text, dict[int, str]]:
    """The text with a character in place of each lent code, and the table that turns those into markup."""
    table: dict[int, str] = {}
    plain, codes, position = "", [], 0
    for code in text.codes:
        plain += text.plain[position : code.span.start]
        position = max(position, code.span.start)
        if code.id >= 0:
            codes.append(replace(code, span=code.span.shifted(len(plain) - position)))
            continue
        table[_FIRST_STAND_IN + len(table)] = str(code.markup)
        plain += chr(_FIRST_STAND_IN + len(table) - 1)
        position = max(position, code.span.end)
    return Text(plain + text.plain[position:], tuple(codes)), table


def line_around(text: str, offset: int) -> Span:
    """Without its end."""
    end = text.find("\n", offset)
    end = len(text) if end < 0 else end - text.endswith("\r", 0, end)
    return Span(text.rfind("\n", 0, offset) + 1, end)
