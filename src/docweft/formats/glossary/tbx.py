"""TBX termbases, of 2008 (`<martif>`) and 2019 (`<tbx>`, in either style)."""

from collections.abc import Mapping, Sequence

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.content import Content
from docweft.formats.glossary.entry import GlossaryEntry
from docweft.formats.glossary.table import FORBIDDING
from docweft.formats.spreadsheet import Cell
from docweft.formats.tags import primary
from docweft.formats.tree import Element, escape_markup
from docweft.formats.xml import parse_xml

_STATUSES = ("administrativeStatus", "normativeAuthorization", "usageStatus", "status")


def read_tbx(content: Content, languages: LanguagePair) -> list[GlossaryEntry]:
    root = parse_xml(content)
    if root.name not in ("martif", "tbx"):
        raise content.error(root.span.start, f"expected a TBX termbase, found <{root.tag}>")
    entries: list[GlossaryEntry] = []
    present: set[str | None] = set()
    for concept in root.find("termEntry", "conceptEntry"):
        terms: dict[str | None, list[tuple[str, str]]] = {}
        for section in concept.elements("langSet", "langSec"):
            language = primary(section.get("xml:lang") or section.get("lang"))
            terms.setdefault(language, []).extend(_terms(section, content))
        present |= terms.keys()
        targets = sorted(terms.get(languages.target, []), key=lambda term: "prefer" not in term[1])
        accepted = tuple(term for term, status in targets if not FORBIDDING.search(status))
        forbidden = tuple(term for term, status in targets if FORBIDDING.search(status))
        if targets:
            entries += [
                GlossaryEntry(term, accepted, forbidden) for term, _ in terms.get(languages.source, [])
            ]
    lacking = next((language for language in languages if language not in present), None)
    # A list of terms that has no translations yet is not a wrong file.
    if lacking and present - {languages.source}:
        known = ", ".join(sorted(filter(None, present)))
        raise InputError(f"{content.name} has no terms in {lacking}, only in {known}")
    return entries


def _terms(section: Element, content: Content) -> list[tuple[str, str]]:
    """Each term of a language, with its status in lower case."""
    terms = []
    for term in section.find("term"):
        notes = (term.parent or term).find("termNote", *_STATUSES)
        statuses = [note.text(content) for note in notes if (note.get("type") or note.name) in _STATUSES]
        if words := " ".join(term.text(content).split()):
            terms.append((words, " ".join(statuses).lower()))
    return terms


def write_tbx(
    entries: Sequence[GlossaryEntry], languages: tuple[str, str | None], columns: Mapping[str, Sequence[Cell]]
) -> bytes:
    """TBX-Basic of 2008, which most tools import. The extra columns become notes."""
    source, target = (escape_markup(language or "und", '"') for language in languages)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<martif type="TBX-Basic" xml:lang="{source}">',
        "<martifHeader><fileDesc><sourceDesc><p>docweft</p></sourceDesc></fileDesc></martifHeader>",
        "<text><body>",
    ]
    for index, entry in enumerate(entries):
        lines.append(f'  <termEntry id="t{index + 1}">')
        notes = (
            f"{title}: {cells[index]}" for title, cells in columns.items() if cells[index] not in (None, "")
        )
        lines += [f"    <note>{escape_markup(note)}</note>" for note in notes]
        lines.append(f'    <langSet xml:lang="{source}">{_term(entry.source)}</langSet>')
        terms = [_term(term, "admitted" if rank else "preferred") for rank, term in enumerate(entry.accepted)]
        if terms := terms + [_term(term, "deprecated") for term in entry.forbidden]:
            lines.append(f'    <langSet xml:lang="{target}">{"".join(terms)}</langSet>')
        lines.append("  </termEntry>")
    return "\n".join([*lines, "</body></text>", "</martif>", ""]).encode()


def _term(words: str, status: str | None = None) -> str:
    note = f'<termNote type="administrativeStatus">{status}Term-admn-sts</termNote>' if status else ""
    return f"<tig><term>{escape_markup(words)}</term>{note}</tig>"
