"""EPUB 2 and 3: chapters in reading order, the table of contents, the title and the description."""

import posixpath
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from docweft.document import Segment, Text
from docweft.errors import InputError
from docweft.formats.archive import Archive
from docweft.formats.builder import PassageBuilder
from docweft.formats.container import ContainerFile
from docweft.formats.content import Content
from docweft.formats.html import HtmlFile, XhtmlFile
from docweft.formats.interleaving import joined
from docweft.formats.protocol import Request
from docweft.formats.splicing import Change
from docweft.formats.tags import locale_of
from docweft.formats.tree import add_characters, escape_markup, filling, following, setting_attributes
from docweft.formats.xml import XmlFile, parse_xml

_ENCRYPTION = "META-INF/encryption.xml"


class _Description(XmlFile):
    """The package file or the NCX table of contents: XML in which a few elements hold text."""

    roots = ("package", "ncx")

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        self._languages = list(self.root.find("language"))[:1]
        self.language = next((locale_of(each.text(content)) for each in self._languages), None)
        for element in self.root.find("title", "description", "text", "docAuthor"):
            if element.name != "docAuthor" and not element.elements():
                builder = PassageBuilder(content, collapse=True)
                add_characters(builder, element.inner)
                self.segments += builder.worded()

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        yield from super().translating(translations, language)
        yield from (filling(element, [escape_markup(language)]) for element in self._languages)
        if self.root.get("xml:lang"):
            yield from setting_attributes(self.content, self.root, {"xml:lang": language})

    def interleaving(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        both = {segment: joined(segment.text, text) for segment, text in translations.items()}
        yield from super().translating(both, language)
        for element in self._languages:
            yield following(
                self.content, element, [f"<{element.tag}>{escape_markup(language)}</{element.tag}>"]
            )


class EpubFile(ContainerFile):
    def __init__(self, archive: Archive, request: Request) -> None:
        super().__init__(archive, request)
        rootfile = next(parse_xml(archive.content("META-INF/container.xml")).find("rootfile"), None)
        if rootfile is None:
            raise InputError(f"{archive.name} names no package file in META-INF/container.xml")
        path = rootfile.get("full-path")
        package = _Description(archive.content(path), request)
        self.language = package.language
        self.add(path, package)
        order = {each.get("idref"): rank for rank, each in enumerate(package.root.find("itemref"))}
        encrypted = self._encrypted()
        for item in sorted(package.root.find("item"), key=lambda item: order.get(item.get("id"), len(order))):
            member = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href"))))
            reader = _READERS.get(item.get("media-type"))
            if (
                not reader
                or member in self.members
                or (member not in archive.members and item.get("id") not in order)
            ):
                continue
            if member in encrypted:
                raise InputError(f"{archive.name} is protected by DRM and cannot be read")
            self.add(member, reader(archive.content(member), request))

    def _encrypted(self) -> set[str]:
        if _ENCRYPTION not in self.archive.members:
            return set()
        return {
            unquote(each.get("URI"))
            for each in parse_xml(self.archive.content(_ENCRYPTION)).find("CipherReference")
        }


_READERS = {
    "application/xhtml+xml": XhtmlFile,
    "text/html": HtmlFile,
    "application/x-dtbncx+xml": _Description,
}
