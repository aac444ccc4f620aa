"""Which module reads which file. A module is imported only when a file needs it."""

from importlib import import_module
from pathlib import Path, PurePath
from typing import NamedTuple

from docweft.errors import InputError
from docweft.formats.content import Content, read_bytes, read_lines
from docweft.formats.lines import LinesFile
from docweft.formats.protocol import ParsedFile


class _Format(NamedTuple):
    reader: str
    suffixes: tuple[str, ...] = ()


FORMATS = {
    "text": _Format("plain.PlainFile", (".txt", ".text")),
    "lines": _Format("lines.LinesFile"),
}


def format_of(name: str) -> str | None:
    """The format that a file's name stands for, if any."""
    suffix = PurePath(name).suffix.lower()
    return next((format for format, entry in FORMATS.items() if suffix in entry.suffixes), None)


def read_file(path: Path | str, format: str | None = None, docids: Path | str | None = None) -> ParsedFile:
    """Read a file in `format`, or in the one that its name stands for. `docids` implies `lines`."""
    if docids is None:
        return parse_bytes(read_bytes(path), str(path), format)
    file = parse_bytes(read_bytes(path), str(path), format or "lines")
    if not isinstance(file, LinesFile):
        raise InputError(f"--docids goes with --format lines, not {format}")
    file.divide(read_lines(docids), str(docids))
    return file


def parse_bytes(data: bytes, name: str, format: str | None = None) -> ParsedFile:
    """Read a file that is already in memory. `name` picks the format and appears in messages."""
    format = (format or format_of(name) or "text").lower()
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    module, _, reader = FORMATS[format].reader.rpartition(".")
    return getattr(import_module(f"docweft.formats.{module}"), reader)(Content(data, name))


def files_in(folder: Path | str) -> list[Path]:
    """The files under a folder whose names stand for a format, in order; not hidden or Office lock files."""
    return sorted(
        path
        for path in Path(folder).rglob("*")
        if format_of(path.name)
        and path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    )
