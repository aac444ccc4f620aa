"""Android's string resources."""

import re
from collections.abc import Hashable, Iterable
from html import unescape
from typing import cast

from docweft.document import Span, Syntax
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.resources.file import ResourceFile
from docweft.formats.resources.members import Member, Message
from docweft.formats.resources.values import UTF16_ESCAPES, Style, Value, unescaped
from docweft.formats.splicing import Change
from docweft.formats.tags import locale_of
from docweft.formats.tree import OTHER, Element, attribute_value, escape_markup, setting_attributes
from docweft.formats.xml import DECLARED_ENCODING, parse_xml

_BACKSLASHED = rf"(?=\\u)(?:{UTF16_ESCAPES})|\\(?s:.)"
_CDATA = re.compile(r"\s*<!\[CDATA\[((?:(?!\]\]>).)*)\]\]>\s*", re.DOTALL)
_IN_QUOTES = re.compile(r'\s*"((?:[^"\\<]++|\\.|<[^<>]*>)*+)"\s*', re.DOTALL)
_LENGTH_LIMIT = re.compile(r"(?i)CHAR[ _]LIMIT\s*[=:]\s*(\d{1,6})")


class _InCdata(Style):
    special = re.compile(_BACKSLASHED)

    def __init__(self, element: Element, *, is_quoted: bool) -> None:
        self._element, self._is_quoted = element, is_quoted

    def escape(self, words: str) -> str:
        return escape_markup(super().escape(words).replace("'", "\\'"), "cdata")

    def finished(self, written: str) -> str:
        """A string that starts with @ or ? names another resource."""
        return re.sub(r"\A\s*(?:<!\[CDATA\[\s*)?(?=[@?])", r"\g<0>\\", written)

    def read(self, content: Content, span: Span, ids: dict[Hashable, int] | None) -> PassageBuilder:
        builder = PassageBuilder(content, collapse=not self._is_quoted, ids=ids)
        self._add_children(builder, self._element, span)
        return builder

    def _add_children(self, builder: PassageBuilder, parent: Element, whole: Span) -> None:
        for child in parent.children:
            if isinstance(child, Span):
                if child.overlaps(whole):
                    self.add(builder, Span(max(child.start, whole.start), min(child.end, whole.end)), whole)
            elif child.name == "g":  # <xliff:g> marks what is not to be translated
                builder.atom(*child.span, child.text(builder.content), child.get("id") or "g")
            elif child.children:
                builder.open(*child.opening, child, child.name)
                self._add_children(builder, child, whole)
                builder.close(*child.closing, child)
            else:
                builder.mark(*child.span, child.name)


class _InXml(_InCdata):
    special = re.compile(rf'\\?&[#\w.:-]+;|<!\[CDATA\[(?s:.*?)\]\]>|\\(?=<)|{_BACKSLASHED}|"')

    def meaning(self, written: str) -> str:
        if written.startswith("<"):
            return re.sub(_BACKSLASHED, lambda escape: unescaped(escape[0]), written[9:-3])
        return (
            unescape(written.removeprefix("\\"))
            if written[-1] == ";"
            else written
            if written == '"'
            else unescaped(written)
        )

    def add_special(self, builder: PassageBuilder, span: Span, meaning: str) -> None:
        """A quotation mark without a backslash is not shown: it only keeps spaces as they are."""
        text = builder.content.text
        if span.of(text) == '"' and "&lt;" not in self._element.inner.of(text):
            builder.mark(*span, "quote")
        elif meaning == span.of(text) != '"':  # an entity of the file's own
            builder.atom(*span, meaning)
        else:
            builder.escaped(*span, meaning)

    def escape(self, words: str) -> str:
        return escape_markup(Style.escape(self, words).replace("'", "\\'"))


class AndroidFile(ResourceFile):
    unencodable = "xmlcharrefreplace"
    line_comment = re.compile(r"[ \t]*<!--[^\r\n]*?-->(?=[ \t]*[\r\n])")

    def read_members(self) -> Member:
        self._resources = parse_xml(self.content)
        if self._resources.name != "resources":
            message = f"expected <resources>, found <{self._resources.tag}>; see --format"
            raise self.content.error(self._resources.span.start, message)
        self.language = self.language or locale_of(self._resources.get("tools:locale"))
        self._unformatted: set[Member] = set()
        root = Member("", self._resources.span)
        comment, end = None, 0
        for element in self._resources.elements():
            if element.tag == OTHER:
                words = " ".join(element.span.of(self.content.text)[4:-3].split())
                if root.members and element.span.end <= end:
                    _describe(root.members[-1], words)
                else:
                    comment = words
                continue
            root.members.append(member := self._member(element))
            _describe(member, comment)
            comment, end = None, self.end_of(member)
        return root

    def _member(self, element: Element) -> Member:
        """Strings, plurals and arrays each have names of their own, and so has each product."""
        kind = element.get("type") if element.name == "item" else element.name
        name = ("" if kind == "string" else f"{kind}/") + element.get("name")
        member = Member(
            f"{name} ({element.get('product')})" if element.get("product") else name, element.span
        )
        member.is_kept = "false" in (element.get("translatable"), self._resources.get("translatable"))
        member.is_list, member.is_plural = kind == "string-array", kind == "plurals"
        if kind == "string":
            member.value = self._value(element)
            if element.get("formatted") == "false":
                self._unformatted.add(member)
        elif member.is_list or member.is_plural:
            for index, item in enumerate(element.elements("item")):
                quantity = attribute_value(self.content, item, "quantity") if member.is_plural else None
                name = item.get("quantity") if quantity else str(index)
                member.members.append(Member(name, item.span, quantity and quantity[0], self._value(item)))
        return member

    def _value(self, element: Element) -> Value:
        text, inner = self.content.text, element.inner
        if cdata := _CDATA.fullmatch(text, *inner):
            inner = Span(*cdata.span(1))
        if quoted := _IN_QUOTES.fullmatch(text, *inner):
            inner = Span(*quoted.span(1))
        return Value(element.inner, inner, (_InCdata if cdata else _InXml)(element, is_quoted=bool(quoted)))

    def syntaxes(self, message: Message) -> tuple[Syntax, ...]:
        return () if message.forms.get("") in self._unformatted else ("java-printf",)

    def declaring(self, language: str) -> Iterable[Change]:
        if found := attribute_value(self.content, self._resources, "tools:locale"):
            yield Change(found[0], [language.partition("-")[0]])

    def borrowing(self, source: ResourceFile) -> Iterable[Change]:
        theirs = cast(AndroidFile, source)._resources.attributes
        lacking = {
            name: theirs[name]
            for name in theirs
            if name.startswith("xmlns:") and not self._resources.get(name)
        }
        return setting_attributes(self.content, self._resources, lacking)

    def declaring_utf8(self) -> Iterable[Change]:
        return self.replacing_encoding(DECLARED_ENCODING)


def _describe(member: Member, comment: str | None) -> None:
    if comment:
        limit = _LENGTH_LIMIT.search(comment)
        member.comment = comment
        for each in (member, *member.members):
            each.max_length = int(limit[1]) if limit else None
