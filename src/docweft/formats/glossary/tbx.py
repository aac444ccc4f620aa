"""TBX termbases, of 2008 (`<martif>`) and 2019 (`<tbx>`, in either style)."""

from collections.abc import Mapping, Sequence

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.content import Content
from docweft.formats.glossary.columns import chosen_locale
from docweft.formats.glossary.entry import GlossaryEntry
from docweft.formats.glossary.table import known_status
from docweft.formats.glossary.values import status_of
from docweft.formats.spreadsheet import Cell
from docweft.formats.tags import closest, closest_source, locale_of, primary
from docweft.formats.tree import Element, escape_markup
from docweft.formats.xml import parse_xml

_STATUSES = ("administrativeStatus", "normativeAuthorization", "usageStatus", "status")

Concept = dict[str, list[tuple[str, str]]]
"""By locale, the terms with their statuses."""


def read_tbx(content: Content, languages: LanguagePair) -> list[GlossaryEntry]:
    concepts = concepts_in(termbase(content), content)
    present = list(dict.fromkeys(locale for concept in concepts for locale in concept))
    # A list of terms that has no translations yet is not a wrong file.
    if all(primary(locale) == languages.source for locale in present):
        return []
    for wanted, choose in zip(languages.locales, (closest_source, closest), strict=True):
        if not choose(wanted, present):
            raise InputError(f"{content.name} has no terms in {wanted}, only in {', '.join(sorted(present))}")
    entries: list[GlossaryEntry] = []
    for concept in concepts:
        if closest(languages.target_locale, concept):
            locale = chosen_locale({each: each for each in concept}, content.name, "terms", languages)
            targets = sorted(concept[locale], key=lambda term: "prefer" not in term[1].lower())
            statuses = {term: known_status(status, f"{content.name}, “{term}”") for term, status in targets}
            accepted = tuple(term for term, status in statuses.items() if status in ("accepted", "kept"))
            forbidden = tuple(term for term, status in statuses.items() if status == "forbidden")
            if accepted or forbidden:
                entries += [
                    GlossaryEntry(term, accepted, forbidden) for term in terms_in(concept, languages.source)
                ]
    return entries


def termbase(content: Content) -> Element:
    root = parse_xml(content)
    if root.name not in ("martif", "tbx"):
        raise content.error(root.span.start, f"expected a TBX termbase, found <{root.tag}>")
    return root


def concepts_in(root: Element, content: Content) -> list[Concept]:
    concepts: list[Concept] = []
    for entry in root.find("termEntry", "conceptEntry"):
        concepts.append({})
        for section in entry.elements("langSet", "langSec"):
            if locale := locale_of(section.get("xml:lang") or section.get("lang")):
                concepts[-1].setdefault(locale, []).extend(_terms(section, content))
    return concepts


def terms_in(concept: Concept, language: str) -> list[str]:
    return [term for locale, terms in concept.items() if primary(locale) == language for term, _ in terms]


def _terms(section: Element, content: Content) -> list[tuple[str, str]]:
    """Each term of a language, with its status."""
    terms = []
    for term in section.find("term"):
        notes = (term.parent or term).find("termNote", *_STATUSES)
        statuses = [note.text(content) for note in notes if (note.get("type") or note.name) in _STATUSES]
        if words := " ".join(term.text(content).split()):
            terms.append(
                (words, max(statuses, key=lambda one: status_of(one) == "forbidden", default="").strip())
            )
    return terms


def write_tbx(
    entries: Sequence[GlossaryEntry], languages: tuple[str, str | None], columns: Mapping[str, Sequence[Cell]]
) -> bytes:
    """TBX-Basic of 2008, which most tools import. The extra columns become notes."""
    source = escape_markup(languages[0], '"')
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<martif type="TBX-Basic" xml:lang="{source}">',
        "<martifHeader><fileDesc><sourceDesc><p>docweft</p></sourceDesc></fileDesc></martifHeader>",
        "<text><body>",
        *concept_lines(entries, languages, columns),
    ]
    return "\n".join([*lines, "</body></text>", "</martif>", ""]).encode()


def concept_lines(
    entries: Sequence[GlossaryEntry],
    languages: tuple[str, str | None],
    columns: Mapping[str, Sequence[Cell]],
    id_prefix: str = "t",
) -> list[str]:
    source, target = (escape_markup(language or "und", '"') for language in languages)
    lines = []
    for index, entry in enumerate(entries):
        lines.append(f'  <termEntry id="{id_prefix}{index + 1}">')
        notes = (
            f"{title}: {cells[index]}" for title, cells in columns.items() if cells[index] not in (None, "")
        )
        lines += [f"    <note>{escape_markup(note)}</note>" for note in notes]
        lines.append(f'    <langSet xml:lang="{source}">{_term(entry.source)}</langSet>')
        terms = [_term(term, "admitted" if rank else "preferred") for rank, term in enumerate(entry.accepted)]
        if terms := terms + [_term(term, "deprecated") for term in entry.forbidden]:
            lines.append(f'    <langSet xml:lang="{target}">{"".join(terms)}</langSet>')
        lines.append("  </termEntry>")
    return lines


def _term(words: str, status: str | None = None) -> str:
    note = f'<termNote type="administrativeStatus">{status}Term-admn-sts</termNote>' if status else ""
    return f"<tig><term>{escape_markup(words)}</term>{note}</tig>"
