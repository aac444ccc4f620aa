"""A file's bytes as text, and back."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import chardet

from docweft.document import Span
from docweft.errors import InputError
from docweft.formats import limits

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1255", "cp1256"),
    *("gb18030", "big5", "cp932", "cp949"),
)
_UTF8_LETTER = re.compile(rb"[a-z ]\xc3[\xa0-\xbc]|\xe2\x80[\x93-\xa6]")


class Content:
    """The text of a file without its byte order mark, with what it takes to write it back as it was."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._data = data
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
        self.encoding = codecs.lookup(found or "utf-8").name.removesuffix("-sig").replace("ascii", "utf-8")
        if self.encoding in ("utf-16", "utf-32"):
            self.encoding += "-le" if data.startswith(b"\xff\xfe") else "-be"
        try:
            text = data.decode(self.encoding)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{name}, line {line}: not valid {self.encoding} text; save it as UTF-8"
            ) from error
        if self.encoding in ("cp1250", "cp1252") and (mixed := _UTF8_LETTER.search(data)):
            line = data.count(b"\n", 0, mixed.start()) + 1
            raise InputError(
                f"{name}, line {line}: UTF-8 here, but another encoding elsewhere; save it as UTF-8"
            )
        self.text = text.removeprefix("\ufeff")
        self._bom = text[: len(text) - len(self.text)]
        if "\0" in text:
            raise self.error(self.text.index("\0"), "this is binary data, not text in a supported format")

    def honour(self, declared: str | None) -> None:
        """Take the encoding that the file declares, unless its bytes show that it was saved as Unicode."""
        if not declared or (self.encoding.startswith("utf") and not self._data.isascii()):
            return
        with suppress(LookupError, ValueError):
            text = self._data.decode(declared)
            if "<a>".encode(declared) == b"<a>" and not re.search("[\0\x80-\x9f]", text):
                self.text, self.encoding = text, codecs.lookup(declared).name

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
            # A pipe has no size to ask for, so it is measured by reading.
            too_large = Path(path).stat().st_size > limits.FILE_BYTES
            data = b"" if too_large else file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if too_large or len(data) > limits.FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {limits.FILE_BYTES // 2**20} MB; split it")
    return data


def read_text(path: Path | str) -> str:
    """The text of any file that a user hands in."""
    return Content(read_bytes(path), str(path)).text


def read_lines(path: Path | str) -> list[str]:
    content = Content(read_bytes(path), str(path))
    lines = content.text.removesuffix(content.newline[-1]).split(content.newline[-1])
    return [line.removesuffix("\r") for line in lines] if content.text else []
