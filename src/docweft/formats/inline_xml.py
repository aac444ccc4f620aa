"""The inline elements of XLIFF 1.2, XLIFF 2 and TMX, which mostly share their names."""

import re
from collections.abc import Hashable

from docweft.document import Span
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.first_release import is_first_release
from docweft.formats.tree import OTHER, Element, add_characters
from docweft.formats.xliff_tools import PHRASE

HOLD_NATIVE_CODE = ("bpt", "ept", "it", "ph", "ut")
_OPENING, _CLOSING = ("bpt", "bx", "sc", "sm"), ("ept", "ex", "ec", "em")
_ENCLOSING = ("g", "pc", "mrk", "hi")
_NATIVE_TAG = re.compile(r"<(/?)([A-Za-z][\w:.-]*)[^<>]*?(/?)>")
_PHRASE_TAG = re.compile(r"\{([\w^]{1,5})(?:>|&gt;)|&lt;([\w^]{1,5})\}")
"""Phrase writes its pairs as text: `{1>bold<1}`."""
_BREAK = re.compile(r"(?<![ \t])[ \t]*(?:\r?\n|&#(?:10|x[aA]);|(\t))(?:\s|&#(?:1[03]|x[aAdD]);)*")
_CDATA = re.compile(r"\s*<!\[CDATA\[((?:(?!\]\]>).)*)\]\]>\s*", re.DOTALL)


class InlineReader:
    """Reads one side of a unit. It remembers XLIFF 2's `translate="no"` ranges, which may cross segments."""

    def __init__(self, content: Content, native_codes: dict[str, str] | None = None) -> None:
        self._content = content
        self._native_codes = native_codes or {}
        self._ranges: dict[str, bool] = {}

    def read(self, element: Element, ids: dict[Hashable, int]) -> PassageBuilder:
        whole = _CDATA.fullmatch(self._content.text, *element.inner)
        builder = PassageBuilder(self._content, setting="cdata" if whole else "", ids=ids)
        if whole:
            self._add_text(builder, Span(*whole.span(1)), element)
        else:
            self._add_children(builder, element)
        return builder

    def _add_children(self, builder: PassageBuilder, parent: Element) -> None:
        for child in parent.children:
            if not isinstance(child, Span):
                self._add_element(builder, child)
            elif all(list(self._ranges.values())[-1:]) or child.of(self._content.text).isspace():
                self._add_text(builder, child, parent)
            else:
                start, end = child.trimmed(self._content.text)
                builder.text(child.start, start)
                builder.atom(start, end, child.of(self._content.text), "protected")
                builder.text(end, child.end)

    def _add_text(self, builder: PassageBuilder, span: Span, parent: Element) -> None:
        """Line breaks and tabs are kept, except those that only indent the XML."""

        def add(start: int, end: int) -> None:
            if builder.setting == "cdata":
                builder.text(start, end)
                return
            for tag in _PHRASE_TAG.finditer(text, start, end):
                if parent.inherited("xmlns:m") == PHRASE and not is_first_release():
                    add_characters(builder, Span(start, tag.start()))
                    (builder.open if tag[1] else builder.close)(*tag.span(), tag[1] or tag[2])
                    start = tag.end()
            add_characters(builder, Span(start, end))

        text, position = self._content.text, span.start
        for match in () if "<![CDATA[" in span.of(text) else _BREAK.finditer(text, *span):
            indents = (
                "\n" in match[0] and match[0][-1] in " \t" and parent.inherited("xml:space") != "preserve"
            )
            if not indents or builder.setting == "cdata":
                add(position, match.start())
                builder.gap(*match.span(), "break", is_tab=bool(match[1]))
                position = match.end()
        add(position, span.end)

    def _add_element(self, builder: PassageBuilder, element: Element) -> None:
        name, get = element.name, element.get
        key = get("id") or get("x") or get("mid") or get("i") or name
        pair = get("startRef") or get("rid") or get("i") or get("id")
        if name == "sm" and get("translate"):
            self._ranges[pair] = get("translate") != "no"
        elif name == "em":
            self._ranges.pop(pair, None)
        if name == "mrk" and (get("mtype") == "protected" or get("translate") == "no"):
            builder.atom(*element.span, element.text(self._content), key)
        elif name in _ENCLOSING and element.children:
            builder.open(*element.opening, element, key)
            self._add_children(builder, element)
            builder.close(*element.closing, element)
        elif name in _OPENING:
            builder.open(*element.span, ("pair", pair), key)
        elif name in _CLOSING:
            builder.close(*element.span, ("pair", pair))
        elif name in ("ph", "x", "ut"):
            self._add_placeholder(builder, element, key)
        else:
            builder.mark(*element.span, None if name == OTHER else key)

    def _add_placeholder(self, builder: PassageBuilder, element: Element, key: str) -> None:
        """Tools write variables, line breaks and both halves of a tag pair all as placeholders."""
        get, text = element.get, self._content.text
        native = element.text(self._content) or self._native_codes.get(get("dataRef"))
        native = (native or get("equiv-text") or get("disp") or get("equiv")).strip()
        tag = _NATIVE_TAG.fullmatch(native)
        name = tag[2].lower() if tag else ""
        before, after = text[element.span.start - 1], text[element.span.end]
        parent = element.parent or element
        stands_as_word = (
            before in " \t\n([“«‘\"'" or element.span.start == parent.inner.start
        ) and not after.isalnum()
        if name == "br" or native == "\\n" or {get("ctype"), get("type"), get("subType")} & {"lb", "xlf:lb"}:
            builder.gap(*element.span, key)
        elif tag and tag[1]:
            builder.close(*element.span, name)
        elif tag and not tag[3] and name != "img":
            builder.open(*element.span, name, key)
        elif native and "<" not in native:
            builder.atom(*element.span, native, key)
        elif stands_as_word:
            builder.atom(*element.span, f"{{{key}}}", key)
        else:
            builder.mark(*element.span, key)
