"""Decides which files to translate, and where each translation goes."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from docweft.api.inputs import PathName, optional_path
from docweft.errors import InputError
from docweft.formats import files_in, limits, read_file
from docweft.formats.outputs import state_of
from docweft.formats.records import record_of
from docweft.formats.registry import visible_files
from docweft.formats.resources.names import renamed
from docweft.formats.tags import primary
from docweft.formats.writing import names_folder
from docweft.pipeline.pairing.originals import leans_to, originals_in

logger = logging.getLogger(__name__)

_HIDDEN_PARTS_OF_SITES = (".pages", ".nav.yml", ".meta.yml", ".authors.yml", ".nojekyll")
"""Other hidden files, such as `.env`, may be secret."""


@dataclass(frozen=True)
class InMemory:
    """A file that is not on disk. Its name picks the format."""

    data: bytes
    name: str = "text.txt"

    def __str__(self) -> str:
        return self.name


def destinations(
    files: Sequence[PathName | InMemory], named: PathName | None, language: str | None, target: str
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
        found: list[tuple[Path | InMemory, Path]] = [
            (file, output / renamed(Path(Path(file.name).name), target))
        ]
        if isinstance(file, Path) and file in folders:
            found = [
                (path, output / renamed(path.relative_to(file), target))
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
    return found


def other_files(
    files: Sequence[PathName | InMemory], output: PathName | None, *, copied: bool
) -> dict[Path, Path]:
    """The folders' files that hold no text, by where they are copied to; or none, and a message."""
    folders = [Path(one) for one in files if not isinstance(one, InMemory) and Path(one).is_dir()]
    if copied and not folders:
        raise InputError("--copy-others goes with a folder")
    copies: dict[Path, Path] = {}
    for folder in folders if output else ():
        target, texts = Path(output or ""), set(files_in(folder))
        hidden = (path for name in _HIDDEN_PARTS_OF_SITES for path in folder.rglob(name) if copied)
        is_nested = target.resolve().is_relative_to(folder.resolve())
        others = [
            path
            for path in (*visible_files(folder), *hidden)
            if path not in texts
            and "node_modules" not in path.parts
            and not (is_nested and path.resolve().is_relative_to(target.resolve()))
            and not _is_copy(path, folder)
        ]
        if large := [path for path in others if copied and path.stat().st_size > limits.FILE_BYTES]:
            _leaving_out(folder, large, f"of more than {limits.FILE_BYTES // 2**20} MB, to be copied by hand")
            others = [path for path in others if path not in large]
        if others and not copied:
            _leaving_out(folder, others, "in other formats, which --copy-others would copy")
        copies |= {target / path.relative_to(folder): path for path in others if copied}
    return copies


def _is_copy(path: Path, folder: Path) -> bool:
    """As are the pictures in `docs/fr` when `docs` is translated into `docs/de`."""
    origin = (record := record_of(path)) and record.origin
    return bool(origin and origin.source and Path(origin.source).is_relative_to(folder.resolve()))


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
