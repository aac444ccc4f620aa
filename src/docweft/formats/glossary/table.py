"""Glossaries laid out as rows and columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.glossary.columns import Columns, NoGlossaryError, chosen_locale, columns_of, headed
from docweft.formats.glossary.entry import GlossaryEntry
from docweft.formats.glossary.headers import folded, title_of
from docweft.formats.glossary.values import Status, answer_of, status_of
from docweft.formats.spreadsheet import Cell, Row, Sheet, is_no_value
from docweft.formats.tags import primary

_FORBIDDEN = re.compile(r"!\s*[^\s!]")


@dataclass
class Table:
    sheet: str
    columns: Columns
    terms: set[str] = field(default_factory=set)
    """Also those without a translation."""
    entries: list[GlossaryEntry] = field(default_factory=list)
    unused: list[int] = field(default_factory=list)
    """The lines that give no entry."""


def read_table(sheet: Sheet, name: str, languages: LanguagePair, *, has_commas: bool = False) -> Table:
    place = f"{name}, sheet “{sheet.title}”" if sheet.title else name
    if not (wide := [row for row in sheet.rows if row.width > 1]):
        cause = (
            "only one column" if sheet.title else "no tab, semicolon or comma between term and translation"
        )
        raise NoGlossaryError(f"{place}, line {sheet.rows[0].line}: {cause}")
    columns = columns_of(wide, place, languages)
    table, header = Table(sheet.title, columns), columns.header or Row(0, [])
    rows = [row for row in sheet.rows if row.line > header.line and row.cells != header.cells]
    previous, is_long = header.line, any(str(role).endswith(" language") for role in columns.roles.values())
    for row in _in_languages(rows, columns, place, languages):
        where = f"{place}, line {row.line}"
        if row.line > previous + 1 and not is_long and _is_header(row, where, languages):
            raise InputError(f"{where}: a second table starts here; give it a sheet or a file of its own")
        if has_commas and columns.header and any(row.cells[len(header.cells) :]):
            raise InputError(f"{where}: more cells than the header has; put a cell with a comma in quotes")
        terms = [term for at in columns.sources if not is_no_value(term := _one_line(row.cell(at), where))]
        entries = [entry for term in terms if (entry := _entry(term, row, columns, where))]
        table.terms.update(terms)
        table.entries += entries
        table.unused += [] if entries else [row.line]
        previous = row.line
    return table


def _is_header(row: Row, where: str, languages: LanguagePair) -> bool:
    locales = {primary(title_of(cell, languages).locale) for cell in row.cells} - {None}
    return (len(locales) > 1 and languages.source in locales) or bool(headed(row, [], where, languages))


def _in_languages(rows: list[Row], columns: Columns, place: str, languages: LanguagePair) -> list[Row]:
    """Some exports name each row's languages in columns of their own."""
    for at in columns.having("source language"):
        named = {primary(title_of(row.cell(at), languages).locale) for row in rows}
        if languages.source not in named:
            raise NoGlossaryError(f"{place}: no row from {languages.source}, only from “{rows[0].cell(at)}”")
        rows = [row for row in rows if primary(title_of(row.cell(at), languages).locale) == languages.source]
    for at in columns.having("target language"):
        locales = [title_of(row.cell(at), languages).locale for row in rows]
        chosen = chosen_locale({each: each for each in locales if each}, place, "row", languages)
        rows = [row for row, locale in zip(rows, locales, strict=True) if locale == chosen]
    return rows


def _entry(term: str, row: Row, columns: Columns, where: str) -> GlossaryEntry | None:
    renderings = _renderings(term, row, columns.targets, where)
    forbidden = [each[1:].strip() for each in renderings if _FORBIDDEN.match(each)]
    accepted = [each for each in renderings if not _FORBIDDEN.match(each)]
    accepted = [term if each[0] in "dDuU" and status_of(each) == "kept" else each for each in accepted]
    statuses = _statuses(term, row, columns, where)
    banned = [at for at in columns.having("forbidden") if answer_of(row.cell(at)) is None]
    if "undecided" in statuses and "forbidden" not in statuses:
        return None
    if "forbidden" in statuses:
        accepted, forbidden = [], forbidden + accepted
    forbidden += _renderings(term, row, banned, where)
    if "kept" in statuses:
        accepted = [term]
    return GlossaryEntry(term, tuple(accepted), tuple(forbidden)) if accepted or forbidden else None


def _statuses(term: str, row: Row, columns: Columns, where: str) -> set[Status | None]:
    statuses: set[Status | None] = set()
    for at in range(max(len(row.cells), len(columns.header.cells) if columns.header else 0)):
        cell, role = row.cell(at), columns.roles.get(at)
        if role == "approval":
            statuses.add("accepted" if answer_of(cell) else "undecided")
        elif not cell or at in columns.sources or at in columns.targets:
            continue
        elif role == "forbidden" and answer_of(cell):
            statuses.add("forbidden")
        elif role == "keep":
            if answer_of(cell) is None and status_of(cell) != "kept" and not is_no_value(cell):
                raise InputError(f"{where}: “{cell}” under do not translate is neither yes nor no")
            statuses.add("kept" if answer_of(cell) or status_of(cell) == "kept" else None)
        elif role == "status":
            statuses.add(known_status(cell, where))
        elif role in (None, "note") and folded(cell) != folded(term):
            # A note that says nothing but `obsolete` is a status; a word such as `new` may mean anything.
            status = status_of(cell)
            statuses.add(status if status != "undecided" or re.match("(?i)not|un|pending", cell) else None)
    return statuses


def known_status(cell: str, where: str) -> Status:
    if (answer := answer_of(cell)) is not None:
        return "accepted" if answer else "undecided"
    if not (status := status_of(cell) or ("undecided" if is_no_value(cell) else None)):
        raise InputError(f"{where}: unknown status “{cell}”; write approved, forbidden or pending")
    return status


def _renderings(term: str, row: Row, indices: Sequence[int], where: str) -> list[str]:
    given = (each.strip() for at in indices for each in _one_line(row.cell(at), where).split("|"))
    # A lookup formula that finds an empty cell gives 0.
    return [each for each in given if each == term or not (is_no_value(each) or each == "0")]


def _one_line(cell: str, where: str) -> str:
    if "\n" in cell or "\r" in cell:
        raise InputError(
            f"{where}: the cell that starts “{cell.splitlines()[0]}” has several lines; "
            "put | between alternatives, or look for a stray quotation mark"
        )
    return " ".join(cell.split())


def row_of(entry: GlossaryEntry) -> list[Cell]:
    return [entry.source, " | ".join([*entry.accepted, *(f"!{each}" for each in entry.forbidden)])]
