"""Opens a translation with its source: two files, one bilingual file, or two folders."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from docweft.document import Document, Edit, LanguagePair, Segment, Text
from docweft.errors import InputError
from docweft.formats import ParsedFile, files_in, format_of, parse_bytes, read_file
from docweft.formats.lines import LinesFile
from docweft.formats.protocol import Side
from docweft.formats.resources.file import ResourceFile
from docweft.formats.resources.names import renamed
from docweft.formats.resources.paired import PairedResources
from docweft.formats.tags import serves
from docweft.language.codes import declared_language, language_locale, language_pair, narrowed
from docweft.language.identifying import likeliest_language, other_language, refuse_swapped
from docweft.language.locales import locale_has
from docweft.pipeline.pairing.originals import originals_in

logger = logging.getLogger(__name__)

BILINGUAL = ("po", "tmx", "xliff", "xcstrings")


@dataclass(frozen=True, eq=False)
class PairedFile:
    """A translation's file. If it is bilingual, it is its own source."""

    path: Path
    source: ParsedFile
    target: ParsedFile
    source_path: Path

    @classmethod
    def of(
        cls, path: Path, source: ParsedFile, target: ParsedFile, source_path: Path, language: str | None
    ) -> "PairedFile":
        """Resource files are joined by key. A bilingual translation needs no template, such as a POT."""
        if (
            isinstance(source, ResourceFile)
            and isinstance(target, ResourceFile)
            and _are_alike(source, target)
        ):
            target = PairedResources(source, target, language and language_locale(language))
        elif isinstance(source, ResourceFile) or isinstance(target, ResourceFile):
            raise InputError(
                f"{source_path} and {path} are not in the same format, so their keys cannot be paired"
            )
        return cls(path, target if target.bilingual else source, target, source_path)

    @property
    def is_parallel(self) -> bool:
        """Whether the format itself says which segment translates which."""
        return self.source is self.target or isinstance(self.target, LinesFile)

    def documents(self) -> Iterator[tuple[Document, Document]]:
        """Each source document with its translation, whose words are in its segments' `text`."""
        if self.source is self.target:
            for document in self.source.documents:
                yield document, Document(document.id, list(map(_translation_of, document.segments)))
            return
        sources, targets = self.source.documents, self.target.documents
        by_id = {document.id: document for document in targets}
        if len(by_id) == len(targets) and by_id.keys() == {document.id for document in sources}:
            targets = [by_id[document.id] for document in sources]
        yield from zip(sources, targets, strict=True)

    def line_of(self, segment: Segment, offset: int) -> int | None:
        return self.target.line_of(self._own(segment), offset) if segment.text.plain else segment.line

    def edited(self, edits: Mapping[Segment, Sequence[Edit]], *, tracked: bool = False) -> bytes:
        return self.target.edited(
            {self._own(segment): each for segment, each in edits.items()}, tracked=tracked
        )

    def _own(self, segment: Segment) -> Segment:
        return cast(Segment, segment.locator) if self.source is self.target else segment


@dataclass(frozen=True)
class PairedFiles:
    files: list[PairedFile]
    languages: LanguagePair
    folder: Path | None
    """The translation's folder, whose files share their terms."""
    left_out: list[str]
    """For each file without a counterpart, a sentence for the user."""


@dataclass(frozen=True)
class Reading:
    """How to read the files. Languages that are not given are taken from them."""

    source_language: str | None = None
    target_language: str | None = None
    format: str | None = None
    docids: Path | None = None
    may_guess: bool = False
    """Whether the translation's words may tell its language. Too risky where its grammar is judged."""

    def read(self, text: Path | Sequence[str], side: Side) -> ParsedFile:
        """A file, or segments that are in memory."""
        source, target = (
            name and language_locale(name) for name in (self.source_language, self.target_language)
        )
        if isinstance(text, Path):
            return read_file(text, self.format, self.docids, source=source, target=target, side=side)
        if any("\n" in line for line in text):
            raise InputError(f"a segment of the {side} has a line break in it")
        return parse_bytes("".join(f"{line}\n" for line in text).encode(), side, "lines", self.docids)


def open_files(
    source: Path | Sequence[str], target: Path | Sequence[str] | None, reading: Reading
) -> PairedFiles:
    """Without `target`, `source` must be bilingual."""
    folder = None
    left_out: list[str] = []
    if isinstance(source, Path) and source.is_dir():
        if not (target is None or (isinstance(target, Path) and target.is_dir())):
            raise InputError(f"{source} is a folder, but {target} is not")
        if reading.docids:
            raise InputError("--docids goes with files, not folders")
        folder = target or source
        paths, left_out = _paths_in(source, target, reading.source_language)
        files = [_opened(*pair, reading) for pair in paths]
    else:
        files = [_opened(source, target, reading)]
    declared_source = (file.source.language for file in files)
    languages = language_pair(
        reading.source_language or declared_language(declared_source, "--from") or "en",
        narrowed(reading.target_language, (file.target.translation_language for file in files))
        if reading.target_language
        else _target_language(files, reading.may_guess),
    )
    for file in files:
        declared = file.target.translation_language
        if file.target.bilingual and declared and not serves(declared, languages.target_locale):
            raise InputError(
                f"{file.path} says that its translation is in {declared}, not {languages.target_locale}"
            )
    _refuse_other_languages(files, languages)
    return PairedFiles(files, languages, folder, left_out)


def _refuse_other_languages(files: Sequence[PairedFile], languages: LanguagePair) -> None:
    """A grammar finds nothing in a text of another language, which would pass for a clean result."""
    found = other_language(_texts(files, side=1), languages.target)
    if found == languages.source:
        # Unless the files are swapped, this is untranslated text, which gets findings of its own.
        refuse_swapped(_texts(files, side=0), _texts(files, side=1), languages)
    elif found and locale_has(languages.target, "grammar.py"):
        raise InputError(f"the translation seems to be in {found}, not {languages.target}; check --to")


def _texts(files: Sequence[PairedFile], side: int) -> Iterator[str]:
    return (each.text.plain for file in files for both in file.documents() for each in both[side].segments)


def _opened(
    source: Path | Sequence[str], target: Path | Sequence[str] | None, reading: Reading
) -> PairedFile:
    original = reading.read(source, "source")
    source_path = source if isinstance(source, Path) else Path("source")
    if target is None:
        if not original.bilingual:
            raise InputError(f"{source_path} holds one language only; give its translation too")
        return PairedFile(source_path, original, original, source_path)
    translation = reading.read(target, "translation")
    path = target if isinstance(target, Path) else Path("translation")
    file = PairedFile.of(path, original, translation, source_path, reading.target_language)
    if isinstance(translation, LinesFile):
        _match_line_counts(file)
    elif len(file.source.documents) != len(translation.documents):
        counts = len(original.documents), len(translation.documents)
        raise InputError(f"{source_path} has {counts[0]} documents, but {path} has {counts[1]}")
    return file


def _are_alike(one: ResourceFile, other: ResourceFile) -> bool:
    return isinstance(one, type(other)) or isinstance(other, type(one))


def _match_line_counts(file: PairedFile) -> None:
    """Blank lines at the end of the longer file are an accident of saving; other differences are refused."""
    counts = [sum(len(each.segments) for each in side.documents) for side in (file.source, file.target)]
    if surplus := abs(counts[0] - counts[1]):
        segments = (file.source if counts[0] > counts[1] else file.target).documents[-1].segments
        if len(segments) < surplus or any(segment.text.plain for segment in segments[-surplus:]):
            raise InputError(
                f"{file.source_path} has {counts[0]} lines, but {file.path} has {counts[1]}; "
                "to have their sentences aligned, use --format text"
            )
        del segments[-surplus:]


def _paths_in(
    source: Path, target: Path | None, language: str | None
) -> tuple[list[tuple[Path, Path | None]], list[str]]:
    """Files pair up by their place in the folder. One folder may lie inside the other."""
    pairs: list[tuple[Path, Path | None]]
    if target is None:
        pairs = [(path, None) for path in files_in(source) if format_of(path.name) in BILINGUAL]
        left_out = []
    else:
        sources, targets = _relative_paths(source, target), _relative_paths(target, source)
        origins = {path: path for path in sources & targets}
        if lacking := sources - targets:
            lacking &= {path.relative_to(source) for path in originals_in(source, language)[0]}
            # `app_en.arb` goes with `app_fr.arb`.
            nameless = {renamed(path, "en"): path for path in lacking}
            origins |= {
                path: nameless[key] for path in targets - sources if (key := renamed(path, "en")) in nameless
            }
            lacking -= set(origins.values())
        pairs = [(source / origins[path], target / path) for path in sorted(origins)]
        left_out = [f"{source / path} has no translation in {target}." for path in sorted(lacking)]
        left_out += [
            f"{target / path} has no source in {source}." for path in sorted(targets - origins.keys())
        ]
    if not pairs:
        wanted = (
            "no XLIFF, TMX, PO or xcstrings file" if target is None else f"no file that {target} also holds"
        )
        raise InputError(f"{source} holds {wanted}")
    return pairs, left_out


def _relative_paths(folder: Path, other: Path) -> set[Path]:
    inner = other.resolve()
    is_nested = inner != folder.resolve() and inner.is_relative_to(folder.resolve())
    found = (path for path in files_in(folder) if not (is_nested and path.resolve().is_relative_to(inner)))
    return {path.relative_to(folder) for path in found}


def _translation_of(segment: Segment) -> Segment:
    return replace(segment, text=segment.translation or Text(""), translation=None, locator=segment)


def _target_language(files: Sequence[PairedFile], may_guess: bool) -> str:
    sides = (file.target for file in files)
    declared = declared_language(
        [side.translation_language if side.bilingual else side.language for side in sides], "--to"
    )
    if not declared and may_guess and (declared := likeliest_language(_texts(files, side=1))):
        logger.info("the translation seems to be in %s; if it is not, give --to", declared)
    if not declared:
        raise InputError(f"{files[0].path} does not say what language the translation is in; give --to")
    return declared
