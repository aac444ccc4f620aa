"""Word's XML, read so that it says the same after another program has saved it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

from docweft.document import Span
from docweft.formats.docx import DocxFile
from docweft.formats.docx_package import (
    COMMENT_MARKS,
    NOTE_CALLS,
    STYLE_REFERENCES,
    Package,
    is_relation,
    value_of,
)
from docweft.formats.tree import Element, descendants
from docweft.pipeline.reuse.layout.dialect import Attachment, Dialect

_NOISE = frozenset(
    {"proofErr", "lastRenderedPageBreak", "rsid", "lang", "noProof", "latentStyles", "bookmarkEnd", "r", "t"}
)
_COUNTER = re.compile(r"rsid.*|id|paraId|textId|anchorId|editId|styleId|space|gfxdata|xmlns")
_LOOKS = ("b", "i", "u", "strike", "caps", "smallCaps", "highlight", "color", "vertAlign", "sz", "vanish")
_MARKS = ("br", "tab", "ins", "del", "oMath", "sym", *NOTE_CALLS)
_OFF = ("0", "false", "none", "auto", "000000", "baseline")
_SET_BY_PROGRAMS = (
    "hyperlink",
    "internet link",
    "footnote",
    "endnote",
    "annotation",
    "comment",
    "index link",
)
"""How the names of character styles start that come with a link, a note or a comment."""
_TENTH_OF_AN_INCH = 91_440


class Word(Dialect):
    opened = frozenset({"pPr", "sectPr", "body"})

    def __init__(self, file: DocxFile) -> None:
        super().__init__(file)
        self.package = package = Package(file.archive, next(iter(file.members)))
        always = {package.main, *map(package.member, ("styles", "footnotes", "endnotes"))}
        self.parts = {name: one for name, one in self.parts.items() if name in always or one[0].segments}

    def is_inline(self, element: Element) -> bool:
        return element.name != "pPr" and bool(element.parent and element.parent.name == "p")

    def key(self, member: str, element: Element) -> str | None:
        name, parent = element.name, element.parent.name if element.parent else ""
        if name == "style":
            return f"style {self.package.style_names.get(value_of(element, 'styleId'))}"
        if name == "tblGrid":
            return f"{name} {len(element.elements())}"
        is_single = parent in ("pPr", "sectPr", "styles") or name.endswith(("Pr", "PrEx")) or name == "body"
        return name + value_of(element, "type") * name.endswith("Reference") if is_single else None

    def attributes(self, element: Element) -> dict[str, str]:
        return {}

    def text(self, member: str, span: Span) -> str:
        raw = span.of(self.parts[member][0].content.text)
        return " ".join("".join(re.findall(r"<\w+:t(?: [^<>]*)?>([^<]*)", raw)).split())

    def content(self, member: str, elements: Sequence[Element], span: Span) -> object:
        first = elements[0] if elements else None
        is_mark = first and first.name == "rPr" and first.parent and first.parent.name == "pPr"
        is_usual = first and first.name == "pStyle" and self._style(first) == "normal"
        if is_mark or is_usual or (first and (first.name in _NOISE or first.name == "bookmarkStart")):
            return None
        found = (
            one for one in descendants(elements) if one.name not in _NOISE and one.name != "lsdException"
        )
        return [(one.name, sorted(self._values(member, one))) for one in found], self.text(member, span)

    def _values(self, member: str, element: Element) -> Iterator[tuple[str, object]]:
        for attribute, value in element.attributes.items():
            name = attribute.rpartition(":")[2]
            if is_relation(attribute):
                yield name, self._target(member, value)
            elif element.name in STYLE_REFERENCES:
                yield name, self._style(element)
            elif element.name == "numId":
                yield name, self.list_style(value)
            elif not _COUNTER.fullmatch(name) and not attribute.startswith("xmlns"):
                yield name, value

    def _style(self, reference: Element) -> str:
        return self.package.style_names.get(value_of(reference), value_of(reference).lower())

    def list_style(self, number: str) -> str:
        definition = self.package.list_of(number)
        return value_of(next(definition.find("numFmt"), None)) if definition else ""

    def _target(self, member: str, id: str) -> object:
        package, relation = self.package, self.package.relations(member).get(id)
        if not relation or relation.is_external or relation.target not in package.archive.members:
            return relation and relation.target.rstrip("/")
        if relation.target in self.parts:
            return "words"
        if relation.kind not in ("header", "footer"):
            return crc32(package.archive.read(relation.target))
        pictures = (
            self.attachment(relation.target, one) for one in descendants([package.tree(relation.target)[1]])
        )
        return [one.identity for one in pictures if one]

    def gist(self, member: str, elements: Sequence[Element], span: Span) -> object:
        inside = list(descendants(elements))
        breaks = [one.name for one in inside if one.name == "sectPr" or value_of(one, "type") == "page"]
        attached = (self.attachment(member, one) for one in inside if one.name not in COMMENT_MARKS)
        pictures = sorted({str(one.identity) for one in attached if one})
        return [one.name for one in elements], self.text(member, span), pictures, breaks

    def markup(self, member: str, elements: Iterable[Element]) -> Iterator[object]:
        """A look counts once, however many runs have it."""
        looks: set[object] = set()
        for one in descendants(elements):
            name, value = one.name, value_of(one)
            if attached := self.attachment(member, one):
                looks.add(attached.identity)
            elif name == "extent":
                looks.add((name, round(int(one.get("cx") or 0) / _TENTH_OF_AN_INCH)))
            elif name in _MARKS and not (one.parent and one.parent.name == "tabs"):
                yield name
            elif name in _LOOKS and value not in _OFF:
                looks.add((name, value.lower() * (value not in ("1", "true"))))
            elif name == "rFonts" and (font := value_of(one, "asciiTheme") or value_of(one, "ascii")):
                looks.add((name, font))
            elif name == "shd" and (fill := value_of(one, "fill")) not in ("", "auto"):
                looks.add((name, fill.lower()))
            elif name == "rStyle" and not self._style(one).startswith(_SET_BY_PROGRAMS):
                looks.add((name, self._style(one)))
            elif name == "bookmarkStart" and not value_of(one, "name").startswith(
                ("_Go", "_Hl", "__", "OLE_")
            ):
                looks.add((name, value_of(one, "name")))
            elif name == "hyperlink":
                looks.add(self._target(member, one.get("r:id")) or value_of(one, "anchor"))
            elif name in ("instrText", "fldSimple"):
                field = value_of(one, "instr") or one.text(self.parts[member][0].content)
                address = re.match(r'\s*HYPERLINK[^"]*"([^"]*)', field)
                looks.update([address[1].rstrip("/")] if address else field.split()[:1])
        yield from looks

    def attachment(self, member: str, element: Element) -> Attachment | None:
        if element.name in COMMENT_MARKS:
            said = self.package.comment(value_of(element, "id"))
            return Attachment(said, f"the comment “{said}”")
        id = element.get("r:embed") or element.get("r:id") if element.name in ("blip", "imagedata") else ""
        return Attachment(self._target(member, id), "a picture") if id else None

    def members(self) -> Iterator[tuple[str, bytes]]:
        if theme := self.package.member("theme"):
            yield theme, self.package.archive.read(theme)
