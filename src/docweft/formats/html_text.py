"""Finds the text of an HTML tree that a reader sees."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import groupby

from docweft.document import Segment, Span
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.first_release import is_first_release
from docweft.formats.html_tree import BLOCKS
from docweft.formats.tree import Element, add_characters, attribute_text

CODE = frozenset({"code", "kbd", "samp", "var", "tt", "math"})
_NEVER_TEXT = frozenset({"script", "style", "svg", "rt", "rp"})
_KEPT_BLOCKS = frozenset({"pre", "textarea"})
TEXT_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label", "aria-description", "label", "summary")
_TEXT_METADATA = frozenset({"description", "keywords", "title", "image:alt"})
_READINGS = ("rt", "rp", "rtc")
_DROP_CAP = re.compile(
    r"(?i)drop|initial|lettrine|versal|first-?(?:letter|char)|(?:big|large|stick-?up)-?cap|float\s*:"
)
INITIAL = re.compile(r"\W{0,4}[^\W\d_]")
"""A first letter, with the quotation mark or dash before it."""


def wants_translation(element: Element, inherited: bool) -> bool:
    if "translate" in element.attributes:
        return element.get("translate").lower() != "no"
    is_kept = element.name in CODE or element.name in _KEPT_BLOCKS
    return inherited and not is_kept and "notranslate" not in element.get("class").split()


class HtmlText:
    """With `finds_initials`, a drop cap reads as its letter, and whoever writes must put it back."""

    def __init__(self, content: Content, *, is_html: bool = True, finds_initials: bool = False) -> None:
        self._content = content
        self._is_html = is_html
        self._finds_initials = finds_initials
        self.initials: dict[Span, Span] = {}
        """Each drop cap's element, and the letter in it."""
        self.holders: dict[Segment, Element] = {}
        """The block that each text is in. Attributes have none."""

    def segments(self, block: Element, translate: bool = True) -> Iterator[Segment]:
        translate = wants_translation(block, translate)
        if block.name in _NEVER_TEXT:
            return
        if translate or block.name == "textarea":
            yield from self.attributes(block)
        for are_blocks, group in groupby(block.children, is_block):
            nodes = list(group)
            if are_blocks or not translate or self._is_menu(nodes):
                for node in nodes:
                    if isinstance(node, Element):
                        yield from self.segments(node, translate)
            else:
                builder, inside = PassageBuilder(self._content, collapse=True), []
                self._note_initial(nodes)
                for node in nodes:
                    inside += self._add(builder, node)
                for segment in builder.worded():
                    self.holders[segment] = block
                    yield segment
                yield from inside

    def attributes(self, element: Element) -> Iterator[Segment]:
        names = [name for name in TEXT_ATTRIBUTES if name in element.attributes]
        if element.name in ("link", "style"):
            return
        if element.name == "input" and element.get("type").lower() in ("submit", "reset", "button"):
            names.append("value")
        subject = (element.get("name") or element.get("property")).lower()
        if element.name == "meta" and subject.removeprefix("og:").removeprefix("twitter:") in _TEXT_METADATA:
            names.append("content")
        for name in names:
            yield from attribute_text(self._content, element, name, is_html=self._is_html).worded()

    def _add(self, builder: PassageBuilder, node: Element | Span) -> list[Segment]:
        """Add an inline node; gives the segments that lie inside its tags."""
        if isinstance(node, Span):
            add_characters(builder, node, is_html=self._is_html)
            return []
        if node.name == "br":
            builder.gap(*node.span)
        elif node.span in self.initials:
            builder.escaped(*node.span, node.text(self._content))
        elif node.name == "ruby" and not any(node.find("a", "img")) and not is_first_release():
            # A reading belongs to these very words, so it goes when they do.
            builder.escaped(*node.span, self._without_readings(node))
        elif node.name in _NEVER_TEXT or _is_note_call(node, self._content):
            builder.mark(*node.span)
        elif not wants_translation(node, True):
            builder.atom(*node.span, node.text(self._content))
            return list(self.segments(node))
        elif node.children:
            inside = list(self.attributes(node))
            builder.open(*node.opening, node)
            for child in node.children:
                inside += self._add(builder, child)
            if node.closing.start < node.closing.end:
                builder.close(*node.closing, node)
            return inside
        else:
            builder.mark(*node.span)
            return list(self.attributes(node))
        return []

    def _without_readings(self, element: Element) -> str:
        return "".join(
            unescape(child.of(self._content.text)).strip("\r\n\t ")
            if isinstance(child, Span)
            else self._without_readings(child)
            for child in element.children
            if isinstance(child, Span) or child.name not in _READINGS
        )

    def _note_initial(self, nodes: list[Element | Span]) -> None:
        """A drop cap says so in its class or style, or is a `span` around the first letter of a word."""
        text = self._content.text
        first = next((node for node in nodes if self._is_shown(node)), None)
        if not self._finds_initials or not isinstance(first, Element) or first.name == "a":
            return
        inner, looks = first, f"{first.get('class')} {first.get('style')}"
        while len(inner.children) == 1 and isinstance(inner.children[0], Element):
            inner = inner.children[0]
            looks += inner.get("class")
        if inner.elements() or not INITIAL.fullmatch(first.text(self._content)):
            self._note_initial(first.children[:1] if first.elements() else [])
        elif _DROP_CAP.search(looks) or (
            first.name == "span" and text[first.span.end : first.span.end + 1].isalpha()
        ):
            self.initials[first.span] = inner.inner

    def _is_shown(self, node: Element | Span) -> bool:
        return bool(node.of(self._content.text).strip() if isinstance(node, Span) else node.children)

    def _is_menu(self, nodes: list[Element | Span]) -> bool:
        """Links or labels side by side, with no words between them, are not one sentence."""
        texts = [node.of(self._content.text) for node in nodes if isinstance(node, Span)]
        if any(character.isalnum() for text in texts for character in text.replace("&nbsp;", "")):
            return False
        filled = [node for node in nodes if isinstance(node, Element) and node.children]
        return len(filled) > 1 and all(node.name in ("a", "label") or "-" in node.name for node in filled)


def is_block(node: Element | Span) -> bool:
    """An inline element around blocks, such as a link around a card, counts as one."""
    if isinstance(node, Span) or node.name in _NEVER_TEXT:
        return False
    return node.name in BLOCKS or any(map(is_block, node.children))


def _is_note_call(element: Element, content: Content) -> bool:
    """A footnote's number or a heading's anchor sign, which must not read as part of the word before it."""
    kinds = f"{element.get('epub:type')} {element.get('role')} {element.get('class')}".split()
    if not {"noteref", "doc-noteref", "footnote-ref", "footnote-reference", "headerlink"}.isdisjoint(kinds):
        return True
    if element.name == "sup" and not any(map(str.isalpha, element.text(content))):
        return True
    wrapped = element.children[0] if len(element.children) == 1 else None
    return isinstance(wrapped, Element) and {element.name, wrapped.name} == {"a", "sup"}
