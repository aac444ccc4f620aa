"""A document that was sent with a request, and what is asked of its translation."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from fastapi import HTTPException

from docweft.api.translating import Translation, translate
from docweft.errors import DocweftError
from docweft.formats import ParsedFile, read_file, segments_of
from docweft.language.codes import language_code, language_pair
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


class Stored:
    """A `Document` that was saved."""

    def __init__(self, folder: Path, fields: dict[str, Any], engines: Engines) -> None:
        paths = {
            name: folder / fields[name] if fields.get(name) else None
            for name in ("glossary", "cast", "translation")
        }
        self.path, self.translation, self._engines = (
            folder / fields["file"],
            paths.pop("translation"),
            engines,
        )
        source, target = None if fields["source"] == AUTO else fields["source"], fields["target"]
        self.parsed = read_file(
            self.path, source=source and language_code(source), target=target and language_code(target)
        )
        text = _text_within_limit(self.parsed)
        if self.translation:
            file = read_file(self.translation, side="translation", source=source, target=target)
            translated = _text_within_limit(file)
            target = target or self.parsed.translation_language or file.translation_language
            if not target and (found := detect(translated, engines.targets)).confidence >= _BEYOND_DOUBT:
                target = found.language
        source = source or self.parsed.language or detect(text, engines.sources).language
        self.options: dict[str, Any] = {
            "source_language": source,
            "target_language": target or self.parsed.translation_language,
            "formality": fields["formality"],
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
def unpacked(document: Document, engines: Engines) -> Iterator[Stored]:
    with TemporaryDirectory() as name, hiding(folder := Path(name).resolve()):
        yield Stored(folder, document.saved(folder), engines)
