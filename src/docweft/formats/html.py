"""HTML and XHTML pages."""

import re
from collections.abc import Iterable, Iterator, Mapping

from docweft.document import Segment, Text
from docweft.formats.content import Content
from docweft.formats.html_text import HtmlText
from docweft.formats.html_tree import parse_html
from docweft.formats.protocol import Request
from docweft.formats.splicing import Change, SplicedFile, insertion
from docweft.formats.tags import is_right_to_left, locale_of
from docweft.formats.tree import Element, escape_markup, setting_attributes
from docweft.formats.xml import DECLARED_ENCODING, parse_xml

_META_CHARSET = re.compile(r"""<meta\s[^<>]*?charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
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
        self._html = top.first("html") or top
        self._tagged = [self._html, *self._html.elements("body")]
        self.language = next(filter(None, map(_language_of, reversed(self._tagged))), None)
        self.segments += HtmlText(content, is_html=self.is_html).segments(top)

    def escape(self, words: str, setting: str) -> str:
        return escape_markup(words, setting)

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
            head = self._html.first("head") or self._html
            if head.tag:
                changes.append(insertion(head.opening.end, '<meta charset="utf-8"/>'))
        return changes


class XhtmlFile(HtmlFile):
    is_html = False


def _language_of(element: Element) -> str | None:
    return locale_of(element.get("lang") or element.get("xml:lang"))
