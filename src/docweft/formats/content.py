"""A file's bytes as text, and back."""

import codecs
import logging
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cached_property, wraps
from itertools import pairwise
from pathlib import Path
from typing import IO, Any, TypeVar, cast

import chardet

from docweft.document import Span
from docweft.errors import InputError
from docweft.formats import limits

logger = logging.getLogger(__name__)

_Task = TypeVar("_Task", bound=Callable[..., Any])
_given: ContextVar[str | None] = ContextVar("encoding", default=None)
_named: ContextVar[set[str] | None] = ContextVar("files whose encoding was named", default=None)


@contextmanager
def assuming(encoding: str | None) -> Iterator[None]:
    """Within this, every file that is not in Unicode is read in `encoding`, if one is given."""
    try:
        encoding = encoding and codecs.lookup(encoding).name
        "".encode(encoding or "utf-8")  # refuses base64 and its like
    except (LookupError, ValueError) as error:
        raise InputError(f"unknown encoding {encoding!r}; give one such as cp1252 or mac-roman") from error
    named = _named.get()
    tokens = _given.set(encoding or _given.get()), _named.set(set() if named is None else named)
    try:
        yield
    finally:
        _given.reset(tokens[0])
        _named.reset(tokens[1])


def honours_encoding(task: _Task) -> _Task:
    """The task's keyword `encoding` holds for all the files that it reads."""

    @wraps(task)
    def run(*arguments: Any, **keywords: Any) -> Any:
        with assuming(keywords.get("encoding")):
            return task(*arguments, **keywords)

    return cast(_Task, run)


def given_encoding() -> str | None:
    return _given.get()


class Content:
    """The text of a file without its byte order mark, with what it takes to write it back as it was."""

    def __init__(self, data: bytes, name: str, *, may_declare: bool = False) -> None:
        """With `may_declare`, the caller calls `name_guess` once any declaration has been honoured."""
        self.name = name
        self._data = data
        detected = chardet.detect(data, max_bytes=len(data) + 1, compat_names=False, prefer_superset=True)
        found = "ascii" if detected["encoding"] == "cp1252" and data.isascii() else detected["encoding"]
        given = _given.get()
        # What is plainly Unicode stays so: one run often reads a new document with an old glossary.
        is_unicode = (found or "").startswith("utf") or (found == "ascii" and (given or "").startswith("utf"))
        self._is_given = bool(given) and not is_unicode
        self.is_guess = not given and not is_unicode and found not in (None, "ascii")
        chosen = given if given and self._is_given else found or "utf-8"
        self.encoding = codecs.lookup(chosen).name.removesuffix("-sig").replace("ascii", "utf-8")
        if self.encoding in ("utf-16", "utf-32"):
            self.encoding += "-be" if data.startswith((b"\xfe\xff", b"\0")) else "-le"
        try:
            text = data.decode(self.encoding)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{name}, line {line}: not valid {self.encoding} text; save it as UTF-8, or see --encoding"
            ) from error
        self.text = text.removeprefix("\ufeff")
        self._bom = text[: len(text) - len(self.text)]
        if "\0" in text:
            raise self.error(self.text.index("\0"), "this is binary data, not text in a supported format")
        if not may_declare:
            self.name_guess()

    def honour(self, declared: str | None) -> None:
        """Take the encoding that the file declares, unless it is in Unicode or the user names another."""
        if not declared or (not self._data.isascii() and (self._is_given or self.encoding.startswith("utf"))):
            return
        with suppress(LookupError, ValueError):
            text = self._data.decode(declared)
            if "<a>".encode(declared) == b"<a>" and not re.search("[\0\x80-\x9f]", text):
                self.text, self.encoding, self.is_guess = text, codecs.lookup(declared).name, False

    def name_guess(self) -> None:
        """Short texts fit several legacy encodings, so the user is told which was taken, once in a run."""
        named = _named.get()
        if self.is_guess and self.name not in (named or ()):
            sample = re.search(r"\w{0,12}[^\0-\x7f]\w{0,12}", self.text)
            logger.warning(
                "%s is not UTF-8 and was read as %s%s; if that is wrong, give --encoding",
                *(self.name, self.encoding, f" (“{sample[0]}”)" if sample else ""),
            )
            if named is not None:
                named.add(self.name)

    @cached_property
    def newline(self) -> str:
        """LF or CRLF; CR only in a file without any LF, as old Macs wrote them."""
        first = re.search(r"\r?\n", self.text)
        return first[0] if first else "\r" if "\r" in self.text else "\n"

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(self.newline[-1], self.text))]

    def lines(self) -> Iterator[Span]:
        """Each line without its end."""
        for start, end in pairwise([*self._line_starts, len(self.text) + 1]):
            if start < len(self.text):
                yield Span(start, end - 1 - self.text.endswith("\r", start, end - 1))

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def error(self, offset: int, message: str) -> InputError:
        return InputError(f"{self.name}, line {self.line_at(offset)}: {message}")

    def encode(self, text: str, errors: str = "strict") -> bytes:
        """`text` as this file was saved."""
        return (self._bom + text).encode(self.encoding, errors)


def read_bytes(path: Path | str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            _check_size(Path(path).stat().st_size, str(path))
            return read_stream(file, str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_stream(stream: IO[bytes], name: str) -> bytes:
    """A pipe has no size to ask for, so it is measured by reading."""
    data = stream.read(limits.FILE_BYTES + 1)
    _check_size(len(data), name)
    return data


def _check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"{name} is larger than the limit of {limits.FILE_BYTES // 2**20} MB; split it")


def read_text(path: Path | str) -> str:
    """The text of any file that a user hands in."""
    return Content(read_bytes(path), str(path)).text


def read_lines(path: Path | str) -> list[str]:
    content = Content(read_bytes(path), str(path))
    lines = content.text.removesuffix(content.newline[-1]).split(content.newline[-1])
    return [line.removesuffix("\r") for line in lines] if content.text else []
