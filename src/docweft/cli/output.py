"""Prints results. Text is UTF-8 and keeps its own line ends on every system."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from docweft.errors import InputError

if TYPE_CHECKING:
    from rich.text import Text


def check_printable(file: Path) -> None:
    """Refuse, before the work, to pour a DOCX or an EPUB into a terminal."""
    from docweft.formats.registry import CONTAINERS, format_of

    if sys.stdout.isatty() and format_of(file.name) in CONTAINERS:
        raise InputError(f"{file} is not text, so the result cannot be shown; name a file for it with -o")


def write(result: bytes | str) -> None:
    """A file's bytes are passed on as they are, unless to a terminal; a report never steers one."""
    from docweft.formats.controls import visible

    if isinstance(result, bytes) and sys.stdout.isatty():
        result = result.decode(errors="surrogateescape")
    sys.stdout.buffer.write(
        visible(result).encode(errors="surrogateescape") if isinstance(result, str) else result
    )
    sys.stdout.buffer.flush()


def show(lines: Iterable["Text"], *, stderr: bool = False) -> None:
    """In colour, if it goes to a terminal."""
    from rich.console import Console

    console = Console(stderr=stderr, soft_wrap=True)
    if console.is_terminal:
        console.print(*lines, sep="\n")
    else:
        console.file.writelines(f"{line.plain}\n" for line in lines)
