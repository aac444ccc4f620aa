"""Reads HTML and SGML, whose end tags may be missing or stray, into a tree."""

import re
from collections.abc import Collection
from html.parser import HTMLParser

from docweft.document import Span
from docweft.formats.content import Content
from docweft.formats.tree import Element, TreeBuilder

VOID = frozenset(re.findall(r"\w+", "area base br col embed hr img input link meta param source track wbr"))
_IN_PARAGRAPHS = re.findall(r"\w+", "button datalist noscript optgroup option select template textarea title")
_END_PARAGRAPHS = re.findall(
    r"\w+",
    """address article aside blockquote body caption center colgroup dd details dialog dir div dl dt fieldset
    figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main
    menu nav noframes ol p pre section summary table tbody td tfoot th thead tr ul""",
)
BLOCKS = frozenset(_IN_PARAGRAPHS + _END_PARAGRAPHS)
_CELLS = ("td", "th", "caption", "colgroup")
_SECTIONS = (*_CELLS, "tr", "thead", "tbody", "tfoot")
# For a start tag: the open elements that it ends, and those that shield the ones above them.
_IMPLIED_ENDS = {
    "li": (("li",), ("ul", "ol", "menu", "dir")),
    **dict.fromkeys(("dd", "dt"), (("dd", "dt"), ("dl",))),
    **dict.fromkeys(("td", "th"), (_CELLS, ("table",))),
    "tr": ((*_CELLS, "tr"), ("table",)),
    **dict.fromkeys(("thead", "tbody", "tfoot"), (_SECTIONS, ("table",))),
    "option": (("option",), ()),
    "optgroup": (("option", "optgroup"), ()),
    **dict.fromkeys(("rb", "rt", "rp"), (("rb", "rt", "rp"), ("ruby",))),
    "body": (("head",), ()),
    "a": (("a",), BLOCKS),
}


def parse_html(content: Content, span: Span | None = None, raw_text: tuple[str, ...] = ()) -> Element:
    """A nameless element that holds the whole text, or `span` of it. `raw_text` elements hold no tags."""
    span = span or Span(0, len(content.text))
    parser = _Parser(content, span)
    if raw_text:
        parser.CDATA_CONTENT_ELEMENTS = raw_text  # type: ignore[misc]
    try:
        parser.feed(parser.source)
    except AssertionError as error:  # how html.parser rejects a broken `<![`
        raise content.error(parser.offset_in_file(), "malformed HTML declaration") from error
    if re.match(r"<[a-zA-Z!/?]", parser.rawdata) and not parser.cdata_elem:
        raise content.error(parser.offset_in_file(), "a tag or comment is never closed")
    while len(parser.tree.open) > 1:
        parser.tree.end(Span(span.end, span.end))
    return parser.tree.end(Span(span.end, span.end))


class _Parser(HTMLParser):
    def __init__(self, content: Content, span: Span) -> None:
        super().__init__(convert_charrefs=True)
        self.tree = TreeBuilder(content, span.start)
        self.source = span.of(content.text)
        self._text = content.text
        self._lines = [span.start, *(span.start + match.end() for match in re.finditer("\n", self.source))]

    def offset_in_file(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def _up_to(self, ending: str, skipping: int = 0) -> Span:
        start = self.offset_in_file()
        return Span(start, self._text.index(ending, start + skipping) + len(ending))

    def _end_open(self, tags: tuple[str, ...], shields: Collection[str], at: int) -> None:
        outermost = len(self.tree.open)
        for depth in reversed(range(len(self.tree.open))):
            if self.tree.open[depth].tag in shields:
                break
            if self.tree.open[depth].tag in tags:
                outermost = depth
        while len(self.tree.open) > outermost:
            self.tree.end(Span(at, at))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]], *, empty: bool = False) -> None:
        start = self.offset_in_file()
        end = start + len(self.get_starttag_text() or "")
        if tag in BLOCKS and tag not in _IN_PARAGRAPHS:
            self._end_open(("p",), ("button", "td", "th", "object", "template"), start)
        if tag in _IMPLIED_ENDS:
            self._end_open(*_IMPLIED_ENDS[tag], start)
        self.tree.start(tag, {name: value or "" for name, value in reversed(attrs)}, Span(start, end))
        if empty or tag in VOID:
            self.tree.end(Span(end, end))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs, empty=True)

    def handle_endtag(self, tag: str) -> None:
        span = self._up_to(">")
        if all(element.tag != tag for element in self.tree.open):
            self.tree.other(span)
            return
        while self.tree.open[-1].tag != tag:
            self.tree.end(Span(span.start, span.start))
        self.tree.end(span)

    def handle_comment(self, data: str) -> None:
        self.tree.other(
            self._up_to(
                ">",
                skipping=len(data) + 2 + 2 * self._text.startswith(f"<!--{data}--", self.offset_in_file()),
            )
        )

    def handle_decl(self, decl: str) -> None:
        self.tree.other(self._up_to(">", skipping=len(decl) + 2))

    handle_pi = unknown_decl = handle_decl  # type: ignore[assignment]
