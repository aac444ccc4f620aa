"""Reads XML with expat. No DTD or external entity is ever loaded, and no entity is expanded in text."""

import re
from collections.abc import Iterable
from xml.parsers import expat

from docweft.document import Span
from docweft.errors import InputError
from docweft.formats.content import Content
from docweft.formats.protocol import Request
from docweft.formats.splicing import Change, SplicedFile
from docweft.formats.tree import OTHER, Element, TreeBuilder, escape_markup

_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+>""")
DECLARED_ENCODING = re.compile(r"""\A\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']*)""")


def parse_xml(content: Content) -> Element:
    """The root element."""
    declared = DECLARED_ENCODING.match(content.text)
    content.honour(declared and declared[1])
    text, tree = content.text, TreeBuilder(content)
    skipped = len(text) - len(text.lstrip())
    data = text[skipped:].encode()
    parser = expat.ParserCreate("utf-8")
    byte, character = 0, skipped

    def position() -> int:
        nonlocal byte, character
        character += len(data[byte : parser.CurrentByteIndex].decode())
        byte = parser.CurrentByteIndex
        return character

    def start(tag: str, attributes: dict[str, str]) -> None:
        tree.start(tag, attributes, Span(*_TAG.match(text, position()).span()))  # type: ignore[union-attr]

    def end(tag: str) -> None:
        opened = tree.open[-1].opening.end
        if text[opened - 2] == "/":
            tree.end(Span(opened, opened))
        else:
            tree.end(Span(position(), text.index(">", character) + 1))

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CommentHandler = lambda _: tree.other(Span(position(), text.index("-->", character + 4) + 3))
    parser.ProcessingInstructionHandler = lambda *_: tree.other(
        Span(position(), text.index("?>", character) + 2)
    )
    # Any default handler stops expat from expanding entities.
    parser.DefaultHandler = len
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, skipped)
        raise InputError(
            f"{content.name}, line {line}: malformed XML ({expat.ErrorString(error.code)})"
        ) from error
    return next(element for element in tree.open[0].elements() if element.tag != OTHER)


class XmlFile(SplicedFile):
    unencodable = "xmlcharrefreplace"
    roots: tuple[str, ...] = ()
    """The names that the root element may have; any, if empty."""

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        self.root = parse_xml(content)
        if self.roots and self.root.name not in self.roots:
            expected = " or ".join(f"<{name}>" for name in self.roots)
            raise content.error(
                self.root.span.start, f"expected {expected}, found <{self.root.tag}>; see --format"
            )

    def escape(self, words: str, setting: str) -> str:
        return escape_markup(words, setting)

    def declaring_utf8(self) -> Iterable[Change]:
        return self.replacing_encoding(DECLARED_ENCODING)
