"""Glossaries laid out as rows and columns."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.glossary.entry import GlossaryEntry
from docweft.formats.glossary.headers import folded, is_language, meaning
from docweft.formats.spreadsheet import Cell, Row

_ROWS_ABOVE_HEADER = 10
_KEEP = {"dnt", "do not translate", "do-not-translate", "donottranslate", "untranslatable"}
FORBIDDING = re.compile(r"forbid|deprecat|supersed|reject|prohibit|banned|avoid|not ?recommended|do not use")
_YES = {"x", "y", "yes", "true", "1", "ja", "oui", "si", "✓"}


class _Columns(NamedTuple):
    source: int
    targets: list[int]
    others: dict[str, int]


def entries_of(rows: Sequence[Row], name: str, languages: LanguagePair) -> Iterator[GlossaryEntry]:
    rows = [Row(row.line, [" ".join(cell.split()) for cell in row.cells]) for row in rows]
    rows = [row for row in rows if any(row.cells) and not re.match(r"#(\s|$)", row.cells[0])]
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    if rows and not wide:
        raise InputError(
            f"{name}, line {rows[0].line}: no tab, semicolon or comma between term and translation"
        )
    if not rows:
        return
    header_line, columns = _find_columns(wide, name, languages)
    for row in rows:
        if row.line > header_line and (entry := _entry(row.cells, columns)):
            yield entry


def _find_columns(rows: Sequence[Row], name: str, languages: LanguagePair) -> tuple[int, _Columns]:
    """The header's line and what it says; without one, the first two columns that are in use."""
    for index, row in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        meanings = [meaning(cell, languages) for cell in row.cells]
        sources, targets = (
            [i for i, each in enumerate(meanings) if each == language]
            or [i for i, each in enumerate(meanings) if each == role]
            for language, role in zip(languages, ("source", "target"), strict=True)
        )
        # Rows above a header are titles and notes; after a row as wide as itself, this is an entry.
        width = sum(map(bool, row.cells))
        is_first = all(
            sum(map(bool, above.cells)) < width or above.cells[0].endswith(":") for above in rows[:index]
        )
        if sources and targets and (is_first or rows[index - 1].line < row.line - 1):
            others = {each: i for i, each in enumerate(meanings) if each and not is_language(each)}
            return row.line, _Columns(sources[0], targets, others)
        named = {each for each in meanings if is_language(each)}
        if is_first and len(named) > 1 and named & set(languages):
            lacking = next(language for language in languages if language not in named)
            present = ", ".join(sorted(map(str, named)))
            raise InputError(f"{name}, line {row.line}: no column for {lacking}, only for {present}")
    used = sorted({i for row in rows for i, cell in enumerate(row.cells) if cell})
    if all(row.cells[used[0]].isdigit() for row in rows[1:]) and len(used) > 2 and len(rows) > 2:
        used = used[1:]
    if len(rows) > 2 and all("".join(row.cells[used[1] :][:1]).isdigit() for row in rows[1:]):
        raise InputError(f"{name}, line {rows[1].line}: the second column holds numbers, not translations")
    return 0, _Columns(used[0], [used[1]], {})


def _entry(cells: list[str], columns: _Columns) -> GlossaryEntry | None:
    def cell(index: int | None) -> str:
        return cells[index] if index is not None and index < len(cells) else ""

    source = cell(columns.source)
    status, flag = (folded(cell(columns.others.get(role))) for role in ("status", "forbidden"))
    renderings = [each for index in columns.targets for each in _alternatives(cell(index))]
    forbidden = [each[1:].strip() for each in renderings if re.match(r"!\s*[^\s!]", each)]
    accepted = [
        source if folded(each) in _KEEP else each for each in renderings if not re.match(r"!\s*[^\s!]", each)
    ]
    if flag in _YES or FORBIDDING.search(status):
        accepted, forbidden = [], forbidden + accepted
    elif flag not in ("no", "false", "0"):
        forbidden += _alternatives(cell(columns.others.get("forbidden")))
    if status in _KEEP or folded(cell(columns.others.get("keep"))) in _YES:
        accepted = [source]
    return (
        GlossaryEntry(source, tuple(accepted), tuple(forbidden))
        if source and (accepted or forbidden)
        else None
    )


def _alternatives(cell: str) -> list[str]:
    return [each.strip() for each in cell.split("|") if each.strip()]


def row_of(entry: GlossaryEntry) -> list[Cell]:
    return [entry.source, " | ".join([*entry.accepted, *(f"!{each}" for each in entry.forbidden)])]
