"""TMX translation memories."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import IO

from docweft import __version__
from docweft.document import LanguagePair, Segment, Text
from docweft.errors import InputError
from docweft.formats.bilingual import BilingualFile, bilingual_segment
from docweft.formats.content import Content
from docweft.formats.inline_xml import HOLD_NATIVE_CODE, InlineReader
from docweft.formats.protocol import Request
from docweft.formats.revising import Revised
from docweft.formats.splicing import Change, Part
from docweft.formats.tags import closest, closest_source, locale_of, primary, serves
from docweft.formats.tree import Element, escape_markup, filling, following, setting_attributes
from docweft.formats.xml import XmlFile

# Translation tools know "MT!" as the author of machine output, and give its matches a penalty.
_MACHINE = {"creationtool": "docweft", "creationid": "MT!"}
_SPACES = re.compile(r"[^\S\u00a0\u202f]{2,}|[^\S \u00a0\u202f]")
"""A no-break space is part of the wording."""


class TmxFile(BilingualFile, XmlFile):
    roots = ("tmx",)

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        units = [self._variants(unit) for unit in self.root.find("tu")]
        self._choose_languages(list(dict.fromkeys(each for variants in units for each in variants)), request)
        self._sides: dict[Segment, tuple[Element, Element | None]] = {}
        reader = InlineReader(content)
        for variants in units:
            if sources := closest_source(self.language or "", variants):
                source, target = variants[sources[0]], self._target(variants)
                ids: dict[Hashable, int] = {}
                builders = reader.read(source, ids), reader.read(target, ids) if target else None
                segment = bilingual_segment(*builders, at=(target or source).span.start)
                segment.by_machine = bool(target and target.parent and _is_machines(target.parent.inherited))
                if segment.text.plain:
                    self.segments.append(segment)
                    self._sides[segment] = source, target

    def _variants(self, unit: Element) -> dict[str, Element]:
        """A unit's `<seg>` in each locale."""
        variants: dict[str, Element] = {}
        for variant in unit.elements("tuv"):
            if not (seg := variant.first("seg")):
                raise self.content.error(variant.span.start, "<tuv> has no <seg>")
            if locale := locale_of(variant.get("xml:lang") or variant.get("lang")):
                variants.setdefault(locale, seg)
        return variants

    def _target(self, variants: dict[str, Element]) -> Element | None:
        targets = closest(self.translation_language or "", variants)
        if len(targets) > 1:
            message = f"this unit is in {' and '.join(targets)}; choose one with --to"
            raise self.content.error(variants[targets[1]].span.start, message)
        return variants[targets[0]] if targets else None

    def _choose_languages(self, present: list[str], request: Request) -> None:
        header = self.root.first("header")
        declared = closest_source(locale_of(header.get("srclang")) or "", present) if header else []
        sources = [each for each in (*declared, *present) if primary(each) != primary(request.target)]
        self.language = request.source or next(iter(sources or present), None)
        if present and not closest_source(self.language or "", present):
            raise InputError(
                f"{self.content.name} has no text in {self.language}, only in {', '.join(present)}"
            )
        others = [each for each in present if primary(each) != primary(self.language)]
        if len(set(map(primary, others))) > 1 and not request.target:
            raise InputError(
                f"{self.content.name} has translations into {', '.join(others)}; choose one with --to"
            )
        own = None if not others else others[0] if len(others) == 1 else primary(others[0])
        self.translation_language = request.target or own

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        for segment, text in translations.items():
            source, target = self._sides[segment]
            parts = self.target_parts(segment, text, source.inner)
            author = _MACHINE if segment.review == "needed" else {}
            marks = "".join(f' {name}="{value}"' for name, value in author.items())
            if (
                target
                and target.parent
                and target is not source
                and serves(self.translation_language or "", language)
            ):
                yield from setting_attributes(self.content, target.parent, author)
                yield filling(target, parts)
            else:
                yield from _adding(self.content, source, language, parts, marks)

    def revised(self, revisions: Mapping[Segment, Revised], language: str) -> bytes:
        changes: list[Change] = []
        for segment, revision in revisions.items():
            source, target = self._sides[segment]
            if segment.translation:
                changes += self.revising({segment: revision})
            elif revision.text and revision.text.plain:
                parts = self.target_parts(segment, revision.text, source.inner)
                changes += (
                    [filling(target, parts)] if target else _adding(self.content, source, language, parts)
                )
        return self.saved_with(changes)


def _adding(
    content: Content, source: Element, language: str, parts: list[Part], marks: str = ""
) -> Iterator[Change]:
    """A variant in `language`, after that of the `source`'s `<seg>`."""
    if variant := source.parent:
        attribute, quoted = (
            "lang" if "lang" in variant.attributes else "xml:lang",
            escape_markup(language, '"'),
        )
        opening = f'<{variant.tag} {attribute}="{quoted}"{marks}><{source.tag}>'
        yield following(content, variant, [opening, *parts, f"</{source.tag}></{variant.tag}>"])


def _is_machines(attribute: Callable[[str], str | None]) -> bool:
    return (attribute("changeid") or attribute("creationid")) == _MACHINE["creationid"]


def memory_tmx(pairs: Iterable[tuple[str, str]], languages: LanguagePair) -> bytes:
    """A new memory of sentences and their translations, in their order."""
    locales = [escape_markup(locale, '"') for locale in languages.locales]
    units = (
        "".join(
            f'<tuv xml:lang="{locale}"><seg>{escape_markup(text)}</seg></tuv>'
            for locale, text in zip(locales, pair, strict=True)
        )
        for pair in pairs
    )
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<tmx version="1.4">',
        f'<header creationtool="docweft" creationtoolversion="{__version__}" segtype="sentence" '
        f'o-tmf="docweft" adminlang="en" srclang="{locales[0]}" datatype="plaintext"/>',
        "<body>",
        *(f"<tu>{unit}</tu>" for unit in units),
        "</body>",
        "</tmx>\n",
    ]
    return "\n".join(lines).encode()


@lru_cache(maxsize=256)
def _sides_among(offered: tuple[str, ...], languages: LanguagePair) -> tuple[str, str] | None:
    sources = closest_source(languages.source_locale, offered)
    targets = closest(languages.target_locale, offered)
    return (sources[0], targets[0]) if sources and targets else None


def stream_pairs(
    file: IO[bytes], name: str, languages: LanguagePair, *, human_only: bool = False
) -> Iterator[tuple[str, str]]:
    """The plain texts of each unit that has both languages, in constant memory, for corpora of any size."""
    from lxml import etree

    units = etree.iterparse(file, tag="{*}tu", resolve_entities=False, no_network=True, remove_comments=True)
    try:
        for _, unit in units:
            etree.strip_elements(unit, *(f"{{*}}{tag}" for tag in HOLD_NATIVE_CODE), with_tail=False)
            texts: dict[str, str] = {}
            for variant in unit.iterfind("{*}tuv"):
                if human_only and _is_machines({**unit.attrib, **variant.attrib}.get):
                    continue
                tag = variant.get("{http://www.w3.org/XML/1998/namespace}lang") or variant.get("lang")
                words = "".join(word for seg in variant.iterfind("{*}seg") for word in seg.itertext())
                texts.setdefault(
                    locale_of(tag) or "", unicodedata.normalize("NFC", _SPACES.sub(" ", words).strip())
                )
            offered = tuple(locale for locale, text in texts.items() if text)
            if both := _sides_among(offered, languages):
                yield texts[both[0]], texts[both[1]]
            unit.clear()
            while unit.getprevious() is not None:
                del unit.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}, line {error.lineno}: malformed XML ({error.msg})") from error
