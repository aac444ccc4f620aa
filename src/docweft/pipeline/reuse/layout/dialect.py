"""What the merge must know of a kind of XML: which elements are inline, which have names, what is noise."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from html import unescape
from re import sub
from typing import NamedTuple

from docweft.document import Span
from docweft.formats import ParsedFile
from docweft.formats.container import ContainerFile
from docweft.formats.html import HtmlFile
from docweft.formats.html_text import TEXT_ATTRIBUTES, is_block
from docweft.formats.splicing import SplicedFile
from docweft.formats.tags import locale_of
from docweft.formats.tree import OTHER, Element, descendants
from docweft.formats.xml import XmlFile


class Attachment(NamedTuple):
    """A picture or a comment, which outlives the words that it stands among."""

    identity: object
    label: str


class Dialect:
    opened: frozenset[str] = frozenset()
    """Elements that are merged child by child even without words in them."""
    single: frozenset[str] = frozenset()
    """Elements of which a parent has one at most."""
    units: frozenset[str] = frozenset()
    """Elements that hold a source with its translation."""
    tags_vary = False

    def __init__(self, file: ParsedFile) -> None:
        self.file = file
        parts = file.members if isinstance(file, ContainerFile) else {"": file}
        self.parts: dict[str, tuple[SplicedFile, Element]] = {
            member: (one, one.root) for member, one in parts.items() if isinstance(one, XmlFile | HtmlFile)
        }

    def is_inline(self, element: Element) -> bool:
        return False

    def key(self, member: str, element: Element) -> str | None:
        return element.name if element.name in self.single | self.opened else None

    def attributes(self, element: Element) -> dict[str, str]:
        """Those that are merged."""
        return element.attributes

    def text(self, member: str, span: Span) -> str:
        raw = span.of(self.parts[member][0].content.text)
        return " ".join(unescape(sub(r"<[^<>]*>", " ", sub("<!--|-->", " ", raw))).split())

    def content(self, member: str, elements: Sequence[Element], span: Span) -> object:
        """All that matters of a stretch, however a program has spelt it."""
        tags = [(one.name, sorted(self.attributes(one).items())) for one in descendants(elements)]
        return tags, self.text(member, span)

    def gist(self, member: str, elements: Sequence[Element], span: Span) -> object:
        """What a stretch is known by while its looks change."""
        attached = (self.attachment(member, one) for one in descendants(elements))
        tag = elements[0].name if elements else ""
        return tag, self.text(member, span), [one.identity for one in attached if one]

    def markup(self, member: str, elements: Iterable[Element]) -> Iterator[object]:
        for one in descendants(elements):
            said = self.text(member, one.span) if one.tag == OTHER else ""
            yield one.name, said, *sorted(self.attributes(one).items())

    def attachment(self, member: str, element: Element) -> Attachment | None:
        return None

    def is_bare(self, member: str, element: Element) -> bool:
        """Whether it shows no text."""
        return not element.text(self.parts[member][0].content).strip()

    def members(self) -> Iterator[tuple[str, bytes]]:
        """The files of an archive that are merged by name. Those with text count as empty."""
        return iter(())

    def is_the_sources(self, name: str) -> bool:
        """Whether the source has its way with this element or attribute where both sides have changed it."""
        return False


class Pages(Dialect):
    """HTML, and EPUB with its package file and table of contents."""

    opened = frozenset({"head", "body", "metadata", "manifest", "spine", "guide", "navMap"})
    single = frozenset({"language", "content", "navLabel", "docTitle"})
    tags_vary = True

    def __init__(self, file: ParsedFile) -> None:
        super().__init__(file)
        self._pages = {root for part, root in self.parts.values() if isinstance(part, HtmlFile)}

    def is_inline(self, element: Element) -> bool:
        top = element
        while top not in self._pages and top.parent:
            top = top.parent
        is_in_head = bool(element.parent and element.parent.name == "head")
        return top in self._pages and not is_in_head and not is_block(element)

    def key(self, member: str, element: Element) -> str | None:
        names = {"item": "href", "itemref": "idref", "link": "href", "meta": "name"}
        named = element.get(names.get(element.name, "")) or element.get("property") * (element.name == "meta")
        is_named = named and not element.get("refines")
        return f"{element.name} {named}" if is_named else super().key(member, element)

    def attributes(self, element: Element) -> dict[str, str]:
        """What holds text is translated, and the language is the translation's."""
        apart = (*TEXT_ATTRIBUTES, "lang", "xml:lang", "dir")
        return {name: value for name, value in element.attributes.items() if name not in apart}

    def attachment(self, member: str, element: Element) -> Attachment | None:
        if element.name in ("img", "image", "audio", "video"):
            address = element.get("src") or element.get("xlink:href")
            return Attachment(address, f"the picture {address[:60]}")
        said = self.text(member, element.span) if element.tag == OTHER else ""
        return Attachment(said, f"the comment “{said}”") if said else None

    def members(self) -> Iterator[tuple[str, bytes]]:
        if isinstance(self.file, ContainerFile):
            read: Callable[[str], bytes] = self.file.archive.read
            for name in self.file.archive.members:
                yield name, b"" if name in self.parts else read(name)

    def is_the_sources(self, name: str) -> bool:
        return name in ("meta", "playOrder")  # dates and counts that every editor rewrites


class Units(Dialect):
    """XLIFF and TMX."""

    opened = frozenset({"header", "notes", "body"})
    single = frozenset({"source", "seg-source", "target", "originalData", "seg-defs", "skl", "skeleton"})
    units = frozenset({"trans-unit", "segment", "tu"})
    _REVIEW = frozenset(
        {"target", "tuv", "seg-defs", "state", "subState", "approved", "status", "confirmed", "locked"}
        | {"changeid", "changedate"}
    )

    def key(self, member: str, element: Element) -> str | None:
        if element.name == "tuv":
            return f"tuv {locale_of(element.get('xml:lang') or element.get('lang'))}"
        return super().key(member, element)

    def is_the_sources(self, name: str) -> bool:
        return name.rpartition(":")[2] not in self._REVIEW
