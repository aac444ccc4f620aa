"""Decides which files to translate, and where each translation goes."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from docweft.api.inputs import PathName, optional_path
from docweft.errors import InputError
from docweft.formats import files_in, format_of
from docweft.formats.registry import visible_files
from docweft.formats.writing import names_folder

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class InMemory:
    """A file that is not on disk. Its name picks the format."""

    data: bytes
    name: str = "text.txt"

    def __str__(self) -> str:
        return self.name


def destinations(
    files: Sequence[PathName | InMemory], named: PathName | None
) -> list[tuple[Path | InMemory, Path | None]]:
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
            found = [(path, output / path.relative_to(file)) for path in _files_to_translate(file, output)]
        for source, destination in found:
            if sources.setdefault(destination, source) is not source:
                raise InputError(
                    f"two inputs would both be written to {destination}; give their common folder"
                )
    return [(source, destination) for destination, source in sources.items()]


def _files_to_translate(folder: Path, output: Path) -> list[Path]:
    inside, outside = folder.resolve(), output.resolve()
    if inside == outside:
        raise InputError(f"{output} is also an input and would be overwritten; choose another output")
    found = files_in(folder)
    if outside.is_relative_to(inside):  # an earlier run's translations are no sources
        found = [path for path in found if not path.resolve().is_relative_to(outside)]
    if not found:
        raise InputError(f"{folder} holds no file in a format that docweft reads")
    if others := [path.name for path in visible_files(folder) if not format_of(path.name)]:
        examples = ", ".join(others[:3]) + ", …" * (len(others) > 3)
        logger.info("%s: leaving out %d file(s) in other formats (%s)", folder, len(others), examples)
    return found
