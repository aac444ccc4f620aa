"""A document that was sent with a request, and what is asked of its translation."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import get_ident
from typing import Any, Literal

from fastapi import HTTPException

from docweft.api.translating import Translation, translate
from docweft.errors import DocweftError
from docweft.formats import ParsedFile, read_file, segments_of
from docweft.formats.content import assuming
from docweft.formats.protocol import Side
from docweft.language.codes import language_locale, language_pair
from docweft.server.detecting import detect
from docweft.server.engines import Engines
from docweft.server.fields import Fields, File, Upload

MOST_CHARACTERS = 1_000_000
AUTO = "auto"
_BEYOND_DOUBT = 99
"""A translation must not be mended by the grammar of another language."""


class Document(Fields):
    file: File
    """The source, or a bilingual file."""
    source: str = AUTO
    target: str | None = None
    """Needed unless the file declares it, or comes with its translation."""
    format: str | None = None
    """By default, what the file's name stands for."""
    encoding: str | None = None
    """That of the files which are not in Unicode. By default it is guessed."""
    glossary: File | None = None
    cast: File | None = None
    formality: Literal["formal", "informal"] | None = None

    def saved(self, folder: Path) -> dict[str, Any]:
        """The fields, with each file's path under `folder` in its place."""
        return {
            name: f"{name}/{value.saved(folder / name).name}" if isinstance(value, Upload) else value
            for name, value in self
            if name != "api_key"
        }


class PairedDocument(Document):
    translation: File | None = None
    rules: str | None = None
    """Levels for some rules, as in `doubled-word=off,end-space=error`."""


class Stored:
    """A `Document` that was saved."""

    def __init__(self, folder: Path, fields: dict[str, Any], engines: Engines) -> None:
        self.notes: list[str] = []
        paths = {
            name: folder / fields[name] if fields.get(name) else None
            for name in ("glossary", "cast", "translation")
        }
        self.path, self.translation, self._engines = (
            folder / fields["file"],
            paths.pop("translation"),
            engines,
        )
        source, target = (
            language_locale(name) if name and name != AUTO else None
            for name in (fields["source"], fields["target"])
        )
        reading = {name: fields.get(name) for name in ("format", "encoding")}

        def read(path: Path, side: Side) -> ParsedFile:
            with assuming(reading["encoding"]):
                return read_file(path, reading["format"], source=source, target=target, side=side)

        self.parsed = read(self.path, "source")
        text = _text_within_limit(self.parsed)
        self.parsed_translation = self.translation and read(self.translation, "translation")
        if file := self.parsed_translation:
            translated = _text_within_limit(file)
            target = target or self.parsed.translation_language or file.translation_language
            if not target and (found := detect(translated, engines.targets)).confidence >= _BEYOND_DOUBT:
                target = found.language
        source = source or self.parsed.language or detect(text, engines.sources).language
        self.options: dict[str, Any] = {
            "source_language": source,
            "target_language": target or self.parsed.translation_language,
            "formality": fields["formality"],
            **reading,
            **paths,
        }

    @property
    def is_translated(self) -> bool:
        return bool(self.translation) or any(
            one.translation and one.translation.plain for one in segments_of(self.parsed)
        )

    def translated(self) -> Translation:
        if not self.options["target_language"]:
            raise HTTPException(400, "Invalid request: missing target parameter")
        engine = self._engines.get(
            language_pair(self.options["source_language"], self.options["target_language"])
        )
        # Without an output, no journal keeps the text after the server has deleted the file.
        return translate(self.path, engine=engine, **self.options)


def remarks_of(result: Translation) -> list[str]:
    return [f"Line {one.line}: {one.message}" if one.line else one.message for one in result.remarks]


def _text_within_limit(file: ParsedFile) -> str:
    text = " ".join(segment.text.plain for segment in segments_of(file))
    if len(text) > MOST_CHARACTERS:
        raise HTTPException(413, f"the file has over {MOST_CHARACTERS:,} characters; use the command line")
    return text


def without_folder(message: str, folder: Path) -> str:
    """Users know their files by name, and the server's paths are none of their business."""
    return re.sub(rf"{re.escape(str(folder))}[/\\]\w+[/\\]", "", message)


@contextmanager
def hiding(folder: Path) -> Iterator[None]:
    try:
        yield
    except DocweftError as error:
        error.args = (without_folder(str(error), folder),)
        raise


@contextmanager
def noting(folder: Path) -> Iterator[list[str]]:
    """What this thread's readers have to say, such as a guessed encoding. It is for the sender alone."""
    notes: list[str] = []
    thread, logger = get_ident(), logging.getLogger("docweft.formats")

    class Noter(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread and (note := without_folder(record.getMessage(), folder)) not in notes:
                notes.append(note)

    logger.addHandler(noter := Noter())
    try:
        yield notes
    finally:
        logger.removeHandler(noter)


@contextmanager
def unpacked(document: Document, engines: Engines) -> Iterator[Stored]:
    with TemporaryDirectory() as name, hiding(folder := Path(name).resolve()), noting(folder) as notes:
        stored = Stored(folder, document.saved(folder), engines)
        stored.notes = notes
        yield stored
