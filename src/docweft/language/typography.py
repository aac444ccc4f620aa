"""Finds a text's quotation marks, apostrophes and spaced punctuation, and writes them in one style."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import regex

from docweft.document import Edit, Span
from docweft.formats.tags import region_of
from docweft.language.locales import locale_table

NO_BREAK_SPACES = "\u00a0\u202f"
APOSTROPHE = regex.compile(r"(\p{L})(['’])(?=(\p{L}+))")
_SPACES = f" {NO_BREAK_SPACES}\u2009"
_SINGLE = "'‘’‚‹›"
_OPENING, _CLOSING = "«„「『‚‹‘“", "」』”’"
"""What a mark is where the text around it does not tell."""
_MARK = regex.compile(r"""["“”„«»「」『』‹›‚]|(?<![\p{L}\p{N}])['‘’]|['‘’](?![\p{L}\p{N}])""")
_CAN_OPEN = regex.compile(r"(?<=^|[\s(\[{—–/¿¡'’\"“„«‘-]|\ufffc(?=.\w)).(?=[^\s,;:!?)\]]|\.\.)(?!\.(?!\S))")
_CAN_CLOSE = regex.compile(
    r"(?<=[^\s(\[])(?!(?<=\p{L}['’])«).(?=$|[\s\p{P}\p{Han}\p{Hira}\p{Kana}\p{Hang}]|(?<=[\w.!?].)\ufffc)"
)
_HIGH_MARK = regex.compile(
    rf"(?<=[\p{{L}}\p{{N}}»”)\]%\ufffc])(?P<space>[{_SPACES}]?)(?P<mark>[;:!?])"
    r"""(?=[!?]*+(?:$|[\s»”")]|(?<=\p{L}.{1,2})\ufffc+(?:$|\s)))(?![-]?\)(?<=[;:].{1,2}))"""
)
_DEEPEST = 8


class Quotation(NamedTuple):
    """The places of its marks, each with the space inside it. One is None if it lies in another text."""

    opening: Span | None
    closing: Span | None
    depth: int

    def marks(self, text: str) -> str:
        return "".join(span.of(text).strip() for span in (self.opening, self.closing) if span)

    def is_single(self, text: str) -> bool:
        return self.marks(text)[0] in _SINGLE


@cache
def conventions(locale: str) -> Mapping[str, Any]:
    """A language's `typography.toml`, with what its region does otherwise."""
    table = locale_table(locale.partition("-")[0], "typography")
    return table | table.get("regions", {}).get(region_of(locale), {})


def quotations(text: str) -> list[Quotation]:
    """A single mark without a mate is an apostrophe, and a straight one after a figure is inches."""
    found: list[Quotation] = []
    opened: list[int] = []
    for match in _MARK.finditer(text):
        at, mark = match.start(), match[0]
        opens, closes = bool(_CAN_OPEN.match(text, at)), bool(_CAN_CLOSE.match(text, at))
        mates = [index for index in opened if (text[index] in _SINGLE) == (mark in _SINGLE)]
        if opens == closes:
            is_mate = bool(mates) and (
                mark not in _OPENING or text[mates[-1]] + mark in ("„“", "»«", "‚‘", "›‹")
            )
            opens = not is_mate and (mark in _OPENING or (mark == '"' and not closes))
        if (
            mark in "«»"
            and not mates
            and opens != (mark == "«")
            and ("»" if mark == "«" else "«") not in text[at:]
        ):
            opens = mark == "«" and "»" not in text[:at]
        is_closing = mark == "»" and bool(mates) and text[mates[-1]] == "«"
        if opens and mark != "’" and not is_closing:
            opened = [*opened[-_DEEPEST:], at]
        elif mates:
            opened = opened[: opened.index(mates[-1])]
            depth = sum(text[index] not in _SINGLE for index in opened)
            found.append(Quotation(_with_space(text, mates[-1], 1), _with_space(text, at, -1), depth))
        elif mark not in _SINGLE and not (mark in '"”' and text[at - 1 : at].isdigit()):
            found.append(Quotation(None, _with_space(text, at, -1), 0))
    lone = [index for index in opened if text[index] not in _SINGLE]
    found += (Quotation(_with_space(text, index, 1), None, depth) for depth, index in enumerate(lone))
    # One inside a pair of single marks is nested too, which shows only once that pair has closed.
    singles = [
        Span(each.opening.start, each.closing.end)
        for each in found
        if each.opening and each.closing and each.is_single(text)
    ]
    return [
        each._replace(
            depth=each.depth + sum(span.start < each.opening.start < span.end for span in singles[:100])
        )
        if each.opening
        else each
        for each in found
    ]


def _with_space(text: str, at: int, inward: int) -> Span:
    has_space = 0 <= at + inward < len(text) and text[at + inward] in _SPACES
    return Span(at - (has_space and inward < 0), at + 1 + (has_space and inward > 0))


def requoted(text: str, quotation: Quotation, marks: str, space: str) -> Iterator[Edit]:
    """`space` goes inside the marks, unless a no-break space is there already."""
    for span, mark, order in zip(quotation[:2], marks, (1, -1), strict=True):
        if isinstance(span, Span):
            own = span.of(text)[::order][1:]
            written = (mark + (own if space and own and own in NO_BREAK_SPACES else space))[::order]
            if written != span.of(text) and not (
                quotation.opening and quotation.closing and quotation.opening.end > quotation.closing.start
            ):
                yield Edit(span, written)


def high_marks(text: str) -> Iterator[regex.Match[str]]:
    """Each `mark` before which French puts a `space`: not the colon of 10:30, nor that of a smiley."""
    return _HIGH_MARK.finditer(text)
