"""HTML and XHTML pages."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self, cast

from docweft.document import Edit, Segment, Span, Text, apply_edits
from docweft.formats.content import Content
from docweft.formats.html_text import INITIAL, HtmlText
from docweft.formats.html_tree import BLOCKS, parse_html
from docweft.formats.interleaving import joined, without_marks
from docweft.formats.passage import Passage, Piece
from docweft.formats.protocol import Request
from docweft.formats.revising import Room
from docweft.formats.splicing import Change, Part, SplicedFile, insertion, written_out
from docweft.formats.tags import is_right_to_left, locale_of
from docweft.formats.tree import Element, beside, escape_markup, following, setting_attributes
from docweft.formats.xml import DECLARED_ENCODING, parse_xml

_META_CHARSET = re.compile(r"""<meta\s[^<>]*?charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_ID = re.compile(r"""(<[^<>]*?)\s(?:id|name)\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)""")
_ONE_LINE = ("title", "option", "button", "textarea")
_LANGUAGE_ATTRIBUTES = ("lang", "xml:lang")


class HtmlFile(SplicedFile):
    unencodable = "xmlcharrefreplace"
    is_html = True

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        if self.is_html:
            declared = _META_CHARSET.search(content.text)
            # Without a declaration a browser may guess any encoding, and only references are safe.
            content.honour(declared[1] if declared else "ascii")
        top = parse_html(content) if self.is_html else parse_xml(content)
        self.root = top.first("html") or top
        self._tagged = [self.root, *self.root.elements("body")]
        self.language = next(filter(None, map(_language_of, reversed(self._tagged))), None)
        self._text = HtmlText(content, is_html=self.is_html, finds_initials=True)
        self.segments += self._text.segments(top)

    def escape(self, words: str, setting: str) -> str:
        return escape_markup(words, setting)

    def _initial(self, passage: Passage) -> Piece | None:
        first = next((piece for piece in passage.pieces if piece.is_text), None)
        return first if first and first.raw in self._text.initials else None

    def _with_initial(self, initial: Piece, words: str) -> list[Part]:
        """`words`, with the drop cap around their first letter."""
        if not (letter := INITIAL.match(words)):
            return [escape_markup(words)]
        inner = self._text.initials[initial.raw]
        opening, closing = Span(initial.raw.start, inner.start), Span(inner.end, initial.raw.end)
        return [opening, escape_markup(letter[0]), closing, escape_markup(words[letter.end() :])]

    def parts(self, passage: Passage, text: Text) -> list[Part]:
        parts = super().parts(passage, text)
        if initial := self._initial(passage):
            for index, item in enumerate(passage.render(text)):
                if isinstance(item, str):
                    parts[index : index + 1] = self._with_initial(initial, item)
                    break
        return parts

    def editing(self, segment: Segment, edits: Sequence[Edit]) -> Iterator[Change]:
        """An edit of the first word leaves the drop cap on one letter."""
        initial, plain = self._initial(self.editable(segment)), segment.text.plain
        first, *others = sorted(edits, key=lambda edit: edit.span)
        if not initial or first.span.start >= len(initial.value):
            yield from super().editing(segment, edits)
            return
        others = [edit for edit in others if edit.span.start >= len(initial.value)]
        end = min(max(first.span.end, len(initial.value)) + (not first.replacement), len(plain))
        words = apply_edits(plain[:end], [first])
        yield Change(initial.raw, self._with_initial(initial, words))
        yield from super().editing(segment, [Edit(Span(len(initial.value), end), ""), *others])

    def room_for(
        self, source: Self, model: Segment, previous: Segment | None, following: Segment | None
    ) -> Room | None:
        holder = source._text.holders.get(model)
        if not holder or not re.fullmatch(r"p|h\d|li|d[td]|div|blockquote|figcaption", holder.name):
            return None
        offset = beside(
            holder, *(self._text.holders.get(one) if one else None for one in (previous, following))
        )
        opening = _ID.sub(r"\1", holder.opening.of(source.content.text))
        return None if offset is None else Room(offset, opening, f"</{holder.tag}>")

    def interleaving(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        """A paragraph is followed by a translated copy. Other blocks get a second line; labels hold both."""
        direction = "rtl" if is_right_to_left(language) else "ltr"
        marked = f'{"lang" if self.is_html else "xml:lang"}="{language}" dir="{direction}"'
        for segment, text in translations.items():
            passage, holder = cast(Passage, segment.locator), self._text.holders.get(segment)
            if not holder or holder.name not in BLOCKS or holder.name in _ONE_LINE or _is_one_link(holder):
                yield Change(passage.extent, self.parts(passage, joined(segment.text, text)))
                continue
            words = _ID.sub(r"\1", written_out(self.parts(passage, without_marks(text)), self.content.text))
            if holder.name == "p":
                looks = (
                    f' {name}="{escape_markup(holder.get(name), chr(34))}"'
                    for name in ("class", "style")
                    if holder.get(name)
                )
                yield following(
                    self.content, holder, [f"<{holder.tag}", *looks, f" {marked}>{words}</{holder.tag}>"]
                )
            else:
                yield insertion(passage.extent.end, f"<br/><span {marked}>{words}</span>")

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        yield from super().translating(translations, language)
        direction = "rtl" if is_right_to_left(language) else "ltr"
        for element in self._tagged:
            values = {name: language for name in _LANGUAGE_ATTRIBUTES if name in element.attributes}
            if element.name == "html":
                values = values or {"lang" if self.is_html else "xml:lang": language}
            if "dir" in element.attributes or (element.name == "html" and direction == "rtl"):
                values["dir"] = direction
            yield from setting_attributes(self.content, element, values)

    def declaring_utf8(self) -> Iterable[Change]:
        changes = self.replacing_encoding(DECLARED_ENCODING)
        changes += self.replacing_encoding(_META_CHARSET)
        if self.is_html and not _META_CHARSET.search(self.content.text):
            head = self.root.first("head") or self.root
            if head.tag:
                changes.append(insertion(head.opening.end, '<meta charset="utf-8"/>'))
        return changes


class XhtmlFile(HtmlFile):
    is_html = False


def _language_of(element: Element) -> str | None:
    return locale_of(element.get("lang") or element.get("xml:lang"))


def _is_one_link(holder: Element) -> bool:
    """An entry in a menu or a table of contents, where EPUB allows nothing beside the link."""
    names = [each.name for each in holder.elements() if each.name not in ("ol", "ul")]
    return (
        holder.name == "li"
        and names in (["a"], ["span"])
        and any(each.name == "nav" for each in _ancestors(holder))
    )


def _ancestors(element: Element) -> Iterator[Element]:
    while element.parent:
        yield (element := element.parent)
