"""Java's properties files."""

import codecs
import re
from typing import cast

from docweft.document import Span, Syntax
from docweft.formats.resources.file import ResourceFile
from docweft.formats.resources.members import Member, Message, comment_above, flat_root
from docweft.formats.resources.values import UTF16_ESCAPES, Style, Value, unescaped

_CONTINUED = r"\\(?:\r\n?|\n)[ \t\f]*"
_BLANK = rf"(?:[ \t\f]|{_CONTINUED})*+"
_LINE = re.compile(
    rf"[ \t\f\r\n]*+(?:[#!][^\r\n]*+|(?P<key>(?:[^\\=: \t\f\r\n]++|{_CONTINUED}|\\.)*+){_BLANK}[=:]?{_BLANK}"
    rf"(?P<value>(?:[^\\\r\n]++|{_CONTINUED}|\\.)*+)\\?)"
)
_BROKEN_ESCAPE = re.compile(r"(?<!\\)(?:\\\\)*+\\u(?![0-9a-fA-F]{4})")
_ESCAPING = "docweft.properties"


def _as_escapes(error: UnicodeError) -> tuple[str, int]:
    error = cast(UnicodeEncodeError, error)
    units = error.object[error.start : error.end].encode("utf-16-be").hex(" ", 2).split()
    return "".join(f"\\u{unit}" for unit in units), error.end


codecs.register_error(_ESCAPING, _as_escapes)


class _PropertiesStyle(Style):
    special = re.compile(rf"{_CONTINUED}|(?=\\u)(?:{UTF16_ESCAPES})|\\.")

    def meaning(self, written: str) -> str:
        return "" if written[1] in "\r\n" else unescaped(written)

    def escape(self, words: str) -> str:
        return words.replace("\\", "\\\\")

    def finished(self, written: str) -> str:
        return f"\\{written}" if written.startswith((" ", "=", ":")) else written


_STYLE = _PropertiesStyle()


class PropertiesFile(ResourceFile):
    """Java reads them as Latin-1 or UTF-8. Escapes are safe in both, so only a file in UTF-8 gets none."""

    unencodable = _ESCAPING

    def read_members(self) -> Member:
        content = self.content
        if content.encoding in ("utf-8", "cp1252"):
            content.honour("ascii" if content.text.isascii() else "latin-1")
        members = []
        for line in _LINE.finditer(content.text):
            if line["key"] is None or line.start("key") == line.end():
                continue
            if broken := _BROKEN_ESCAPE.search(content.text, line.start("key"), line.end()):
                raise content.error(broken.end(), "\\u must be followed by four hexadecimal digits")
            name = _STYLE.special.sub(lambda match: _STYLE.meaning(match[0]), line["key"])
            value = Span(*line.span("value"))
            member = Member(name, Span(line.start("key"), value.end), value=Value(value, value, _STYLE))
            member.comment = comment_above(content, member.span.start, "#!")
            members.append(member)
        return flat_root(members, len(content.text))

    def syntaxes(self, message: Message) -> tuple[Syntax, ...]:
        has_numbered_argument = re.search(r"\{\d", self.words_of(message.forms[""]))
        return ("java",) if has_numbered_argument else ()

    def saved(self, data: bytes) -> bytes:
        return data if self.content.encoding.startswith("utf") else data.decode().encode("ascii", _ESCAPING)
