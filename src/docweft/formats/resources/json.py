"""JSON: nested keys as in i18next, Flutter's ARB, and the message objects of browser extensions."""

import json
import re
from collections.abc import Iterator

from docweft.document import Span, Syntax
from docweft.errors import InputError
from docweft.formats.content import Content
from docweft.formats.resources.file import ResourceFile
from docweft.formats.resources.members import Member, Message, check_depth
from docweft.formats.resources.values import Style, Value
from docweft.formats.splicing import Change
from docweft.formats.tags import locale_of

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]]|[^\s,:{}\[\]"]+')
_MESSAGES = ("message", "defaultMessage")
_ABOUT_A_MESSAGE = ("description", "placeholders", "id", "meaning")


class _JsonStyle(Style):
    def meaning(self, written: str) -> str:
        return "\b" if written == "\\b" else super().meaning(written)

    def escape(self, words: str) -> str:
        return json.dumps(words, ensure_ascii=False)[1:-1]


JSON_STRING = _JsonStyle()


def json_members(content: Content, span: Span) -> Member:
    """The standard parser gives no positions, so it only vouches for the text, which is then walked."""
    text = content.text
    try:
        json.loads(span.of(text), parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise content.error(span.start + error.pos, f"malformed JSON ({cause})") from error
    except RecursionError:
        pass  # the walk names the line
    top = Member("", span, is_list=True)
    groups, label = [top], None
    for token in _TOKEN.finditer(text, *span):
        place, group = Span(*token.span()), groups[-1]
        if token[0] in "}]":
            group.span = Span(groups.pop().span.start, place.end)
        elif not group.is_list and label is None:
            label = place
        else:
            name = json.loads(label.of(text)) if label else str(len(group.members))
            member = Member(name, Span((label or place).start, place.end), label, has_commas=True)
            group.members.append(member)
            label = None
            if token[0] in "{[":
                check_depth(content, len(groups), place.start)
                member.is_list = token[0] == "["
                groups.append(member)
            elif token[0][0] == '"':
                member.value = Value.quoted(place, JSON_STRING)
    return top.members[0]


def string_of(member: Member | None, content: Content) -> str | None:
    return json.loads(member.value.span.of(content.text)) if member and member.value else None


def named(group: Member | None, name: str) -> Member | None:
    return next((member for member in group.members if member.name == name), None) if group else None


class JsonFile(ResourceFile):
    _has_icu = False

    def read_members(self) -> Member:
        text = self.content.text
        if not text.strip():
            return Member("", Span(len(text), len(text)))
        root = json_members(self.content, Span(0, len(text)))
        if text[root.span.start] not in "{[":
            raise InputError(f"{self.content.name}, line 1: expected keys and their strings, found one value")
        self._declared = named(root, "@@locale")
        self.language = locale_of(string_of(self._declared, self.content)) or self.language
        self._read_descriptions(root)
        if all(map(_is_message_object, root.members)):
            for member in root.members:
                message = next(each for each in member.members if each.name in _MESSAGES)
                self._has_icu |= message.name == "defaultMessage"
                member.comment = string_of(named(member, "description"), self.content)
                member.value, member.members = message.value, []
        return root

    def _read_descriptions(self, root: Member) -> None:
        """ARB's `@key` describes `key`. Names like `$schema` and `@metadata` are about the file."""
        by_name = {member.name: member for member in root.members}
        for member in root.members:
            member.is_kept = member.name.startswith(("@", "$schema"))
            if member.name.startswith("@") and member.members and (about := by_name.get(member.name[1:])):
                about.comment = string_of(named(member, "description"), self.content)
                self._has_icu = True

    def syntaxes(self, message: Message) -> tuple[Syntax, ...]:
        return ("icu",) if self._has_icu else ("i18next",) if message.is_suffixed else ()

    def declaring(self, language: str) -> Iterator[Change]:
        if self.root.members and self._declared and self._declared.value:
            yield Change(self._declared.value.inner, [language.replace("-", "_")])


class ArbFile(JsonFile):
    _has_icu = True


def _is_message_object(member: Member) -> bool:
    messages = [each for each in member.members if each.name in _MESSAGES and each.value]
    return len(messages) == 1 and all(each.name in _MESSAGES + _ABOUT_A_MESSAGE for each in member.members)
