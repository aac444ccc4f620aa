"""Apple's strings files."""

import re

from docweft.document import Span, Syntax
from docweft.formats.resources.file import ResourceFile
from docweft.formats.resources.members import Member, Message, flat_root
from docweft.formats.resources.values import Style, Value

_BETWEEN = r"(?:\s++|//[^\r\n]*+|/\*(?s:.*?)\*/)*+"
_STRING = r'"(?:[^"\\]++|\\(?s:.))*+"|[\w$:./-]++'
_SKIPPED = re.compile(_BETWEEN)
_ENTRY = re.compile(rf"(?P<key>{_STRING}){_BETWEEN}(?:={_BETWEEN}(?P<value>{_STRING}){_BETWEEN})?;")
_COMMENT = re.compile(r"//([^\r\n]*)|/\*(.*?)\*/", re.DOTALL)
_NO_COMMENT = "No comment provided by engineer."
_QUOTED = Style()


class _Bare(Style):
    """A single word needs no quotes."""

    def finished(self, written: str) -> str:
        return written if re.fullmatch(r"\w+", written, re.ASCII) else f'"{written}"'


class StringsFile(ResourceFile):
    line_comment = re.compile(r"[ \t]*(?://[^\r\n]*|/\*[^\r\n]*?\*/(?=[ \t]*(?:[\r\n]|\Z)))")

    def read_members(self) -> Member:
        text, members, position = self.content.text, [], 0
        while (start := _SKIPPED.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            if not (entry := _ENTRY.match(text, start)):
                raise self.content.error(start, 'expected "key" = "value";')
            name = _QUOTED.special.sub(lambda match: _QUOTED.meaning(match[0]), _unquoted(entry["key"]))
            member = Member(name, Span(*entry.span()))
            if entry["value"]:
                span = Span(*entry.span("value"))
                member.value = (
                    Value.quoted(span, _QUOTED) if entry["value"][0] == '"' else Value(span, span, _Bare())
                )
            end = self.end_of(member)
            comments = [
                *_COMMENT.findall(text, position, start)[-1:],
                *_COMMENT.findall(text, entry.end(), end),
            ]
            words = " ".join(" ".join(map("".join, comments)).split())
            member.comment = words if words not in ("", _NO_COMMENT) else None
            members.append(member)
            position = end
        return flat_root(members, len(text))

    def syntaxes(self, message: Message) -> tuple[Syntax, ...]:
        return ("objc",)


def _unquoted(string: str) -> str:
    return string[1:-1] if string[0] == '"' else string
