"""TMX translation memories."""

import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from typing import IO

from docweft.document import LanguagePair, Segment, Text
from docweft.errors import InputError
from docweft.formats.bilingual import BilingualFile, bilingual_segment
from docweft.formats.content import Content
from docweft.formats.inline_xml import HOLD_NATIVE_CODE, InlineReader
from docweft.formats.protocol import Request
from docweft.formats.splicing import Change
from docweft.formats.tags import primary
from docweft.formats.tree import Element, escape_markup, filling, following, setting_attributes
from docweft.formats.xml import XmlFile

# Translation tools know "MT!" as the author of machine output, and give its matches a penalty.
_MACHINE = {"creationtool": "docweft", "creationid": "MT!"}


class TmxFile(BilingualFile, XmlFile):
    roots = ("tmx",)

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        units = [self._variants(unit) for unit in self.root.find("tu")]
        self._choose_languages(Counter(language for variants in units for language in variants), request)
        self._variants_of: dict[Segment, dict[str | None, Element]] = {}
        reader = InlineReader(content)
        for variants in units:
            if source := variants.get(self.language):
                target = variants.get(self.translation_language) if self.translation_language else None
                ids: dict[Hashable, int] = {}
                builders = reader.read(source, ids), reader.read(target, ids) if target else None
                segment = bilingual_segment(*builders, at=(target or source).span.start)
                if segment.text.plain:
                    self.segments.append(segment)
                    self._variants_of[segment] = variants

    def _variants(self, unit: Element) -> dict[str | None, Element]:
        """A unit's `<seg>` in each language."""
        variants: dict[str | None, Element] = {}
        for variant in unit.elements("tuv"):
            if not (seg := variant.first("seg")):
                raise self.content.error(variant.span.start, "<tuv> has no <seg>")
            variants.setdefault(primary(variant.get("xml:lang") or variant.get("lang")), seg)
        return variants

    def _choose_languages(self, counts: Counter[str | None], request: Request) -> None:
        present = [language for language in counts if language]
        header = self.root.first("header")
        declared = [primary(header.get("srclang"))] if header else []
        sources = [each for each in (*declared, *present) if each in present and each != request.target]
        self.language = request.source or next(iter(sources or present), None)
        if present and self.language not in present:
            raise InputError(
                f"{self.content.name} has no text in {self.language}, only in {', '.join(present)}"
            )
        others = [language for language in present if language != self.language]
        if len(others) > 1 and not request.target:
            raise InputError(
                f"{self.content.name} has translations into {', '.join(others)}; choose one with --to"
            )
        self.translation_language = request.target or next(iter(others), None)

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        marks = "".join(f' {name}="{value}"' for name, value in _MACHINE.items())
        quoted = escape_markup(language, '"')
        for segment, text in translations.items():
            variants = self._variants_of[segment]
            source = variants[self.language]
            parts = self.target_parts(segment, text, source.inner)
            if (target := variants.get(primary(language))) and target.parent and target is not source:
                yield from setting_attributes(self.content, target.parent, _MACHINE)
                yield filling(target, parts)
            elif source.parent:
                attribute = "lang" if "lang" in source.parent.attributes else "xml:lang"
                tuv, seg = source.parent.tag, source.tag
                opening = f'<{tuv} {attribute}="{quoted}"{marks}><{seg}>'
                yield following(self.content, source.parent, [opening, *parts, f"</{seg}></{tuv}>"])


def stream_pairs(file: IO[bytes], name: str, languages: LanguagePair) -> Iterator[tuple[str, str]]:
    """The plain texts of each unit that has both languages, in constant memory, for corpora of any size."""
    from lxml import etree

    units = etree.iterparse(file, tag="{*}tu", resolve_entities=False, no_network=True, remove_comments=True)
    try:
        for _, unit in units:
            etree.strip_elements(unit, *(f"{{*}}{tag}" for tag in HOLD_NATIVE_CODE), with_tail=False)
            texts: dict[str | None, str] = {}
            for variant in unit.iterfind("{*}tuv"):
                tag = variant.get("{http://www.w3.org/XML/1998/namespace}lang") or variant.get("lang")
                words = "".join(word for seg in variant.iterfind("{*}seg") for word in seg.itertext())
                texts.setdefault(primary(tag), unicodedata.normalize("NFC", " ".join(words.split())))
            if texts.get(languages.source) and texts.get(languages.target):
                yield texts[languages.source], texts[languages.target]
            unit.clear()
            while unit.getprevious() is not None:
                del unit.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}, line {error.lineno}: malformed XML ({error.msg})") from error
