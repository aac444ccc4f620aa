"""Translating files and text."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from docweft.api.destinations import InMemory, destinations
from docweft.api.inputs import GlossaryInput, PathName, brief_of, engine_for
from docweft.document import LanguagePair, Project, Segment
from docweft.engines.protocol import Engine
from docweft.errors import InputError
from docweft.formats import ParsedFile, format_of, parse_bytes, read_file
from docweft.formats.cast import Formality
from docweft.formats.writing import check_output, write_atomically
from docweft.language.codes import language_code, language_pair
from docweft.pipeline.cluster.workers import are_remote
from docweft.pipeline.job import Job, Method
from docweft.pipeline.journal import journal_of, open_journal
from docweft.pipeline.phrase.options import PhraseOptions
from docweft.search.weights import read_weights

logger = logging.getLogger(__name__)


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
    model: str | None = None,
    sentence_level: bool = False,
    glossary: GlossaryInput = None,
    formality: Formality | None = None,
    cast: PathName | None = None,
    chains: PathName | None = None,
    genre: str | None = None,
    pmi: PathName | None = None,
    format: str | None = None,
    docids: PathName | None = None,
    weights: PathName | Mapping[str, float] | None = None,
    phrase: PhraseOptions | None = None,
    report: PathName | None = None,
    device: str = "auto",
    fresh: bool = False,
) -> Translation:
    """Translate files, or the files in folders; several of them share their terms.

    `output` is a file for one file, else a folder. A job with an output resumes where it was stopped, and a
    rerun translates only what changed, unless `fresh`. `source_language` defaults to what the files
    declare, else English. `report` is an HTML file that shows what `check` finds in the result.
    """
    language_code(target_language)
    demands = {"--glossary": glossary, "--formality": formality, "--cast": cast, "--chains": chains}
    demands |= {"--genre": genre, "--pmi": pmi}
    if sentence_level and (clash := next((name for name, value in demands.items() if value), None)):
        raise InputError(f"--sentence-level switches {clash} off too; give only one of the two")
    phrase = phrase or PhraseOptions()
    plan = destinations(files, None if output is None else Path(output))
    if docids and len(plan) > 1:
        raise InputError("--docids goes with one file")
    _check_outputs(
        [*(path for _, path in plan), report, *(path for path in phrase.outputs if path != phrase.snapshots)],
        [*(source for source, _ in plan), glossary, docids, weights, cast, chains],
    )

    def read(format: str | None) -> list[ParsedFile]:
        return [_read(source, format, docids, source_language, target_language) for source, _ in plan]

    parsed = read(format)
    languages = language_pair(source_language or _declared_language(parsed), target_language)
    brief = brief_of(languages, glossary, formality=formality, cast=cast, chains=chains, genre=genre, pmi=pmi)
    weights = read_weights(Path(weights)) if isinstance(weights, str | PathLike) else weights
    loaded = engine_for(engine, languages, device, model)
    method = Method(sentence_level, weights or {}, phrase)
    job = Job(loaded, method)
    names = [source.name if isinstance(source, InMemory) else str(source) for source, _ in plan]
    if (
        job.takes_segments_whole
        and not format
        and all(format_of(name) in (None, "text") and not name.endswith(".xml") for name in names)
    ):
        parsed = read("lines")
    project = Project(
        [document for file in parsed for document in file.documents], shares_terms=len(plan) > 1
    )
    journal_path = None if output is None else journal_of(Path(output), fresh=fresh)
    if are_remote():
        from docweft.pipeline.cluster.remote import EngineName, translate_remotely

        if (
            not isinstance(engine, str | None)
            or phrase.outputs
            or phrase.start not in (None, "beam", "random")
        ):
            raise InputError("workers need the engine by name, and read and write no traces or n-best lists")
        named = EngineName(engine or loaded.name, device, model)
        with open_journal(journal_path) as journal:
            translated = translate_remotely(project, brief, method, named, loaded.fingerprint, journal)
            journal.complete()
    else:
        translated = job.run(project, brief, journal_path)

    results = []
    homes: dict[Segment, str] = {}
    for name, file, (_, path) in zip(names, parsed, plan, strict=True):
        homes |= dict.fromkeys(_segments(file), name)
        texts = {
            segment: translated.texts[segment] for segment in _segments(file) if segment in translated.texts
        }
        results.append(TranslatedFile(name, file.translated(texts, target_language.strip()), path))
        if path:
            write_atomically(path, results[-1].data)
    for path, data in job.side_files.items():
        write_atomically(path, data)
    remarks = [Remark(homes[segment], segment.line, message) for segment, message in translated.remarks]
    for remark in remarks:
        logger.warning("%s", remark)
    if usage := getattr(loaded, "usage", None):
        logger.info("%s", usage)
    if report:
        from docweft.api.translation_report import write_translation_report

        written = zip(names, parsed, (result.data for result in results), strict=True)
        write_translation_report(Path(report), written, format, brief, loaded.name)
    return Translation(results, remarks, loaded.name, languages)


def translate_text(text: str, *, target_language: str, **options: Any) -> str:
    """Translate a string. `options` are those of `translate`; `format` defaults to plain text."""
    return translate(InMemory(text.encode()), target_language=target_language, **options).files[0].text


def _check_outputs(outputs: Sequence[PathName | None], inputs: Sequence[object]) -> None:
    paths = [Path(path).resolve() for path in outputs if path]
    if len(set(paths)) < len(paths):
        raise InputError(f"{next(path for path in paths if paths.count(path) > 1)} is named for two outputs")
    read = [Path(path) for path in inputs if isinstance(path, str | PathLike)]
    for path in filter(None, outputs):
        check_output(Path(path), read)


def _read(
    source: Path | InMemory,
    format: str | None,
    docids: PathName | None,
    source_language: str | None,
    target: str,
) -> ParsedFile:
    ids = Path(docids) if docids else None
    if isinstance(source, Path):
        file = read_file(source, format, ids, source=source_language, target=target)
    else:
        file = parse_bytes(source.data, source.name, format, ids, source=source_language, target=target)
    if file.translation_language and language_code(file.translation_language) != language_code(target):
        for segment in _segments(file):
            segment.translation = None  # it is in another language, so the unit is still to do
    return file


def _segments(file: ParsedFile) -> list[Segment]:
    return [segment for document in file.documents for segment in document.segments]


def _declared_language(files: Sequence[ParsedFile]) -> str:
    declared = sorted({language_code(file.language) for file in files if file.language})
    if len(declared) > 1:
        raise InputError(f"the files declare several languages ({', '.join(declared)}); choose with --from")
    return declared[0] if declared else "en"
