"""Translating files and text."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from docweft.api.destinations import InMemory, destinations, files_of_engine, other_files, sources_among
from docweft.api.inputs import (
    GlossaryInput,
    PathName,
    PathsInput,
    WeightsInput,
    brief_of,
    engine_for,
    memory_of,
    optional_path,
    paths_of,
    telling_usage,
    weights_of,
)
from docweft.api.updating import ADVICE, Settings, Target, orphans, previous_of, summary, updates_of
from docweft.document import LanguagePair, Segment
from docweft.engines.protocol import Engine
from docweft.errors import InputError
from docweft.formats import ParsedFile, is_plain_text, parse_bytes, read_file, segments_of
from docweft.formats.cast import Formality
from docweft.formats.content import honours_encoding, read_bytes
from docweft.formats.lock import Lock
from docweft.formats.markdown.file import MarkdownFile, link_pages
from docweft.formats.outputs import Outputs
from docweft.formats.records import Origin, digest_of
from docweft.formats.registry import check_same_format
from docweft.formats.tags import primary, serves
from docweft.language.codes import declared_language, language_locale, language_pair, narrowed
from docweft.language.identifying import known_share, other_language
from docweft.pipeline.jobs.journal import journal_of, open_journal
from docweft.pipeline.jobs.running import Job, Method
from docweft.pipeline.jobs.workers import are_remote
from docweft.pipeline.phrase.options import PhraseOptions
from docweft.pipeline.reuse.earlier import Reader
from docweft.pipeline.reuse.planning import Outcome
from docweft.pipeline.reuse.updating import Update
from docweft.pipeline.segments.accepting import accept
from docweft.pipeline.segments.instructing import instruct
from docweft.pipeline.translating import Translated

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
    failed: bool = False
    """Whether there was text to translate, and the engine could translate none of it."""
    segments: Mapping[Outcome, int] = field(default_factory=dict)
    """How many were `kept`, taken from the `memory`, `redone` and `new`."""


@honours_encoding
def translate(
    *files: PathName | InMemory,
    target_language: str,
    source_language: str | None = None,
    output: PathName | None = None,
    engine: str | Engine | None = None,
    model: str | None = None,
    sentence_level: bool = False,
    glossary: GlossaryInput = None,
    memory: PathsInput = (),
    formality: Formality | None = None,
    cast: PathName | None = None,
    style: PathName | None = None,
    chains: PathName | None = None,
    classifier: PathsInput = (),
    genre: str | None = None,
    pmi: PathName | None = None,
    protect: Sequence[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    docids: PathName | None = None,
    weights: WeightsInput = None,
    phrase: PhraseOptions | None = None,
    report: PathName | None = None,
    bilingual: bool = False,
    copy_others: bool = False,
    overwrite: bool = False,
    device: str = "auto",
    fresh: bool = False,
    previous: PathName | None = None,
    source_layout: bool = False,
    lock: PathName | None = None,
) -> Translation:
    """Translate files, or the files in folders; several of them share their terms.

    `output` is a file for one file, else a folder. A job with an output resumes where it was stopped. An
    existing output is updated: people's corrections stay, and so does the engine's work unless `fresh`.
    `previous` is the source that it translates, for one without a record, and `lock` a file that keeps the
    records for other machines. `memory` are bilingual files to reuse and follow.
    `source_layout` keeps only the words of a corrected output, and takes all else from the source.
    `source_language` defaults to what the files declare, else English.
    `report` is an HTML file that shows what `check` finds in the result.
    `bilingual` writes each translation after its source. `copy_others` copies a folder's other files along.
    `style` is the file of a style guide, for a chat model.
    `classifier` are files from `train_classifier`, in place of the shipped classifiers.
    `protect` are regular expressions for what must be copied as it is.
    `overwrite` replaces existing outputs whole, whoever wrote or corrected them.
    """
    target_language = language_locale(target_language)
    demands: dict[str, object] = {
        "--glossary": glossary,
        "--formality": formality,
        "--cast": cast,
        "--chains": chains,
    }
    demands |= {"--genre": genre, "--pmi": pmi, "--style": style, "--classifier": classifier}
    if sentence_level and (clash := next((name for name, value in demands.items() if value), None)):
        raise InputError(f"--sentence-level switches {clash} off too; give only one of the two")
    phrase = phrase or PhraseOptions()
    plan = destinations(files, output, source_language, target_language)
    copies = other_files(files, output, copied=copy_others)
    sources, paths = zip(*plan, strict=True)
    if docids and len(plan) > 1:
        raise InputError("--docids goes with one file")
    if paths[0] and not format:
        check_same_format(str(sources[0]), paths[0])
    side_files = [path for path in phrase.outputs if path != phrase.snapshots]
    if phrase.snapshots:
        side_files += [*phrase.snapshots.glob("[0-9]" * 9 + ".txt"), phrase.snapshots / "scores.tsv"]
    inputs = [
        *sources,
        *copies.values(),
        glossary,
        *paths_of(memory),
        *paths_of(classifier),
        previous,
        docids,
        weights,
        cast,
        style,
        chains,
        phrase.start,
        *files_of_engine(engine),
    ]
    inputs += sources_among(paths, files, source_language, target_language)
    if previous and (overwrite or bilingual or not output or (len(plan) > 1 and not Path(previous).is_dir())):
        raise InputError("--previous goes with -o, as a folder for several files, and not with --overwrite")
    locked = Lock(Path(lock)) if lock else None
    targets = [
        Target(
            source,
            path,
            previous_of(source, files, optional_path(previous)),
            locked,
            updates=not (overwrite or bilingual),
        )
        for source, path in plan
    ]
    continued = [one.path for one in targets if one.path and one.may_continue]
    Outputs(paths, inputs, overwrite=overwrite, continuing=continued, advice="" if bilingual else ADVICE)
    outputs = Outputs(
        [*paths, *copies, report, *side_files], inputs, overwrite=overwrite, continuing=continued
    )

    def read(format: str | None) -> list[ParsedFile]:
        return [
            _read(source, format, optional_path(docids), source_language, target_language)
            for source in sources
        ]

    names, parsed = list(map(str, sources)), read(format)
    declared = (file.translation_language for file in parsed)
    languages = language_pair(
        source_language or _source_language(parsed), narrowed(target_language, declared)
    )
    for name, file in zip(names, parsed, strict=True):
        _set_aside_other_locale(name, file, languages)
        if bilingual:
            file.interleaved({}, languages.target_locale)  # other formats refuse before the work
    brief = brief_of(
        languages,
        glossary,
        formality=formality,
        cast=cast,
        chains=chains,
        genre=genre,
        pmi=pmi,
        style=style,
        classifier=classifier,
    )
    method = Method(sentence_level, weights_of(weights), phrase)
    loaded = engine_for(engine, languages, device, model)
    job = Job(loaded, method)
    if (
        job.takes_segments_whole
        and not format
        and all(is_plain_text(name, languages.source) for name in names)
    ):
        parsed = read("lines")
    for name, file in zip(names, parsed, strict=True):
        instruct(name, list(segments_of(file)), languages, protect)
    reader, remembered = Reader(languages), memory_of(memory, languages)
    settings = Settings(
        digest_of(
            engine if isinstance(engine, str | None) else loaded.name, model, brief, method, [*protect]
        ),
        digest_of(loaded.fingerprint),
        is_fresh=fresh or job.takes_segments_whole or bool(phrase.outputs),
        may_change_unseen=getattr(loaded, "may_change_unseen", False),
        takes_source_layout=source_layout,
    )
    gone = ((one, None) for one in orphans(files, optional_path(output), locked) if not overwrite)
    updates = updates_of([*zip(targets, parsed, strict=True), *gone], format, reader, remembered, settings)
    project, near_matches = Update.project(updates, remembered, with_context=not sentence_level)
    journal_path = None if output is None else journal_of(Path(output), fresh=fresh)
    if are_remote():
        from docweft.pipeline.jobs.remote import EngineName, Order, translate_remotely

        if (
            not isinstance(engine, str | None)
            or phrase.outputs
            or phrase.start not in (None, "beam", "random")
        ):
            raise InputError("workers need the engine by name, and read and write no traces or n-best lists")
        order = Order(EngineName(engine or loaded.name, device, model), loaded.fingerprint, brief, method)
        with open_journal(journal_path) as journal:
            translated = translate_remotely(project, job, order, journal)
            journal.complete()
    else:
        with telling_usage(loaded):
            translated = job.run(project, brief, journal_path)

    typesets = not (sentence_level or job.takes_segments_whole)
    for update in updates:
        segments = [segment for document in update.documents for segment in document.segments]
        accept(segments, translated.texts, translated.remarks, languages, typesets=typesets)
        update.finish(translated.texts)
    remarked = {segment for segment, _ in translated.remarks}
    translated.remarks += near_matches
    pages = zip(sources, parsed, strict=True)
    link_pages(
        {path: page for path, page in pages if isinstance(path, Path) and isinstance(page, MarkdownFile)},
        {segment: text for update in updates for segment, text in update.texts.items()},
    )
    try:
        results = [
            _written(target, update, outputs, remarked, languages if bilingual else None)
            for target, update in zip(targets, updates, strict=True)
        ]
    finally:
        if locked:
            locked.save()
    for path, original in copies.items():
        outputs.write(path, read_bytes(original), Origin(str(original.resolve()), languages.locales, ()))
    for path, data in job.side_files.items():
        outputs.write(path, data)
    remarks = _remarks(translated, names, updates)
    if report:
        from docweft.api.translation_report import write_translation_report

        alone = (update.data() for update in updates)
        written = zip(names, parsed, alone if bilingual else (result.data for result in results), strict=True)
        write_translation_report(Path(report), outputs, written, format, brief, loaded.name)
    counts = summary(updates)
    failed = bool(translated.failed and not (translated.succeeded or counts["kept"] or counts["memory"]))
    return Translation(results, remarks, loaded.name, languages, failed, counts)


def translate_text(text: str, *, target_language: str, **options: Any) -> str:
    """Translate a string. `options` are those of `translate`; `format` defaults to plain text."""
    return translate(InMemory(text.encode()), target_language=target_language, **options).files[0].text


def _read(
    file: Path | InMemory, format: str | None, docids: Path | None, source: str | None, target: str
) -> ParsedFile:
    if isinstance(file, Path):
        return read_file(file, format, docids, source=source, target=target)
    return parse_bytes(file.data, file.name, format, docids, source=source, target=target)


def _set_aside_other_locale(name: str, file: ParsedFile, languages: LanguagePair) -> None:
    """Units translated into another locale are still to do, unless it is the declaration that is wrong."""
    declared, wanted = file.translation_language, languages.target_locale
    if not declared or serves(declared, wanted):
        return
    texts = [
        segment.translation.plain
        for segment in segments_of(file)
        if segment.translation and segment.translation.plain not in ("", segment.text.plain)
    ]
    language = primary(declared) or declared
    if texts and language != languages.target:
        lead = known_share(texts, languages.target) - known_share(texts, language)
        if lead > 0 or (lead == 0 and language == languages.source):
            raise InputError(
                f"{name} says that its translations are in {declared}, but they seem to be in {wanted}; "
                "correct its declared language, or they would be replaced"
            )
    if texts:
        logger.warning(
            "%s holds %d translation(s) into %s; the result has new ones into %s",
            *(name, len(texts), declared, wanted),
        )
    for segment in segments_of(file):
        segment.translation, segment.approved = None, False


def _source_language(files: Sequence[ParsedFile]) -> str:
    if declared := declared_language((file.language for file in files), "--from"):
        return declared
    if other := other_language((segment.text.plain for file in files for segment in segments_of(file)), "en"):
        raise InputError(f"the text seems to be in {other}, not English; name its language with --from")
    return "en"


def _written(
    target: Target,
    update: Update,
    outputs: Outputs,
    remarked: set[Segment],
    interleaved_in: LanguagePair | None,
) -> TranslatedFile:
    if interleaved_in:
        data = update.plan.file.interleaved(update.texts, interleaved_in.target_locale)
        if target.path:
            outputs.write(target.path, data, Origin(target.made_from, interleaved_in.locales))
    else:
        data = target.write(update, outputs, remarked)
    return TranslatedFile(str(target.source), data, target.path)


def _remarks(translated: Translated, names: Sequence[str], updates: Sequence[Update]) -> list[Remark]:
    homes = {piece: name for name, one in zip(names, updates, strict=True) for piece in one.homes}
    remarks = [
        Remark(homes[segment], segment.line, message)
        for segment, message in dict.fromkeys(translated.remarks)
    ]
    for name, update in zip(names, updates, strict=True):
        remarks += [
            Remark(name, segment.line if segment else None, message)
            for segment, message in update.plan.remarks
        ]
    for remark in remarks:
        logger.warning("%s", remark)
    return remarks
