"""Decides which sheets of a workbook are the glossary."""

import re
from collections.abc import Sequence
from itertools import combinations

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.glossary.columns import NoGlossaryError, chosen_locale
from docweft.formats.glossary.headers import folded, named_locales
from docweft.formats.glossary.table import Table, read_table
from docweft.formats.spreadsheet import Sheet
from docweft.formats.tags import primary

_NOT_CURRENT = re.compile(
    r"\b(old|archived?|backup|obsolete|deprecated|forbidden|rejected|banned|do not use|drafts?|pending|"
    r"(change ?)?log|changes|history|notes|read ?me|instructions)\b"
)


def tables_in(sheets: Sequence[Sheet], name: str, languages: LanguagePair) -> list[Table]:
    """Those for the job's languages. A cover, notes and other languages' sheets are passed over."""
    current = [sheet for sheet in sheets if not _NOT_CURRENT.search(folded(sheet.title))]
    tables, refusals = [], []
    for sheet in current if any(row.width > 1 for one in current for row in one.rows) else sheets:
        try:
            tables.append(read_table(sheet, name, languages))
        except NoGlossaryError as refusal:
            refusals.append((len(sheet.rows), refusal))
    if not tables:
        raise max(refusals, key=lambda each: each[0])[1]
    titled = {
        table.sheet: locale
        for table in tables
        if not table.columns.names_target and (locale := _locale_of(table.sheet, languages))
    }
    try:
        chosen = chosen_locale({to: f"“{title}”" for title, to in titled.items()}, name, "sheet", languages)
    except NoGlossaryError:
        if len(titled) == len(tables):
            raise
        chosen = None
    tables = [table for table in tables if titled.get(table.sheet, chosen) == chosen]
    labelled = [table for table in tables if table.columns.header or table.sheet in titled]
    # Beside a table that was refused, one without a header is more likely its cover.
    if not labelled and refusals and max(refusals, key=lambda each: each[0])[0] > len(tables[0].terms):
        raise max(refusals, key=lambda each: each[0])[1]
    if not labelled and len(tables) > 1:
        raise InputError(
            f"{name}: cannot tell which of the sheets “{'”, “'.join(one.sheet for one in tables)}” hold "
            f"the glossary; title their columns {languages.source} and {languages.target}"
        )
    for first, second in combinations(labelled, 2):
        _refuse_rivals(first, second, name, languages)
    return labelled or tables


def _locale_of(title: str, languages: LanguagePair) -> str | None:
    """The target that a sheet's title names. In `IT terms` or `HR`, two letters are no language."""
    locales, others = named_locales(title, languages)
    targets = [each for each in locales if primary(each) != languages.source]
    if len(targets) != 1:
        return None
    is_bare_code = len(locales) == 1 and targets[0] in re.findall(r"\w+", title.lower())
    return None if is_bare_code and others and targets[0] != languages.target else targets[0]


def _refuse_rivals(first: Table, second: Table, name: str, languages: LanguagePair) -> None:
    """Sheets that render most of their common terms differently are for different languages or clients."""
    if first.columns.names_target and second.columns.names_target:
        return
    one, other = ({entry.source: entry.accepted for entry in table.entries} for table in (first, second))
    common = [term for term in one if one[term] and other.get(term)]
    differing = [term for term in common if set(one[term]).isdisjoint(other[term])]
    if 2 * len(differing) > len(common):
        raise InputError(
            f"{name}: the sheets “{first.sheet}” and “{second.sheet}” translate “{differing[0]}” "
            f"differently; title their columns by language, such as {languages.source} and {languages.target}"
        )
