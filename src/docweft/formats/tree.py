"""XML and HTML as a tree that knows where each of its parts lies in the file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from html import unescape
from html.entities import html5

from docweft.document import Span
from docweft.formats import limits
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.splicing import Change, Part, insertion

OTHER = "!"
"""The name of a node that is no element: a comment, an instruction, a stray end tag."""

_ATTRIBUTE = re.compile(r"""([^\s=/>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
_NOT_LITERAL = re.compile(r"&(?:#\d{1,8}|#[xX][0-9a-fA-F]{1,8}|[\w.:-]+);|<!\[CDATA\[(.*?)\]\]>", re.DOTALL)
_NOT_LITERAL_IN_HTML = re.compile(r"&(?:#\d{1,8}|#[xX][0-9a-fA-F]{1,8}|\w+);?")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(eq=False, slots=True)
class Element:
    """Children are elements and spans of character data. Without an end tag, `closing` is empty."""

    tag: str
    attributes: dict[str, str]
    opening: Span
    closing: Span
    parent: "Element | None" = None
    children: list["Element | Span"] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The tag without its namespace prefix."""
        return self.tag.rpartition(":")[2]

    @property
    def prefix(self) -> str:
        return self.tag.removesuffix(self.name)

    @property
    def span(self) -> Span:
        return Span(self.opening.start, self.closing.end)

    @property
    def inner(self) -> Span:
        return Span(self.opening.end, self.closing.start)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def elements(self, *names: str) -> list["Element"]:
        """The child elements with one of these names, or all of them."""
        return [c for c in self.children if isinstance(c, Element) and (not names or c.name in names)]

    def first(self, *names: str) -> "Element | None":
        return next((c for c in self.children if isinstance(c, Element) and c.name in names), None)

    def find(self, *names: str) -> Iterator["Element"]:
        """The descendants with one of these names, in order, without looking inside them."""
        waiting = self.children[::-1]
        while waiting:
            if isinstance(node := waiting.pop(), Element):
                if node.name in names:
                    yield node
                else:
                    waiting += node.children[::-1]

    def inherited(self, attribute: str) -> str:
        element: Element | None = self
        while element and attribute not in element.attributes:
            element = element.parent
        return element.attributes[attribute] if element else ""

    def text(self, content: Content) -> str:
        return "".join(
            child.text(content)
            if isinstance(child, Element)
            else _NOT_LITERAL.sub(_value, child.of(content.text))
            for child in self.children
        )


def descendants(elements: Iterable[Element]) -> Iterator[Element]:
    """These and all inside them, in order."""
    waiting = list(elements)[::-1]
    while waiting:
        yield (element := waiting.pop())
        waiting += element.elements()[::-1]


class TreeBuilder:
    """Takes the tags that a parser finds, in order; what lies between them is character data."""

    def __init__(self, content: Content, start: int = 0) -> None:
        self.content = content
        self.open = [Element("", {}, Span(start, start), Span(start, start))]
        self._position = start

    def _reach(self, offset: int) -> None:
        if self._position < offset:
            self.open[-1].children.append(Span(self._position, offset))
            self._position = offset

    def start(self, tag: str, attributes: dict[str, str], span: Span) -> None:
        if len(self.open) > limits.NESTING:
            raise self.content.error(
                span.start, f"elements are nested deeper than the limit of {limits.NESTING}"
            )
        self._reach(span.start)
        element = Element(tag, attributes, span, span, self.open[-1])
        self.open[-1].children.append(element)
        self.open.append(element)
        self._position = span.end

    def end(self, span: Span) -> Element:
        self._reach(span.start)
        element = self.open.pop()
        element.closing, self._position = span, span.end
        return element

    def other(self, span: Span) -> None:
        self.start(OTHER, {}, span)
        self.end(Span(span.end, span.end))


def _value(match: re.Match[str]) -> str:
    return match[1] if match.lastindex else unescape(match[0])


def add_characters(builder: PassageBuilder, span: Span, *, is_html: bool = False) -> None:
    """Add character data, reading its references. An entity that only a DTD knows is kept as it stands."""
    position = span.start
    for match in (_NOT_LITERAL_IN_HTML if is_html else _NOT_LITERAL).finditer(builder.content.text, *span):
        builder.text(position, match.start())
        if is_html or match.lastindex or match[0][1] == "#" or match[0][1:] in html5:
            builder.escaped(*match.span(), _value(match))
        else:
            builder.atom(*match.span(), match[0])
        position = match.end()
    builder.text(position, span.end)


def escape_markup(words: str, setting: str = "") -> str:
    """`setting` is the quotation mark around an attribute, `unquoted` for one without, or `cdata`."""
    words = NOT_IN_XML.sub("", words)
    if setting == "cdata":
        return words.replace("]]>", "]]]]><![CDATA[>")
    words = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    if setting == "unquoted":
        return re.sub(r"""[\s"'=`]""", lambda match: f"&#{ord(match[0])};", words)
    return words.replace(setting, "&quot;" if setting == '"' else "&#39;") if setting in ('"', "'") else words


def attribute_value(content: Content, element: Element, attribute: str) -> tuple[Span, str] | None:
    """Where an attribute's value lies, and the setting in which to escape it."""
    start, end = element.opening
    for match in _ATTRIBUTE.finditer(content.text, start + 1 + len(element.tag), end):
        if match[1].lower() == attribute.lower() and (group := match.lastindex or 1) > 1:
            return Span(*match.span(group)), ('"', "'", "unquoted")[group - 2]
    return None


def attribute_text(
    content: Content, element: Element, attribute: str, *, is_html: bool = False
) -> PassageBuilder:
    span, setting = attribute_value(content, element, attribute) or (Span(0, 0), "")
    builder = PassageBuilder(content, collapse=True, setting=setting)
    add_characters(builder, span, is_html=is_html)
    return builder


def setting_attributes(content: Content, element: Element, values: dict[str, str]) -> Iterator[Change]:
    """The changes that give an element these attributes."""
    for attribute, value in values.items():
        if found := attribute_value(content, element, attribute):
            yield Change(found[0], [escape_markup(value, found[1])])
        else:
            end = element.opening.start + len(
                element.opening.of(content.text)[:-1].removesuffix("/").rstrip()
            )
            yield insertion(end, f' {attribute}="', escape_markup(value, '"'), '"')


def retagged(
    content: Content, element: Element, tag: str, values: Mapping[str, str | None], inner: str
) -> str:
    """An element with another tag, attributes and content. An attribute of None is dropped."""
    opening, closing = (span.of(content.text) for span in (element.opening, element.closing))
    is_empty = opening.endswith("/>") and not closing
    if values or tag != element.tag or (is_empty and inner):
        start = 1 + len(element.tag)
        kept = (one[0] for one in _ATTRIBUTE.finditer(opening, start) if one[1] not in values)
        new = (f'{name}="{escape_markup(one, chr(34))}"' for name, one in values.items() if one is not None)
        opening = f"<{' '.join((tag, *kept, *new))}{'/' * (is_empty and not inner)}>"
        closing = f"</{tag}>" * bool(closing or (is_empty and inner))
    return opening + inner + closing


def filling(element: Element, parts: list[Part]) -> Change:
    """The change that replaces an element's content, even if it is written `<empty/>`."""
    if element.closing.start < element.closing.end:
        return Change(element.inner, parts)
    return Change(Span(element.opening.end - 2, element.opening.end), [">", *parts, f"</{element.tag}>"])


def beside(model: Element, previous: Element | None, following: Element | None) -> int | None:
    """Where an element of another file belongs: next to a neighbour, inside the same kind of parent."""
    for element, side in ((previous, 1), (following, 0)):
        while element and element.parent and model.parent:
            if element.parent.name == model.parent.name:
                return element.span[side]
            element = element.parent
    return None


def following(content: Content, element: Element, parts: list[Part]) -> Change:
    """The change that adds a sibling after an element, on a line of its own if the element has one."""
    before = content.text[max(element.span.start - 200, 0) : element.span.start]
    indent = before[len(before.rstrip(" \t")) :]
    starts_line = before.removesuffix(indent).endswith("\n")
    return insertion(element.span.end, content.newline + indent if starts_line else "", *parts)
