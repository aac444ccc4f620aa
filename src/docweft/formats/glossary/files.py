"""Reads and writes glossaries in the format that their name stands for."""

import logging
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePath

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats import spreadsheet
from docweft.formats.content import Content, read_bytes
from docweft.formats.glossary.entry import GlossaryEntry
from docweft.formats.glossary.table import entries_of, row_of
from docweft.formats.passage import INVISIBLE
from docweft.formats.registry import format_of
from docweft.formats.spreadsheet import Cell

logger = logging.getLogger(__name__)


def read_glossary(path: Path | str, languages: LanguagePair) -> tuple[GlossaryEntry, ...]:
    """One entry for each source term that has a rendering to use or to avoid."""
    return parse_glossary(read_bytes(path), str(path), languages)


def parse_glossary(data: bytes, name: str, languages: LanguagePair) -> tuple[GlossaryEntry, ...]:
    suffix = PurePath(name).suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError(f"{name}: save the glossary as XLSX, CSV or TSV")
    if suffix in (".tbx", ".xml"):
        from docweft.formats.glossary.tbx import read_tbx

        entries = read_tbx(Content(data, name), languages)
    elif suffix in (".xlsx", ".xlsm"):
        entries = _workbook_entries(data, name, languages)
    else:
        entries = list(entries_of(spreadsheet.read_delimited(Content(data, name)), name, languages))
    if not entries:
        logger.warning("%s gives no term a translation, so it has no effect", name)
    return _merged(entries)


def _workbook_entries(data: bytes, name: str, languages: LanguagePair) -> list[GlossaryEntry]:
    """The entries of every sheet. One that is no glossary, such as a cover, is passed over."""
    entries: list[GlossaryEntry] = []
    refusals = []
    for rows in spreadsheet.read_workbook(data, name):
        try:
            entries += entries_of(rows, name, languages)
        except InputError as refusal:
            refusals.append(refusal)
    if refusals and not entries:
        raise refusals[0]
    return entries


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
