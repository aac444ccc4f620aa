"""Rows of cells in TSV, CSV and XLSX files. A cell is always text, never a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from docweft.errors import InputError
from docweft.formats.content import Content

Cell = str | int | float | None

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


class Row(NamedTuple):
    line: int
    cells: list[str]


def write_delimited(rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> str:
    """Text that looks like a formula gets an apostrophe, which `read_delimited` takes off again."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def read_delimited(content: Content) -> list[Row]:
    """The rows, split at whichever of tab, semicolon and comma divides most of them."""
    text = re.sub(r"\Asep=.(?=[\r\n])", "", content.text)
    lines = text.splitlines()[:200]
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    delimiter = max(
        "\t;,", key=lambda mark: sum(mark in line for line in unquoted) * (1 + 2 * (mark == "\t"))
    )
    try:
        return _split(content.name, text, delimiter, csv.QUOTE_MINIMAL)
    except InputError:
        if delimiter != "\t":
            raise
        # In a typed TSV file, quotation marks are part of the text.
        return _split(content.name, text, delimiter, csv.QUOTE_NONE)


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


def write_workbook(rows: Iterable[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook

    from docweft.formats.tree import NOT_IN_XML

    book = Workbook()
    for row in rows:
        book.active.append([NOT_IN_XML.sub(" ", cell) if isinstance(cell, str) else cell for cell in row])
    for column in book.active.columns:
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"
        width = max(len(str(cell.value or "")) for cell in column)
        book.active.column_dimensions[column[0].column_letter].width = min(width + 2, 60)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def read_workbook(data: bytes, name: str) -> list[list[Row]]:
    """The rows of each visible sheet."""
    from openpyxl import load_workbook

    from docweft.formats.archive import Archive

    Archive(data, name)  # refuses what is no zip file, or unpacks past the limits
    sheets = []
    try:
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                rows = enumerate(sheet.iter_rows(values_only=True), start=1)
                sheets.append([Row(n, ["" if c is None else str(c) for c in cells]) for n, cells in rows])
    except Exception as error:  # openpyxl has no error type of its own for a damaged workbook
        raise InputError(f"{name} is not a readable XLSX workbook ({error})") from error
    return sheets
