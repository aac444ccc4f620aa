"""Word documents: the body with its tables and text boxes, notes, headers, footers and alt text."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Self, cast

from docweft.document import Code, Edit, Segment, Span, Text
from docweft.errors import InputError
from docweft.formats.archive import Archive
from docweft.formats.container import ContainerFile
from docweft.formats.content import Content
from docweft.formats.docx_direction import directing, is_mostly_right_to_left
from docweft.formats.docx_paragraph import Paragraph, has_code_style
from docweft.formats.passage import Passage
from docweft.formats.protocol import Request
from docweft.formats.revising import Room
from docweft.formats.splicing import Change, Part, splice
from docweft.formats.tags import is_right_to_left, primary
from docweft.formats.tree import Element, attribute_text, beside, escape_markup, setting_attributes
from docweft.formats.xml import XmlFile, parse_xml

_PARTS = ("main", "footnotes", "endnotes", "header", "footer", "styles")
_PART_TYPE = re.compile(rf"(?:wordprocessingml|ms-word)\.(?:.*\.)?({'|'.join(_PARTS)})\+xml")
AUTHOR = "docweft"


class _Part(XmlFile):
    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        self._paragraphs: dict[Segment, Paragraph] = {}
        self._elements: list[Element] = []
        """The paragraphs that show something, code aside."""
        self._copies: dict[Segment, Segment] = {}
        self.segments += self._read(self.root)
        self._languages = [each for each in self.root.find("lang") if each.get(f"{each.prefix}val")]

    def _read(self, parent: Element) -> Iterator[Segment]:
        for element in parent.find("p", "docPr", "AlternateContent", "del", "moveFrom"):
            if element.name == "docPr":
                for attribute in ("title", "descr"):
                    yield from attribute_text(self.content, element, attribute).worded()
            elif element.name == "AlternateContent":
                yield from self._read_alternatives(element)
            elif element.tag == f"{self.root.prefix}p":
                if not has_code_style(element.first("pPr")):
                    paragraph = Paragraph(self.content, element)
                    self._elements += [element] * bool(element.children)
                    for segment in paragraph.read().worded():
                        self._paragraphs[segment] = paragraph
                        yield segment
                yield from self._read(element)

    def _read_alternatives(self, element: Element) -> Iterator[Segment]:
        """A text box is stored twice, for new and old programs; the second copy follows the first."""
        originals: dict[tuple, list[Segment]] = {}
        for index, alternative in enumerate(element.elements("Choice", "Fallback")):
            for segment in self._read(alternative):
                key = segment.text.plain, *((code.kind, code.span, code.id) for code in segment.text.codes)
                if index and originals.get(key):
                    self._copies[originals[key].pop(0)] = segment
                else:
                    if not index:
                        originals.setdefault(key, []).append(segment)
                    yield segment

    def _with_copies(self, segment: Segment) -> list[Segment]:
        return [segment, *self._with_copies(self._copies[segment])] if segment in self._copies else [segment]

    def declared_languages(self) -> Counter[str | None]:
        """How many characters are marked as being in each language; None counts those left to the styles."""
        lengths: Counter[str | None] = Counter()
        for paragraph in self._paragraphs.values():
            for text in paragraph.texts:
                properties = text.parent and text.parent.first("rPr")
                tag = properties and properties.first("lang")
                lengths[primary(tag.get(f"{tag.prefix}val")) if tag else None] += (
                    text.inner.end - text.inner.start
                )
        return lengths

    def default_language(self) -> str | None:
        """In the styles: that of the default paragraph style, or else of the document."""
        normal = [
            style
            for style in self.root.elements("style")
            if style.get(f"{style.prefix}default") in ("1", "true")
        ]
        tags = (
            tag for holder in (*normal, *self.root.elements("docDefaults")) for tag in holder.find("lang")
        )
        return next(filter(None, (primary(tag.get(f"{tag.prefix}val")) for tag in tags)), None)

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        is_rtl: bool | None = is_right_to_left(language)
        if not is_rtl and not is_mostly_right_to_left(segment.text.plain for segment in self.segments[:200]):
            is_rtl = None
        for element in self._elements if is_rtl is not None else ():
            yield from directing(self.content, element, is_rtl=bool(is_rtl))
        for segment, text in translations.items():
            yield from self.rewriting(segment, text, is_rtl)
        for tag in self._languages:
            names = (f"{tag.prefix}{name}" for name in (("val", "bidi") if is_rtl else ("val",)))
            yield from setting_attributes(self.content, tag, dict.fromkeys(names, _with_region(language)))

    def rewriting(self, segment: Segment, text: Text, is_rtl: bool | None = None) -> Iterator[Change]:
        for each in self._with_copies(segment):
            if each in self._paragraphs:
                yield self._paragraphs[each].translating(cast(Passage, each.locator), text, is_rtl)
            else:
                yield from super().rewriting(each, text)

    def lent(self, segment: Segment, code: Code) -> str | None:
        """Links, pictures, notes and styles lie in other parts of the source's own archive."""
        return None

    def room_for(
        self, source: Self, model: Segment, previous: Segment | None, following: Segment | None
    ) -> Room | None:
        if model not in source._paragraphs:
            return None
        element, w = source._paragraphs[model].element, self.root.prefix
        near = (self._paragraphs.get(one) if one else None for one in (previous, following))
        offset = beside(element, *(one.element if one else None for one in near))
        style = (properties := element.first("pPr")) and properties.first("pStyle")
        look = f"<{w}pPr>{style.span.of(source.content.text)}</{w}pPr>" if style and style.prefix == w else ""
        opening = f'<{w}p>{look}<{w}r><{w}t xml:space="preserve">'
        return None if offset is None else Room(offset, opening, f"</{w}t></{w}r></{w}p>")

    def editing(
        self, segment: Segment, edits: Sequence[Edit], ids: Iterator[int] | None = None
    ) -> Iterator[Change]:
        """With `ids` to number them, edits become tracked changes; alt text cannot have any."""
        for each in self._with_copies(segment):
            if each not in self._paragraphs:
                yield from () if ids else super().editing(each, edits)
                continue
            texts = self._paragraphs[each].texts
            touched: dict[Element, None] = {}
            starts = [text.inner.start for text in texts]
            for edit in self.editable(each).raw_edits(edits):
                text = texts[max(bisect_right(starts, edit.span.start) - 1, 0)]
                if text.inner.contains(edit.span):
                    touched[text] = None
                    words = escape_markup(edit.replacement)
                    yield Change(edit.span, self._tracked(text, edit.span, words, ids) if ids else [words])
                else:
                    yield self._outside_text(edit)
            for text in touched:
                yield from setting_attributes(self.content, text, {"xml:space": "preserve"})

    def _outside_text(self, edit: Edit) -> Change:
        """An edit of a non-breaking hyphen, which is an element, or an insertion beside a field or a tab."""
        w = self.root.prefix
        text = f'<{w}t xml:space="preserve">{escape_markup(edit.replacement)}</{w}t>'
        opened = max(self.content.text.rfind(f"<{w}r{end}", 0, edit.span.start) for end in " >")
        is_in_run = opened > self.content.text.rfind(f"</{w}r>", 0, edit.span.start)
        return Change(edit.span, [text if is_in_run else f"<{w}r>{text}</{w}r>"])

    def _tracked(self, text: Element, old: Span, new: str, ids: Iterator[int]) -> list[Part]:
        """Ends the run, adds a deletion and an insertion with its properties, and starts it again."""
        w, run = text.prefix, text.parent or text
        properties = run.first("rPr")
        # A copy of an earlier tracked change of formatting would repeat its id.
        kept = [each.span for each in properties.elements() if each.name != "rPrChange"] if properties else []
        opening: list[Part] = [f"<{w}r><{w}rPr>", *kept, f"</{w}rPr>"] if kept else [f"<{w}r>"]

        def change(kind: str, tag: str, words: Part) -> list[Part]:
            marked = f'<{w}{kind} {w}id="{next(ids)}" {w}author="{AUTHOR}">'
            return [
                marked,
                *opening,
                f'<{w}{tag} xml:space="preserve">',
                words,
                f"</{w}{tag}></{w}r></{w}{kind}>",
            ]

        deleted = change("del", "delText", old.of(self.content.text)) if old.start < old.end else []
        inserted = change("ins", "t", new) if new else []
        if inserted and run.parent and run.parent.name == "ins":
            # Insertions do not nest, so someone else's is interrupted.
            again = re.sub(r'(:id=")[^"]*', rf"\g<1>{next(ids)}", run.parent.opening.of(self.content.text))
            inserted = [f"</{w}ins>", *inserted, again]
        return [f"</{w}t></{w}r>", *deleted, *inserted, *opening, f'<{w}t xml:space="preserve">']


class DocxFile(ContainerFile):
    def __init__(self, archive: Archive, request: Request) -> None:
        super().__init__(archive, request)
        found = [
            (_PARTS.index(kind[1]), override.get("PartName").lstrip("/"))
            for override in parse_xml(archive.content("[Content_Types].xml")).elements("Override")
            if (kind := _PART_TYPE.search(override.get("ContentType")))
        ]
        if not any(rank == 0 for rank, _ in found):
            if "word/document.xml" not in archive.members:
                raise InputError(f"{archive.name} is not a Word document")
            found.append((0, "word/document.xml"))
        self._parts = {
            member: _Part(archive.content(member), request)
            for rank, member in sorted(found)
            if rank == 0 or member in archive.members
        }
        for member, part in self._parts.items():
            self.add(member, part)
        lengths = sum((part.declared_languages() for part in self._parts.values()), Counter())
        defaults = (part.default_language() for part in self._parts.values())
        self.language = max(lengths, key=lengths.__getitem__, default=None) or next(
            filter(None, defaults), None
        )

    def edited(self, edits: Mapping[Segment, Sequence[Edit]], *, tracked: bool = False) -> bytes:
        if not tracked:
            return super().edited(edits)
        used = (re.findall(r':id="(\d{1,9})"', part.content.text) for part in self._parts.values())
        ids = count(max((int(id) for found in used for id in found), default=0) + 1)
        changed = {}
        for member, own in self.by_member(edits).items():
            part = self._parts[member]
            changes = [change for segment, each in own.items() for change in part.editing(segment, each, ids)]
            changed[member] = part.content.encode(splice(part.content.text, changes), part.unencodable)
        return self.archive.replacing(changed)


def _with_region(language: str) -> str:
    """Word picks a spelling dictionary only for a tag with a region."""
    from langcodes import Language

    tag = Language.get(language)
    return "-".join(filter(None, (tag.language, tag.script, tag.territory or tag.maximize().territory)))
