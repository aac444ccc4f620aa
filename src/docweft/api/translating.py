"""Translating files and text."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from docweft.api.inputs import GlossaryInput, PathName, engine_for, glossary_entries
from docweft.discourse.brief import Brief
from docweft.document import LanguagePair, Project
from docweft.engines.protocol import Engine
from docweft.errors import InputError
from docweft.formats import ParsedFile, files_in, parse_bytes, read_file
from docweft.formats.writing import check_output, write_atomically
from docweft.language.codes import language_code, language_pair
from docweft.pipeline.journal import journal_of, journalled
from docweft.pipeline.translating import Translator
from docweft.search.weights import read_weights

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class InMemory:
    """A file that is not on disk. Its name picks the format."""

    data: bytes
    name: str = "text.txt"


@dataclass(frozen=True)
class Remark:
    """Something that could not be translated or mended. `line` is in the source file."""

    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: {self.message}"


@dataclass(frozen=True)
class TranslatedFile:
    name: str
    data: bytes
    output: Path | None

    @property
    def text(self) -> str:
        return self.data.decode("utf-8-sig")


@dataclass(frozen=True)
class Translation:
    files: list[TranslatedFile]
    remarks: list[Remark]
    engine: str
    languages: LanguagePair


def translate(
    *files: PathName | InMemory,
    target_language: str,
    source_language: str | None = None,
    output: PathName | None = None,
    engine: str | Engine | None = None,
    sentence_level: bool = False,
    glossary: GlossaryInput = None,
    format: str | None = None,
    docids: PathName | None = None,
    weights: PathName | Mapping[str, float] | None = None,
    device: str = "auto",
    fresh: bool = False,
) -> Translation:
    """Translate files, or the files in folders; several of them share their terms.

    `output` is a file for one file, else a folder. A job with an output resumes where it was stopped, and a
    rerun translates only what changed, unless `fresh`. `source_language` defaults to what the files
    declare, else English.
    """
    language_code(target_language)
    if sentence_level and glossary:
        raise InputError("--sentence-level switches the glossary off too; give only one of the two")
    sources, outputs = _paired_with_outputs(files, None if output is None else Path(output))
    if docids and len(sources) > 1:
        raise InputError("--docids goes with one file")
    inputs = [
        Path(path) for path in (*sources, glossary, docids, weights) if isinstance(path, str | PathLike)
    ]
    for path in filter(None, outputs):
        check_output(path, inputs)
    names = [source.name if isinstance(source, InMemory) else str(source) for source in sources]
    parsed = [
        parse_bytes(source.data, source.name, format)
        if isinstance(source, InMemory)
        else read_file(source, format, Path(docids) if docids else None)
        for source in sources
    ]
    languages = language_pair(source_language or _declared_language(parsed), target_language)
    brief = Brief(languages, glossary_entries(glossary, languages))
    chosen_weights = read_weights(Path(weights)) if isinstance(weights, str | PathLike) else weights
    project = Project(
        [document for file in parsed for document in file.documents], shares_terms=len(parsed) > 1
    )

    journal = None if output is None else journal_of(Path(output), fresh=fresh)
    with journalled(engine_for(engine, languages, device), languages, journal) as remembering:
        translator = Translator(remembering, brief, chosen_weights)
        translated = translator.by_sentence(project) if sentence_level else translator.by_document(project)
        remembering.forget_unused()

    results, homes = [], {}
    for name, file, path in zip(names, parsed, outputs, strict=True):
        segments = [segment for document in file.documents for segment in document.segments]
        homes |= dict.fromkeys(segments, name)
        texts = {segment: translated.texts[segment] for segment in segments if segment in translated.texts}
        results.append(TranslatedFile(name, file.translated(texts, target_language.strip()), path))
        if path:
            write_atomically(path, results[-1].data)
    remarks = [Remark(homes[segment], segment.line, message) for segment, message in translated.remarks]
    for remark in remarks:
        logger.warning("%s", remark)
    return Translation(results, remarks, remembering.name, languages)


def translate_text(text: str, *, target_language: str, **options: Any) -> str:
    """Translate a string. `options` are those of `translate`; `format` defaults to plain text."""
    return translate(InMemory(text.encode()), target_language=target_language, **options).files[0].text


def _paired_with_outputs(
    files: Sequence[PathName | InMemory], output: Path | None
) -> tuple[list[Path | InMemory], list[Path | None]]:
    sources: list[Path | InMemory] = []
    relative: list[Path] = []
    for file in files:
        if isinstance(file, InMemory) or not Path(file).is_dir():
            sources.append(file if isinstance(file, InMemory) else Path(file))
            relative.append(Path(Path(sources[-1].name).name))
            continue
        if output is None:
            raise InputError(f"{file} is a folder; name the folder for its translation with -o")
        if output.resolve() == Path(file).resolve():
            raise InputError(f"{output} is also an input and would be overwritten; choose another output")
        # The output folder may lie inside the input, and an earlier run's files are no sources.
        is_nested = output.resolve().is_relative_to(Path(file).resolve())
        found = [
            path
            for path in files_in(Path(file))
            if not (is_nested and path.resolve().is_relative_to(output.resolve()))
        ]
        if not found:
            raise InputError(f"{file} holds no file in a format that docweft reads")
        sources += found
        relative += (path.relative_to(file) for path in found)
    if not sources:
        raise InputError("give at least one file to translate")
    if output is None:
        return sources, [None] * len(sources)
    if (
        len(files) == 1
        and not output.is_dir()
        and (isinstance(files[0], InMemory) or not Path(files[0]).is_dir())
    ):
        return sources, [output]
    if len(set(relative)) < len(relative):
        twice = next(path for path in relative if relative.count(path) > 1)
        raise InputError(f"two inputs would both be written to {output / twice}; give their common folder")
    return sources, [output / path for path in relative]


def _declared_language(files: Sequence[ParsedFile]) -> str:
    declared = sorted({language_code(file.language) for file in files if file.language})
    if len(declared) > 1:
        raise InputError(f"the files declare several languages ({', '.join(declared)}); choose with --from")
    return declared[0] if declared else "en"
