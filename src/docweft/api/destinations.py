"""Decides which files to translate, and where each translation goes."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from docweft.api.inputs import PathName, optional_path
from docweft.errors import InputError
from docweft.formats import format_of, read_file
from docweft.formats.outputs import state_of
from docweft.formats.registry import visible_files
from docweft.formats.tags import primary
from docweft.formats.writing import names_folder
from docweft.pipeline.pairing.originals import leans_to, originals_in

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class InMemory:
    """A file that is not on disk. Its name picks the format."""

    data: bytes
    name: str = "text.txt"

    def __str__(self) -> str:
        return self.name


def destinations(
    files: Sequence[PathName | InMemory], named: PathName | None, language: str | None
) -> list[tuple[Path | InMemory, Path | None]]:
    """Each source with its output. `language` is that of the sources, if the user named it."""
    output = optional_path(named)
    if not files:
        raise InputError("give at least one file to translate")
    given = [file if isinstance(file, InMemory) else Path(file) for file in files]
    folders = [file for file in given if isinstance(file, Path) and file.is_dir()]
    if output is None and folders:
        raise InputError(f"{folders[0]} is a folder; name the folder for its translation with -o")
    if output is None or (len(given) == 1 and not folders and not names_folder(named or output)):
        return [(file, output) for file in given]
    sources: dict[Path, Path | InMemory] = {}
    for file in given:
        found: list[tuple[Path | InMemory, Path]] = [(file, output / Path(file.name).name)]
        if isinstance(file, Path) and file in folders:
            found = [
                (path, output / path.relative_to(file))
                for path in _files_to_translate(file, output, language)
            ]
        for source, destination in found:
            if sources.setdefault(destination, source) is not source:
                raise InputError(
                    f"two inputs would both be written to {destination}; give their common folder"
                )
    return [(source, destination) for destination, source in sources.items()]


def _files_to_translate(folder: Path, output: Path, language: str | None) -> list[Path]:
    inside, outside = folder.resolve(), output.resolve()
    if inside == outside:
        raise InputError(f"{output} is also an input and would be overwritten; choose another output")
    found, derived = originals_in(folder, language)
    if outside.is_relative_to(inside):
        if unknown := [path for path in found if path.resolve().is_relative_to(outside)]:
            _leaving_out(folder, unknown, f"that lie in {output}")
        found, derived = (
            [path for path in paths if not path.resolve().is_relative_to(outside)]
            for paths in (found, derived)
        )
    if derived:
        _leaving_out(folder, derived, "that are translations or reports")
    if not found:
        raise InputError(f"{folder} holds no file in a format that docweft reads")
    if others := [path for path in visible_files(folder) if not format_of(path.name)]:
        _leaving_out(folder, others, "in other formats")
    return found


def _leaving_out(folder: Path, paths: Sequence[Path], kind: str) -> None:
    examples = ", ".join(path.relative_to(folder).as_posix() for path in paths[:3]) + ", …" * (len(paths) > 3)
    logger.info("%s: leaving out %d file(s) %s (%s)", folder, len(paths), kind, examples)


def sources_among(
    outputs: Iterable[Path | None], files: Sequence[PathName | InMemory], source: str | None, target: str
) -> list[Path]:
    """The outputs that are really inputs: someone's files, in a source folder and in the source language."""
    folders = [Path(one).resolve() for one in files if not isinstance(one, InMemory) and Path(one).is_dir()]
    return [
        path
        for path in filter(None, outputs)
        if any(map(path.resolve().is_relative_to, folders))
        and state_of(path) == "foreign"
        and leans_to([path], primary(source) or "en", primary(target) or target)
        and not read_file(path, source=source, target=target).bilingual
    ]


def files_of_engine(engine: object) -> list[str]:
    """What may be the names of its configuration or its script, which are inputs too."""
    return [engine, *engine.removeprefix("cmd:").split()] if isinstance(engine, str) else []
