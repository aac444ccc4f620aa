"""Large UTF-8 model files, gzipped or not, read a block of lines at a time."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, TypeVar

from docweft.errors import ModelError

_BLOCK_LINES = 10_000
Line = TypeVar("Line")


@contextmanager
def reading(path: Path, kind: str) -> Iterator[IO[str]]:
    """Open a model file. A `ValueError` inside the block means that it is not of its `kind`."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            yield file
    except OSError as error:
        raise ModelError(f"cannot read {path}: {error.strerror or error}") from error
    except (ValueError, EOFError, zlib.error) as error:
        raise ModelError(f"{path} is not {kind} in text form: {error}") from error


def writing(path: Path) -> IO[str]:
    if path.suffix == ".gz":
        return gzip.open(path, "wt", compresslevel=3, encoding="utf-8", newline="\n")
    return path.open("w", encoding="utf-8", newline="\n")


def blocks(lines: Iterator[Line]) -> Iterator[list[Line]]:
    while block := list(islice(lines, _BLOCK_LINES)):
        yield block


def fields(text: str) -> list[str]:
    """Split at ASCII spaces only: to Moses and KenLM, a no-break space is part of a word."""
    return list(filter(None, text.replace("\t", " ").replace("\n", " ").split(" ")))
