"""Reads translations, references and source, and lines their segments up."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain
from os import PathLike
from pathlib import Path
from unicodedata import is_normalized, normalize

from docweft.document import Document
from docweft.errors import InputError
from docweft.formats import ParsedFile, format_of, read_file, read_lines, versions_of
from docweft.formats.limits import SEGMENT_CHARACTERS
from docweft.formats.protocol import Side
from docweft.formats.tags import primary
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


@dataclass(frozen=True)
class Reader:
    """Languages that are not given are taken from the files, if they declare them."""

    format: str | None
    source_language: str | None
    target_language: str | None

    def corpus(
        self,
        systems: Mapping[str, Sequence[Input]],
        references: Sequence[Input],
        source: Input | None,
        docids: Input | None,
    ) -> Corpus:
        """A bilingual file gives its translation, and also the source if there is no other."""
        translated = dict(each for name, runs in systems.items() for each in self._systems(name, runs))
        wanted = [side for given in references for side in self._read(given, "the reference", "reference")]
        targets = [*chain.from_iterable(translated.values()), *wanted]
        if source is None:
            original = next((side.original for side in targets if side.original), None)
        else:
            original = self._read(source, "the source", "source")[0]
            original = original.original or original
        columns, ids = _lined_up([*targets, original] if original else targets, docids)
        starts = [line for line in range(len(ids)) if line == 0 or ids[line] != ids[line - 1]]
        remaining = iter(columns)
        locales = (
            _locale(self.source_language) or (original.language if original else None),
            _locale(self.target_language) or next(filter(None, (side.language for side in targets)), None),
        )
        return Corpus(
            systems={name: [next(remaining) for _ in runs] for name, runs in translated.items()},
            references=[next(remaining) for _ in wanted],
            source=next(remaining, None),
            document_ids=[ids[start] for start in starts],
            starts=starts,
            source_language=primary(locales[0]),
            target_language=primary(locales[1]),
            locales=locales,
        )

    def _systems(self, name: str, runs: Sequence[Input]) -> Iterable[tuple[str, list[_Side]]]:
        """One system, unless its file is a test set that holds several."""
        files = [self._read(run, name, "translation") for run in runs]
        if all(len(versions) == 1 for versions in files):
            return [(name, [side for [side] in files])]
        if len(files) > 1:
            raise InputError(f"each run of {name} must be a file with one translation in it")
        return [(side.name, [side]) for side in files[0]]

    def _read(self, given: Input, role: str, side: Side) -> list[_Side]:
        """Each version of the text that the file holds."""
        if not isinstance(given, str | PathLike):
            return [_plain(list(given), role)]
        name, path = str(given), Path(given)
        # Test sets are line-aligned, so a text file is not cut into paragraphs unless that is asked for.
        is_text = format_of(name) in (None, "text") and path.suffix.lower() != ".xml"
        if self.format == "lines" or (self.format is None and is_text):
            return [_plain(read_lines(path), name)]
        file = read_file(
            path, self.format, source=self.source_language, target=self.target_language, side=side
        )
        versions = versions_of(file)
        return [
            _structured(file, documents, f"{name}: {version}" if len(versions) > 1 else name)
            for version, documents in versions.items()
        ]


def _locale(language: str | None) -> str | None:
    if not language:
        return None
    from docweft.language.codes import language_locale

    return language_locale(language)


def _structured(file: ParsedFile, documents: list[Document], name: str) -> _Side:
    segments = [segment for document in documents for segment in document.segments]
    sizes = [(document.id, len(document.segments)) for document in documents]
    side = _Side(name, [segment.text.plain for segment in segments], sizes, file.language)
    if not file.bilingual:
        return side
    translations = [segment.translation.plain if segment.translation else "" for segment in segments]
    return _Side(name, translations, sizes, file.translation_language, original=side)


def _plain(lines: list[str], name: str) -> _Side:
    for number, line in enumerate(lines, 1):
        if len(line) > SEGMENT_CHARACTERS:
            raise InputError(
                f"{name}, line {number}: longer than the limit of {SEGMENT_CHARACTERS:,} characters"
            )
    odd = next((number for number, line in enumerate(lines, 1) if not is_normalized("NFC", line)), None)
    if odd and all(is_normalized("NFD", line) for line in lines):
        log.info("%s was saved in decomposed Unicode; it is scored as composed", name)
        lines = [normalize("NFC", line) for line in lines]
    elif odd:
        log.warning(
            "%s, line %d: not in composed Unicode (NFC); it is scored as it is, as by sacreBLEU", name, odd
        )
    return _Side(name, lines)


def _lined_up(sides: Sequence[_Side], docids: Input | None) -> tuple[list[Sequence[str]], list[str]]:
    """Each side's segments, and the id of each segment's document."""
    if docids is not None:
        if isinstance(docids, str | PathLike):
            listed = _Side(str(docids), read_lines(Path(docids)))
        else:
            listed = _Side("the list of document ids", docids)
        *columns, ids = _equally_long([*sides, listed])
        return columns, list(accumulate(map(str.strip, ids), _or_previous))
    model = max(sides, key=lambda side: len(side.documents))
    columns = _equally_long([_in_order_of(model, side) for side in sides])
    if len(model.documents) < 2:
        return columns, ["all"] * len(columns[0])
    return columns, [id for id, size in model.documents for _ in range(size)][: len(columns[0])]


def _or_previous(previous: str, id: str) -> str:
    """A blank line belongs to the document before it."""
    return id or previous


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
