"""Prints results. Text is UTF-8 and keeps its own line ends on every system."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.text import Text


def write(result: bytes | str) -> None:
    sys.stdout.buffer.write(result.encode() if isinstance(result, str) else result)
    sys.stdout.buffer.flush()


def show(lines: Iterable["Text"], *, stderr: bool = False) -> None:
    """In colour, if it goes to a terminal."""
    from rich.console import Console

    console = Console(stderr=stderr, soft_wrap=True)
    if console.is_terminal:
        console.print(*lines, sep="\n")
    else:
        console.file.writelines(f"{line.plain}\n" for line in lines)
