"""Training text, a line at a time, from plain, gzipped and TMX files."""

import gzip
import io
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import IO, cast

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.content import Content, given_encoding

_READ_WHOLE_BYTES = 16 * 2**20


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            yield cast(IO[bytes], file)
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is too large to guess its encoding; name it with --encoding") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error


def stream_lines(path: Path) -> Iterator[str]:
    with _opened(path) as file:
        head = file.read(_READ_WHOLE_BYTES)
        if len(head) < _READ_WHOLE_BYTES:
            lines: Iterator[str] = io.StringIO(Content(head, str(path)).text if head else "", newline="\n")
        else:
            file.seek(0)
            lines = io.TextIOWrapper(file, given_encoding() or "utf-8-sig", newline="\n")
        for line in lines:
            yield unicodedata.normalize("NFC", line.strip())


def zip_lines(first: Path, *others: Path) -> Iterator[tuple[str, ...]]:
    """Blank lines at the end of a file do not count."""
    paths = first, *others
    for number, lines in enumerate(zip_longest(*map(stream_lines, paths))):
        if None not in lines:
            yield lines
        elif any(lines):
            longer = next(path for path, line in zip(paths, lines, strict=True) if line)
            raise InputError(f"{paths[lines.index(None)]} has no line {number + 1:,}, but {longer} has")


def group_files(files: Sequence[Path]) -> list[tuple[Path, ...]]:
    """Each TMX file alone, and the others two by two: a source and its target."""
    plain = [path for path in files if not _is_tmx(path)]
    if len(plain) % 2 or not files:
        raise InputError("give a source and a target file for each corpus, or a TMX file")
    return [*zip(plain[::2], plain[1::2], strict=True), *((path,) for path in files if _is_tmx(path))]


def stream_corpus(files: tuple[Path, ...], languages: LanguagePair) -> Iterator[tuple[str, ...]]:
    """A source and a target text, and the line of any further file."""
    if len(files) > 1:
        yield from zip_lines(*files)
        return
    from docweft.formats.tmx import stream_pairs

    with _opened(files[0]) as file:
        yield from stream_pairs(file, str(files[0]), languages)


def _is_tmx(path: Path) -> bool:
    return path.name.lower().endswith((".tmx", ".tmx.gz"))
