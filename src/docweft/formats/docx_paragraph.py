"""Reads a Word paragraph as one text, however many runs it is stored in, and writes it back as runs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from docweft.document import Span, Text
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.docx_direction import by_direction, directed
from docweft.formats.passage import Passage, Piece
from docweft.formats.splicing import Change, Part
from docweft.formats.tree import Element, add_characters, escape_markup

_WRAPPERS = ("hyperlink", "ins", "moveTo", "smartTag", "customXml", "sdt", "dir", "bdo")
_DISPOSABLE = ("pPr", "rPr", "proofErr", "lastRenderedPageBreak", "softHyphen", "smartTagPr", "customXmlPr")
_INVISIBLE_PROPERTIES = ("lang", "noProof", "webHidden", "rPrChange", "bCs", "iCs", "szCs", "kern", "spacing")
_CODE_STYLE = re.compile(
    r"(?i:verbatim|preformatted|sourcecode|html(?:code|keyboard|sample|typewriter))|Code(?![a-z])|^code"
)
_LINKING_FIELD = re.compile(r"\s*(?:HYPERLINK|TOC)\b")

Look = tuple[str, ...]
"""The visible properties of a run."""


def has_code_style(properties: Element | None) -> bool:
    style = properties and properties.first("pStyle", "rStyle")
    return bool(style and _CODE_STYLE.search(style.get(f"{style.prefix}val")))


@dataclass
class _Stretch:
    """The runs directly inside a paragraph or a link. Those that differ from the usual look become pairs."""

    usual: Look
    properties: Element | None
    current: Look = ()
    is_open: bool = False


@dataclass
class Paragraph:
    content: Content
    element: Element
    texts: list[Element] = field(default_factory=list)
    """Its `<w:t>` elements, in order."""
    _properties: dict[int, Element | None] = field(default_factory=dict)
    """The run properties in force inside each pair; 0 stands for the paragraph."""
    _inside_runs: dict[Span, Span] = field(default_factory=dict)
    """For codes that have to stand in a run, such as a tab: that run's properties."""

    def read(self) -> PassageBuilder:
        builder = PassageBuilder(self.content)
        self._add_nodes(builder, self.element.elements(), 0)
        return builder

    def _look(self, run: Element) -> Look:
        properties, look = run.first("rPr"), []
        for each in properties.elements() if properties else ():
            values = each.attributes
            if each.name == "rFonts":
                # Word splits runs by fonts for scripts that do not occur in them.
                script = "eastAsia" if max(self._words([run]), default="") >= "\u2e80" else "ascii"
                values = {name: value for name, value in values.items() if script in name}
            if each.name not in _INVISIBLE_PROPERTIES and (values or each.name != "rFonts"):
                look.append(f"{each.name}{sorted(values.items())}")
        return tuple(sorted(look))

    def _stretch(self, nodes: list[Element]) -> _Stretch:
        lengths: Counter[Look] = Counter()
        runs: dict[Look, Element] = {}
        for run in nodes:
            length = sum(len(each.inner.of(self.content.text).strip()) for each in run.elements("t"))
            if run.name == "r" and length and not has_code_style(run.first("rPr")):
                lengths[look := self._look(run)] += length
                runs.setdefault(look, run)
        # The plainest look is the usual one, even where most of the paragraph is bold.
        usual = min(lengths, key=lambda look: (len(look), -lengths[look]), default=())
        return _Stretch(usual, runs[usual].first("rPr") if runs else None)

    def _add_nodes(self, builder: PassageBuilder, nodes: list[Element], id: int) -> None:
        stretch, index = self._stretch(nodes), 0
        self._properties[id] = stretch.properties
        while index < len(nodes):
            node, last = nodes[index], index
            if bounds := _field_at(nodes, index):
                self._end_look(builder, stretch, node.span.start)
                last = bounds[1]
                self._add_field(builder, nodes[index : last + 1], bounds[0] - index)
            elif node.tag == f"{self.element.prefix}r" and has_code_style(node.first("rPr")):
                builder.atom(*node.span, self._words([node]))
            elif node.tag == f"{self.element.prefix}r" and self._is_note_call(node):
                builder.mark(*node.span)
            elif node.tag == f"{self.element.prefix}r":
                self._add_run(builder, node, stretch)
            elif node.name in _WRAPPERS and (
                inside := (node.first("sdtContent") or node).elements("r", *_WRAPPERS)
            ):
                self._end_look(builder, stretch, node.span.start)
                inside = [
                    each
                    for each in (node.first("sdtContent") or node).elements()
                    if each.name not in _DISPOSABLE
                ]
                self._add_pair(builder, node.span, inside)
            elif node.name in ("fldSimple", "oMath"):
                builder.atom(*node.span, self._words([node]))
            elif node.name not in _DISPOSABLE:
                builder.mark(*node.span)
            index = last + 1
        self._end_look(builder, stretch, nodes[-1].span.end if nodes else 0)

    def _is_note_call(self, run: Element) -> bool:
        """A raised number or sign, which must not read as part of the word before it."""
        words = self._words([run]) if "superscript" in _properties_of(run).of(self.content.text) else ""
        return bool(words) and words == words.strip() and not any(map(str.isalpha, words))

    def _add_pair(self, builder: PassageBuilder, whole: Span, inside: list[Element]) -> None:
        id = builder.open(whole.start, inside[0].span.start, whole)
        self._add_nodes(builder, inside, id)
        builder.close(inside[-1].span.end, whole.end, whole)

    def _add_field(self, builder: PassageBuilder, nodes: list[Element], separator: int) -> None:
        """Word computes a field's text, as for a page number, except in links and tables of contents."""
        whole = Span(nodes[0].span.start, nodes[-1].span.end)
        instruction = "".join(each.text(self.content) for node in nodes for each in node.find("instrText"))
        if _LINKING_FIELD.match(instruction) and (result := nodes[separator + 1 : -1]):
            self._add_pair(builder, whole, result)
        else:
            builder.atom(*whole, self._words(nodes))

    def _words(self, nodes: list[Element]) -> str:
        return "".join(text.text(self.content) for node in nodes for text in node.find("t"))

    def _add_run(self, builder: PassageBuilder, run: Element, stretch: _Stretch) -> None:
        for child in run.elements():
            if child.name == "t":
                if child.inner.of(self.content.text).strip() or self._look(run) == stretch.usual:
                    self._take_look(builder, run, stretch, child.span.start)
                self.texts.append(child)
                add_characters(builder, child.inner)
            elif child.name == "noBreakHyphen":
                builder.escaped(child.span.start, child.span.end, "\u2011")
            elif child.name not in _DISPOSABLE:
                self._inside_runs[child.span] = _properties_of(run)
                if child.name in ("tab", "ptab", "br", "cr"):
                    builder.gap(*child.span, is_tab=child.name.endswith("tab"))
                else:
                    builder.mark(*child.span)

    def _take_look(self, builder: PassageBuilder, run: Element, stretch: _Stretch, at: int) -> None:
        look = self._look(run)
        if look != stretch.current:
            self._end_look(builder, stretch, at)
        if look != stretch.usual and not stretch.is_open:
            self._properties[builder.open(at, at, "look")] = run.first("rPr")
            stretch.is_open = True
        stretch.current = look

    def _end_look(self, builder: PassageBuilder, stretch: _Stretch, at: int) -> None:
        if stretch.is_open:
            builder.close(at, at, "look")
        stretch.is_open = False

    def translating(self, passage: Passage, text: Text, is_rtl: bool | None) -> Change:
        """`is_rtl` is None where the direction stays as it is."""
        properties = self.element.first("pPr")
        start = properties.span.end if properties else self.element.inner.start
        return Change(Span(start, self.element.inner.end), list(self._runs(passage, text, is_rtl)))

    def _runs(self, passage: Passage, text: Text, is_rtl: bool | None) -> Iterator[Part]:
        w, looks = self.element.prefix, [self._properties[0]]
        items: list[str | Piece] = [passage.margins[0], *passage.render(text), passage.margins[1]]
        for item in filter(None, items):
            if isinstance(item, str) or item.is_text:
                yield from self._worded_runs(item if isinstance(item, str) else item.value, looks[-1], is_rtl)
            elif item.raw in self._inside_runs:
                yield from (f"<{w}r>", self._inside_runs[item.raw], item.raw, f"</{w}r>")
            else:
                yield item.raw
                if item.kind == "open":
                    looks.append(self._properties[item.id])
                elif item.kind == "close":
                    looks.pop()

    def _worded_runs(self, words: str, look: Element | None, is_rtl: bool | None) -> Iterator[Part]:
        w = self.element.prefix
        for stretch, runs_leftward in by_direction(words, is_rtl=bool(is_rtl)):
            yield f"<{w}r>"
            if is_rtl is not None:
                yield from directed(look, w, self.content.text, is_rtl=runs_leftward)
            elif look:
                yield look.span
            yield f'<{w}t xml:space="preserve">{escape_markup(stretch)}</{w}t></{w}r>'


def _properties_of(run: Element) -> Span:
    properties = run.first("rPr")
    return properties.span if properties else Span(0, 0)


def _field_at(nodes: list[Element], index: int) -> tuple[int, int] | None:
    """If a field starts in this run and ends among its siblings: the runs of its separator and its end."""
    depth, separator = 0, None
    for later in range(index, len(nodes)):
        for character in nodes[later].elements("fldChar"):
            kind = character.get(f"{character.prefix}fldCharType")
            if depth == 0 and kind != "begin":
                return None
            depth += {"begin": 1, "end": -1}.get(kind, 0)
            separator = later if kind == "separate" and depth == 1 else separator
        if depth <= 0:
            is_alone = later > index and not nodes[index].first("t")
            return (later if separator is None else separator, later) if is_alone else None
    return None
