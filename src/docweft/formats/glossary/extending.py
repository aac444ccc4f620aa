"""Adds new terms to a glossary that someone has filled in, and changes nothing that it holds."""

import io
from collections.abc import Collection, Mapping, Sequence
from itertools import count

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats import spreadsheet
from docweft.formats.archive import Archive
from docweft.formats.content import Content
from docweft.formats.glossary.columns import Columns
from docweft.formats.glossary.entry import GlossaryEntry
from docweft.formats.glossary.files import is_tbx, read_tables
from docweft.formats.glossary.table import row_of
from docweft.formats.spreadsheet import Cell

Notes = Mapping[str, Sequence[Cell]]
"""Under each title, a cell for each entry."""
_LOST_ON_SAVING = ("xl/media/", "xl/charts/", "xl/vbaProject", "xl/threadedComments/", "xl/drawings/drawing")
"""The parts of a workbook that openpyxl does not write back as they were."""


def extended(
    data: bytes, name: str, languages: LanguagePair, entries: Sequence[GlossaryEntry], notes: Notes
) -> tuple[bytes, int]:
    """The glossary with those entries at its end whose terms it lacks, and their number."""
    if is_tbx(name):
        return _extended_tbx(Content(data, name), languages, entries, notes)
    tables, _ = read_tables(data, name, languages)
    if not tables or not (tables[0].columns.header or name.lower().endswith((".tsv", ".csv", ".xlsx"))):
        raise InputError(f"{name} exists, and may be no glossary; choose another output, or give --overwrite")
    entries, notes = _lacking({term for table in tables for term in table.terms}, entries, notes)
    columns = tables[0].columns
    rows = [
        _row(entry, {title: cells[at] for title, cells in notes.items()}, columns, languages)
        for at, entry in enumerate(entries)
    ]
    if tables[0].sheet:
        return _extended_workbook(data, name, tables[0].sheet, rows), len(rows)
    content = Content(data, name)
    added = spreadsheet.write_delimited(rows, spreadsheet.delimiter_of(content)).replace(
        "\n", content.newline
    )
    text = (
        content.text + content.newline * (bool(rows) and not content.text.endswith(content.newline)) + added
    )
    try:
        return content.encode(text), len(rows)
    except UnicodeEncodeError:
        return text.encode("utf-8-sig"), len(rows)


def _lacking(
    terms: Collection[str], entries: Sequence[GlossaryEntry], notes: Notes
) -> tuple[list[GlossaryEntry], Notes]:
    known = {term.casefold() for term in terms}
    new = [at for at, entry in enumerate(entries) if entry.source.casefold() not in known]
    return [entries[at] for at in new], {title: [cells[at] for at in new] for title, cells in notes.items()}


def _row(
    entry: GlossaryEntry, notes: Mapping[str, Cell], columns: Columns, languages: LanguagePair
) -> list[Cell]:
    titles = [cell.lower() for cell in columns.header.cells] if columns.header else []
    cells = {at: notes.get(title) for at, title in enumerate(titles)}
    cells |= dict.fromkeys(columns.having("source language"), languages.source_locale)
    cells |= dict.fromkeys(columns.having("target language"), languages.target_locale)
    cells |= zip((columns.sources[0], columns.targets[0]), row_of(entry), strict=True)
    return [cells.get(at) for at in range(max(cells) + 1)]


def _extended_workbook(data: bytes, name: str, title: str, rows: list[list[Cell]]) -> bytes:
    from openpyxl import load_workbook

    archive = Archive(data, name)
    has_formulas = any(b"</f>" in archive.read(one) for one in archive.members if "worksheets/" in one)
    if has_formulas or any(member.startswith(_LOST_ON_SAVING) for member in archive.members):
        raise InputError(
            f"{name} has formulas, drawings or macros, which adding rows would harm; choose another output"
        )
    if not rows:
        return data
    book, out = load_workbook(io.BytesIO(data), rich_text=True), io.BytesIO()
    spreadsheet.append_rows(book[title], rows)
    book.save(out)
    return out.getvalue()


def _extended_tbx(
    content: Content, languages: LanguagePair, entries: Sequence[GlossaryEntry], notes: Notes
) -> tuple[bytes, int]:
    from docweft.formats.glossary import tbx

    root = tbx.termbase(content)
    body = next(root.find("body"), None)
    if root.name != "martif" or not body or body.closing.start == body.closing.end:
        raise InputError(f"{content.name}: terms can be added only to TBX 2008; write them to another file")
    known = [term for each in tbx.concepts_in(root, content) for term in tbx.terms_in(each, languages.source)]
    entries, notes = _lacking(known, entries, notes)
    prefix = next(prefix for number in count(2) if (prefix := f"t{number}-") not in content.text)
    added = "".join(
        line + content.newline for line in tbx.concept_lines(entries, languages.locales, notes, prefix)
    )
    text = content.text[: body.closing.start] + added + content.text[body.closing.start :]
    return content.encode(text, "xmlcharrefreplace"), len(entries)
