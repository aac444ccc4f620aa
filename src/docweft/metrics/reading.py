"""Reads translations, references and source, and lines their segments up."""

import logging
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from os import PathLike
from pathlib import Path

from docweft.errors import InputError
from docweft.formats import format_of, read_file, read_lines
from docweft.formats.limits import SEGMENT_CHARACTERS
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
    columns, ids = _lined_up(sides, docids)
    starts = [line for line in range(len(ids)) if line == 0 or ids[line] != ids[line - 1]]
    remaining = iter(columns)
    return Corpus(
        systems={name: [next(remaining) for _ in runs] for name, runs in systems.items()},
        references=[next(remaining) for _ in references],
        source=next(remaining, None),
        document_ids=[ids[start] for start in starts],
        starts=starts,
        source_language=original.language if original else None,
        target_language=next((side.language for side in targets if side.language), None),
    )


def _lined_up(sides: Sequence[_Side], docids: Input | None) -> tuple[list[Sequence[str]], list[str]]:
    """Each side's segments, and the id of each segment's document."""
    if docids is not None:
        *columns, ids = _equally_long([*sides, _read(docids, "the list of document ids", "lines")])
        # A blank line belongs to the document before it.
        stripped = [id.strip() for id in ids]
        return columns, list(accumulate(stripped, lambda previous, id: id or previous))
    model = max(sides, key=lambda side: len(side.documents))
    columns = _equally_long([_in_order_of(model, side) for side in sides])
    if len(model.documents) < 2:
        return columns, ["all"] * len(columns[0])
    return columns, [id for id, size in model.documents for _ in range(size)][: len(columns[0])]


def _read(given: Input, role: str, format: str | None) -> _Side:
    if not isinstance(given, str | PathLike):
        return _plain(list(given), role)
    name = str(given)
    # Test sets are line-aligned, so a text file is not cut into paragraphs unless that is asked for.
    if format == "lines" or (format is None and format_of(name) in (None, "text")):
        return _plain(read_lines(Path(given)), name)
    file = read_file(Path(given), format)
    segments = [segment for document in file.documents for segment in document.segments]
    documents = [(document.id, len(document.segments)) for document in file.documents]
    side = _Side(name, [segment.text.plain for segment in segments], documents, file.language)
    if not file.bilingual:
        return side
    translations = [segment.translation.plain if segment.translation else "" for segment in segments]
    return _Side(name, translations, documents, file.translation_language, original=side)


def _plain(lines: list[str], name: str) -> _Side:
    for number, line in enumerate(lines, 1):
        if len(line) > SEGMENT_CHARACTERS:
            raise InputError(
                f"{name}, line {number}: longer than the limit of {SEGMENT_CHARACTERS:,} characters"
            )
    # A file saved with all its accents apart is composed. A stray accent stays, and counts as in sacreBLEU.
    text = "\n".join(lines)
    if unicodedata.is_normalized("NFD", text) and not unicodedata.is_normalized("NFC", text):
        log.info("%s is in decomposed Unicode; it is scored as composed", name)
        lines = [unicodedata.normalize("NFC", line) for line in lines]
    return _Side(name, lines)


def _in_order_of(model: _Side, side: _Side) -> _Side:
    """Files that name their documents may list them in any order; with no name in common, order decides."""
    if len(side.documents) < 2 or side.documents == model.documents:
        return side
    starts = accumulate((size for _, size in side.documents), initial=0)
    own = {
        id: side.lines[start : start + size]
        for (id, size), start in zip(side.documents, starts, strict=False)
    }
    sizes = [[size for _, size in each.documents] for each in (side, model)]
    if sizes[0] == sizes[1] and own.keys().isdisjoint(id for id, _ in model.documents):
        return side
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
