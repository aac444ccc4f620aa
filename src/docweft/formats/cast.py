"""A cast: who is who in a document, and how they address each other."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from docweft.errors import InputError
from docweft.formats import spreadsheet
from docweft.formats.content import Content, read_bytes
from docweft.formats.spreadsheet import Row

Formality = Literal["formal", "informal"]
EVERYONE = "*"

_COLUMNS = ("name", "gender", "informal", "formal")
_GENDERS: dict[str, Literal["m", "f", "x"] | None] = {
    **dict.fromkeys(("f", "female", "feminine", "woman", "she", "she/her"), "f"),
    **dict.fromkeys(("m", "male", "masculine", "man", "he", "he/him"), "m"),
    **dict.fromkeys(("x", "nonbinary", "non-binary", "they", "they/them"), "x"),
    **dict.fromkeys(("", "-", "?", "unknown"), None),
}


@dataclass(frozen=True, slots=True)
class Member:
    names: tuple[str, ...]
    """What the source calls them. `I` is the writer or unnamed speaker, and `you` the reader."""
    gender: Literal["m", "f", "x"] | None = None
    """With `x`, nothing is made masculine or feminine for them, whatever the text suggests."""
    informal_with: tuple[str, ...] = ()
    formal_with: tuple[str, ...] = ()
    """Names, or `*` for everyone else."""


def read_cast(path: Path | str) -> tuple[Member, ...]:
    return parse_cast(read_bytes(path), str(path))


def parse_cast(data: bytes, name: str) -> tuple[Member, ...]:
    """TSV, CSV or XLSX with the columns name, gender, informal and formal. A header may reorder them."""
    if name.lower().endswith((".xlsx", ".xlsm")):
        rows = next(iter(spreadsheet.read_workbook(data, name)), [])
    else:
        rows = spreadsheet.read_delimited(Content(data, name))
    rows = [row for row in rows if "".join(row.cells).strip() and not row.cells[0].startswith("#")]
    columns, rows = _below_header(rows, name)
    if not rows:
        raise InputError(f"{name} names nobody")
    members: dict[str, Member] = {}
    for line, cells in rows:
        place = f"{name}, line {line}"
        if any(cell.strip() for cell in cells[len(columns) :]):
            raise InputError(f"{place}: more than {len(columns)} cells; put | between names in one cell")
        member = _member(dict(zip(columns, cells, strict=False)), place)
        for alias in member.names:
            if members.setdefault(alias.casefold(), member) != member:
                raise InputError(f"{place}: {alias} is in the cast twice")
    return tuple(dict.fromkeys(members.values()))


def _below_header(rows: list[Row], name: str) -> tuple[Sequence[str], list[Row]]:
    """The columns' titles, and the rows that hold people. Rows above a header are titles and notes."""
    for index, row in enumerate(rows):
        titles = [cell.strip().lower().removesuffix(" with") for cell in row.cells]
        if "name" in titles:
            if not set(titles) & set(_COLUMNS[1:]):
                raise InputError(f"{name}: the header has none of the columns gender, informal and formal")
            return titles, rows[index + 1 :]
    return _COLUMNS, rows


def _member(cells: dict[str, str], place: str) -> Member:
    names, informal, formal = (_names(cells.get(column, "")) for column in ("name", "informal", "formal"))
    gender = cells.get("gender", "").strip().lower()
    if not names:
        raise InputError(f"{place}: the name is missing")
    if gender not in _GENDERS:
        raise InputError(f"{place}: the gender is {gender!r}; write f, m or x, or leave it empty")
    if len(cells) == 1:
        raise InputError(f"{place}: only one cell; put a tab between the name and the gender")
    if both := {each.casefold() for each in informal} & {each.casefold() for each in formal}:
        raise InputError(f"{place}: {min(both)} is addressed both formally and informally")
    return Member(names, _GENDERS[gender], informal, formal)


def _names(cell: str) -> tuple[str, ...]:
    names = re.split(r"[|;,]", unicodedata.normalize("NFC", cell))
    return tuple(" ".join(name.split()) for name in names if name.strip())
