"""Rows of cells in TSV, CSV and XLSX files. A cell is always text, never a formula."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from docweft.errors import InputError
from docweft.formats.content import Content
from docweft.formats.controls import visible, without_controls

Cell = str | int | float | None

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NAMED_DELIMITER = re.compile(r"\Asep=([^\r\n\"])(?=[\r\n])")
_NO_VALUE = re.compile(
    r"(?i:#(n/?[av]|[\w/]+[!?])|n/a|n\.a\.|t\.?b\.?[acd]\.?|x{3,})|TODO|NULL|NaN|None|<NA>|[-–—?.…_/ ]*"
)
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]|\x1b\\[[0-9;]*m")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))


class Sheet(NamedTuple):
    title: str
    """Empty for a text file."""
    rows: list[Row]


def read_sheets(data: bytes, name: str) -> tuple[list[Sheet], Content | None]:
    """A workbook's visible sheets; or a text file's one, and its text. Without blank rows and comments."""
    suffix = PurePath(name).suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{name}: save the table as XLSX, CSV or TSV")
    content = None if suffix in (".xlsx", ".xlsm") else Content(data, name)
    sheets = [Sheet("", read_delimited(content))] if content else read_workbook(data, name)
    return [Sheet(title, list(_tidied(rows))) for title, rows in sheets], content


def _tidied(rows: list[Row]) -> Iterator[Row]:
    for line, given in rows:
        cells = [
            unicodedata.normalize("NFC", without_controls(_INVISIBLE.sub("", cell))).strip() for cell in given
        ]
        # A lone # titles a column of numbers.
        if any(cells) and not re.match(r"#\s", cells[0]) and cells != ["#"]:
            yield Row(line, cells)


def is_no_value(cell: str) -> bool:
    """Whether it is empty, or what people and spreadsheets write instead: TBD, n/a, #REF!, a dash."""
    return bool(_NO_VALUE.fullmatch(cell))


def write_delimited(rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> str:
    """Text that looks like a formula gets an apostrophe, which `read_delimited` takes off again."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return visible(out.getvalue())


def delimiter_of(content: Content) -> str:
    """That of a `sep=` line, or whichever of tab, semicolon and comma divides most rows."""
    if named := _NAMED_DELIMITER.match(content.text):
        return named[1]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in content.text[:200_000].splitlines()[:200]]
    return max("\t;,", key=lambda mark: sum(mark in line for line in unquoted) * (1 + 2 * (mark == "\t")))


def read_delimited(content: Content) -> list[Row]:
    text, delimiter = _NAMED_DELIMITER.sub("", content.text), delimiter_of(content)
    try:
        rows = _split(content.name, text, delimiter, csv.QUOTE_MINIMAL)
        for row in rows:
            if _swallows_rows(row, delimiter):
                raise InputError(
                    f"{content.name}, line {row.line}: a quotation mark here joins this row to the next; "
                    "remove it, or quote the cell and double the mark"
                )
    except InputError:
        if delimiter != "\t":
            raise
        # In a typed TSV file, quotation marks are part of the text.
        return _split(content.name, text, delimiter, csv.QUOTE_NONE)
    return rows


def _swallows_rows(row: Row, delimiter: str) -> bool:
    """Whether the lines of a row with a quoted line break would each be a row of one width."""
    if not any(delimiter in cell and re.search("[\r\n]", cell) for cell in row.cells):
        return False
    lines = filter(None, delimiter.join(row.cells).splitlines())
    return delimiter == "\t" or len({line.count(delimiter) for line in lines}) == 1


def _split(name: str, text: str, delimiter: str, quoting: int) -> list[Row]:
    stream = io.StringIO(text, newline="")
    reader = csv.reader(stream, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: cannot split the row into cells ({error})") from error
    return rows


def append_rows(sheet: Any, rows: Iterable[Sequence[Cell]]) -> None:
    """Right below the last row of an openpyxl sheet that holds anything."""
    from docweft.formats.tree import NOT_IN_XML

    last = max((row[0].row for row in sheet.iter_rows() if any(c.value is not None for c in row)), default=0)
    for number, row in enumerate(rows, last + 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, NOT_IN_XML.sub(" ", value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"


def write_workbook(rows: Iterable[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    append_rows(book.active, rows)
    for column in book.active.columns:
        width = max(len(str(cell.value or "")) for cell in column)
        book.active.column_dimensions[column[0].column_letter].width = min(width + 2, 60)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def read_workbook(data: bytes, name: str) -> list[Sheet]:
    """The visible sheets."""
    from openpyxl import load_workbook

    from docweft.formats.archive import Archive

    Archive(data, name)  # refuses what is no zip file, or unpacks past the limits
    sheets = []
    try:
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                rows = enumerate(sheet.iter_rows(values_only=True), start=1)
                texts = [Row(n, ["" if c is None else str(c) for c in cells]) for n, cells in rows]
                sheets.append(Sheet(sheet.title, texts))
    except Exception as error:  # openpyxl has no error type of its own for a damaged workbook
        raise InputError(f"{name} is not a readable XLSX workbook ({error})") from error
    return sheets
