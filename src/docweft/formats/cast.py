"""A cast: who is who in a document, and how they address each other."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from docweft.errors import InputError
from docweft.formats import spreadsheet
from docweft.formats.content import read_bytes
from docweft.formats.spreadsheet import Row, Sheet, is_no_value

logger = logging.getLogger(__name__)

Formality = Literal["formal", "informal"]
EVERYONE = "*"

_COLUMNS = ("name", "gender", "informal", "formal")
_ALIASES = {
    **dict.fromkeys(("names", "character", "speaker", "person", "nom", "nombre", "personnage"), "name"),
    **dict.fromkeys(("sex", "genre", "sexe", "geschlecht", "género", "sexo"), "gender"),
}
_GENDERS: dict[str, Literal["m", "f", "x"] | None] = {
    **dict.fromkeys(("f", "female", "feminine", "woman", "she", "she/her"), "f"),
    **dict.fromkeys(("m", "male", "masculine", "man", "he", "he/him"), "m"),
    **dict.fromkeys(("x", "nonbinary", "non-binary", "they", "they/them"), "x"),
    **dict.fromkeys(("", "unknown"), None),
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
    sheets, _ = spreadsheet.read_sheets(data, name)
    sheets = [
        Sheet(title, [row for row in rows if not re.match(r"#(?!N/A).", row.cells[0])])
        for title, rows in sheets
    ]
    sheet = _chosen([sheet for sheet in sheets if sheet.rows], name)
    where = f"{name}, sheet “{sheet.title}”" if sheet.title else name
    header = _header(sheet.rows)
    rows = [row for row in sheet.rows if not header or (row.line > header.line and row.cells != header.cells)]
    columns = _columns(header, rows, where) if header else _COLUMNS
    if not rows:
        raise InputError(f"{name} names nobody")
    members: dict[str, Member] = {}
    for line, cells in rows:
        place = f"{where}, line {line}"
        if any(cells[len(columns) :]):
            raise InputError(f"{place}: more than {len(columns)} cells; put | between names in one cell")
        member = _member(dict(zip(columns, cells, strict=False)), place)
        for alias in member.names:
            if members.setdefault(alias.casefold(), member) != member:
                raise InputError(f"{place}: {alias} is in the cast twice")
    cast = tuple(dict.fromkeys(members.values()))
    read = [column for column in columns[: max(len(row.cells) for row in rows)] if column in _COLUMNS]
    logger.info("%s: %d in the cast, from the columns %s", where, len(cast), ", ".join(read))
    return cast


def _chosen(sheets: list[Sheet], name: str) -> Sheet:
    """The one with a header, or the only one with several columns."""
    if not sheets:
        raise InputError(f"{name} names nobody")
    wide = [sheet for sheet in sheets if any(row.width > 1 for row in sheet.rows)]
    headed = [
        one for one in wide if (row := _header(one.rows)) and len(set(_titles(row)) & set(_COLUMNS)) > 1
    ]
    first, *others = headed or wide or sheets
    if others:
        raise InputError(
            f"{name}: both “{first.title}” and “{others[0].title}” may be the cast; hide the other sheets"
        )
    return first


def _titles(row: Row) -> list[str]:
    titles = [" ".join(cell.lower().split()).removesuffix(" with") for cell in row.cells]
    return [_ALIASES.get(title, title) for title in titles]


def _header(rows: list[Row]) -> Row | None:
    """Rows above it are titles and notes."""
    headers = (row for row in rows if "name" in _titles(row) and not any(map(_GENDERS.get, _titles(row))))
    return max(headers, key=lambda row: len(set(_titles(row)) & set(_COLUMNS)), default=None)


def _columns(header: Row, rows: list[Row], where: str) -> Sequence[str]:
    titles, place = _titles(header), f"{where}, line {header.line}"
    if twice := [column for column in _COLUMNS if titles.count(column) > 1]:
        raise InputError(f"{place}: two columns hold the {twice[0]}; give one of them another title")
    if not set(titles) & set(_COLUMNS[1:]):
        raise InputError(f"{place}: the header has none of the columns gender, informal and formal")
    names = {name.casefold() for row in rows for name in _names(row.cell(titles.index("name")))} | {EVERYONE}
    for at, title in enumerate(titles):
        cells = [row.cell(at).casefold() for row in rows if row.cell(at)]
        if cells and title not in _COLUMNS:
            is_gender = "gender" not in titles and all(map(_GENDERS.get, cells))
            is_address = not {"formal", "informal"} <= set(titles) and all(
                set(_names(c)) <= names for c in cells
            )
            if is_gender or (
                is_address and cells != [row.cell(titles.index("name")).casefold() for row in rows]
            ):
                wanted = "gender" if is_gender else "formal or informal"
                raise InputError(f"{place}: cannot tell what “{header.cells[at]}” is; title it {wanted}")
    return titles


def _member(cells: dict[str, str], place: str) -> Member:
    names, informal, formal = (_names(cells.get(column, "")) for column in ("name", "informal", "formal"))
    gender = "" if is_no_value(cells.get("gender", "")) else cells["gender"].lower()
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
    names = re.split(r"[|;,\r\n]", cell)
    return tuple(" ".join(name.split()) for name in names if not is_no_value(name.strip()))
