"""Reads translations, references and source, and lines their segments up."""

import logging
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby
from os import PathLike
from pathlib import Path

from docweft.errors import InputError
from docweft.formats import format_of, read_file, read_lines
from docweft.metrics.corpus import Corpus

log = logging.getLogger(__name__)

Input = str | PathLike[str] | Sequence[str]
"""A file's path, or the segments themselves."""


@dataclass(frozen=True)
class _Side:
    name: str
    lines: Sequence[str]
    documents: list[tuple[str, int]] = field(default_factory=list)
    """Each one's id and number of segments; empty for plain lines."""
    language: str | None = None
    original: "_Side | None" = None
    """What a bilingual file holds as the source."""


def read_corpus(
    systems: Mapping[str, Sequence[Input]],
    references: Sequence[Input],
    source: Input | None,
    docids: Input | None,
    format: str | None,
) -> Corpus:
    """A bilingual file gives its translation, and also the source if there is no other."""
    targets = [_read(run, name, format) for name, runs in systems.items() for run in runs]
    targets += [_read(reference, "the reference", format) for reference in references]
    if source is None:
        original = next((side.original for side in targets if side.original), None)
    else:
        original = _read(source, "the source", format)
        original = original.original or original
    sides = [*targets, original] if original else targets
    if docids is not None:
        ids = _read(docids, "the list of document ids", "lines")
        *columns, names = _equally_long([*sides, ids])
        documents = [(name, len(list(run))) for name, run in groupby(map(str.strip, names))]
    else:
        model = max(sides, key=lambda side: len(side.documents))
        columns = _equally_long([_in_order_of(model, side) for side in sides])
        documents = model.documents if len(model.documents) > 1 else [("all", len(columns[0]))]
    starts = accumulate((size for _, size in documents), initial=0)
    filled = {
        start: name for (name, _), start in zip(documents, starts, strict=False) if start < len(columns[0])
    }
    remaining = iter(columns)
    return Corpus(
        systems={name: [next(remaining) for _ in runs] for name, runs in systems.items()},
        references=[next(remaining) for _ in references],
        source=next(remaining, None),
        document_ids=list(filled.values()),
        starts=list(filled),
        source_language=original.language if original else None,
        target_language=next((side.language for side in targets if side.language), None),
    )


def _read(given: Input, role: str, format: str | None) -> _Side:
    if not isinstance(given, str | PathLike):
        return _Side(role, _composed(list(given), role))
    name = str(given)
    # Test sets are line-aligned, so a text file is not cut into paragraphs unless that is asked for.
    if format == "lines" or (format is None and format_of(name) in (None, "text")):
        return _Side(name, _composed(read_lines(Path(given)), name))
    file = read_file(Path(given), format)
    segments = [segment for document in file.documents for segment in document.segments]
    documents = [(document.id, len(document.segments)) for document in file.documents]
    side = _Side(name, [segment.text.plain for segment in segments], documents, file.language)
    if not file.bilingual:
        return side
    translations = [segment.translation.plain if segment.translation else "" for segment in segments]
    return _Side(name, translations, documents, file.translation_language, original=side)


def _composed(lines: list[str], name: str) -> list[str]:
    """Undo a file's being saved with all its accents apart. A stray one stays, and counts as in sacreBLEU."""
    text = "\n".join(lines)
    if unicodedata.is_normalized("NFD", text) and not unicodedata.is_normalized("NFC", text):
        log.info("%s is in decomposed Unicode; it is scored as composed", name)
        return [unicodedata.normalize("NFC", line) for line in lines]
    return lines


def _in_order_of(model: _Side, side: _Side) -> _Side:
    """Files that name their documents may list them in any order."""
    if len(side.documents) < 2 or side.documents == model.documents:
        return side
    starts = accumulate((size for _, size in side.documents), initial=0)
    own = {
        id: side.lines[start : start + size]
        for (id, size), start in zip(side.documents, starts, strict=False)
    }
    for id, size in model.documents:
        if id not in own:
            raise InputError(f"{side.name} lacks document {id!r}, which {model.name} has")
        if len(own[id]) != size:
            raise InputError(
                f"document {id!r} has {len(own[id])} segments in {side.name}, but {size} in {model.name}"
            )
    return replace(side, lines=[line for id, _ in model.documents for line in own[id]])


def _equally_long(sides: Sequence[_Side]) -> list[Sequence[str]]:
    """Each side's lines, without the blank ones that all of them end in."""
    longest = max(sides, key=_filled_length)
    length = _filled_length(longest)
    if not length:
        raise InputError(f"there is nothing to score: {sides[0].name} has no text")
    for side in sides:
        if len(side.lines) < length:
            unit = "segments" if side.documents or longest.documents else "lines"
            raise InputError(f"{side.name} has {len(side.lines)} {unit}, but {longest.name} has {length}")
    return [side.lines[:length] for side in sides]


def _filled_length(side: _Side) -> int:
    return next((end for end in range(len(side.lines), 0, -1) if side.lines[end - 1].strip()), 0)
