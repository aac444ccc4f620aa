"""Reads and writes glossaries in the format that their name stands for."""

import logging
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePath

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats import spreadsheet
from docweft.formats.content import Content, read_bytes
from docweft.formats.glossary.entry import GlossaryEntry
from docweft.formats.glossary.sheets import tables_in
from docweft.formats.glossary.table import Table, read_table, row_of
from docweft.formats.passage import INVISIBLE
from docweft.formats.registry import format_of
from docweft.formats.spreadsheet import Cell

logger = logging.getLogger(__name__)


def read_glossary(path: Path | str, languages: LanguagePair) -> tuple[GlossaryEntry, ...]:
    """One entry for each source term that has a rendering to use or to avoid."""
    return parse_glossary(read_bytes(path), str(path), languages)


def parse_glossary(data: bytes, name: str, languages: LanguagePair) -> tuple[GlossaryEntry, ...]:
    return glossary_in(data, name, languages)[0]


def glossary_in(data: bytes, name: str, languages: LanguagePair) -> tuple[tuple[GlossaryEntry, ...], bool]:
    """The entries, and whether the file names their language. One line says what was read from where."""
    tables: list[Table] = []
    if is_tbx(name):
        from docweft.formats.glossary.tbx import read_tbx

        found, where = read_tbx(Content(data, name), languages), f" from {' to '.join(languages.locales)}"
    else:
        tables, passed_over = read_tables(data, name, languages)
        found = [entry for table in tables for entry in table.entries]
        where = _whereabouts(tables, passed_over)
    if entries := _merged(found):
        logger.info("%s: %s%s", name, f"{len(entries):,} entries" if entries[1:] else "1 entry", where)
    else:
        logger.warning("%s gives no term a translation, so it has no effect", name)
    return entries, all(table.columns.names_target for table in tables)


def is_tbx(name: str) -> bool:
    return PurePath(name).suffix.lower() in (".tbx", ".xml")


def read_tables(data: bytes, name: str, languages: LanguagePair) -> tuple[list[Table], list[str]]:
    """Also gives the titles of the sheets that were passed over."""
    sheets, content = spreadsheet.read_sheets(data, name)
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        return [], []
    if content:
        _refuse_impossible_guess(content, languages)
        return [
            read_table(sheets[0], name, languages, has_commas=spreadsheet.delimiter_of(content) == ",")
        ], []
    tables = tables_in(sheets, name, languages)
    return tables, [sheet.title for sheet in sheets if all(table.sheet != sheet.title for table in tables)]


def _refuse_impossible_guess(content: Content, languages: LanguagePair) -> None:
    """A few terms are too little to guess from, and a garbled one would be written into the translation."""
    for language in languages if content.is_guess else ():
        if any(not letter.encode(content.encoding, "ignore") for letter in _usual_letters(language)):
            raise InputError(
                f"{content.name} is not UTF-8, and looks like {content.encoding}, which cannot write "
                f"{language}; save it as UTF-8, or give --encoding (Western Windows has cp1252)"
            )


def _usual_letters(language: str) -> list[str]:
    """Its ten commonest letters outside ASCII, unless rare, going by what CLDR calls things in it."""
    from babel import Locale, localedata

    if not localedata.exists(language):
        return []
    text = "".join([*Locale(language).languages.values(), *Locale(language).territories.values()]).lower()
    counts = Counter(letter for letter in text if letter.isalpha() and not letter.isascii())
    return [letter for letter, count in counts.most_common(10) if count > len(text) / 500]


def _whereabouts(tables: Sequence[Table], passed_over: Sequence[str]) -> str:
    parts = []
    for table in tables:
        count, sheet = len(table.unused), f" of sheet “{table.sheet}”" if table.sheet else ""
        unused = f" ({count:,} row(s) give none, the first on line {table.unused[0]})" if count else ""
        parts.append(f" from {table.columns}{sheet}{unused}")
    return " and".join(parts) + (f"; not read: “{'”, “'.join(passed_over)}”" if passed_over else "")


def _merged(entries: Iterable[GlossaryEntry]) -> tuple[GlossaryEntry, ...]:
    def composed(terms: Iterable[str]) -> list[str]:
        return [unicodedata.normalize("NFC", INVISIBLE.sub("", term)) for term in terms]

    by_source: dict[str, tuple[list[str], list[str]]] = {}
    for entry in entries:
        accepted, forbidden = by_source.setdefault(composed([entry.source])[0], ([], []))
        accepted += composed(entry.accepted)
        forbidden += composed(entry.forbidden)
    return tuple(
        GlossaryEntry(
            source,
            tuple(dict.fromkeys(each for each in accepted if each not in forbidden)),
            tuple(dict.fromkeys(forbidden)),
        )
        for source, (accepted, forbidden) in by_source.items()
    )


def glossary_bytes(
    entries: Sequence[GlossaryEntry],
    name: str = "glossary.tsv",
    languages: tuple[str, str | None] | None = None,
    columns: Mapping[str, Sequence[Cell]] | None = None,
) -> bytes:
    """A glossary file. `columns` adds, under each title, a cell for each entry; reading ignores them.

    Only TBX needs `languages`.
    """
    suffix, columns = PurePath(name).suffix.lower(), columns or {}
    if suffix in (".xls", ".ods", ".numbers") or format_of(name) not in (None, "text"):
        raise InputError(f"cannot write a glossary as {suffix}; choose .tsv, .csv, .xlsx or .tbx")
    if suffix == ".tbx":
        from docweft.formats.glossary.tbx import write_tbx

        if languages is None:
            raise InputError(f"{name}: a TBX glossary needs its languages; give --from and --to")
        return write_tbx(entries, languages, columns)
    rows: list[list[Cell]] = [["source", "target", *columns]]
    rows += [[*row_of(entry), *cells] for entry, *cells in zip(entries, *columns.values(), strict=True)]
    if suffix == ".xlsx":
        return spreadsheet.write_workbook(rows)
    if suffix == ".csv":
        # Without the byte order mark, Excel garbles accents.
        return spreadsheet.write_delimited(rows).encode("utf-8-sig")
    return spreadsheet.write_delimited(rows, "\t").encode()
