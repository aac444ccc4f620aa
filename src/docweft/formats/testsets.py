"""Test sets of MT evaluations: WMT's SGML and XML, and NIST's XML."""

from collections.abc import Iterator, Mapping
from typing import cast

from docweft.document import Document, Segment, Span, Text
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.html_tree import parse_html
from docweft.formats.passage import Passage
from docweft.formats.protocol import Request
from docweft.formats.splicing import Change, Part, SplicedFile
from docweft.formats.tags import closest_source, locale_of
from docweft.formats.tree import OTHER, Element, add_characters, escape_markup, following, setting_attributes
from docweft.formats.xml import XmlFile

SYSTEM = "docweft"
_KINDS = {
    "src": "source",
    "srcset": "source",
    "ref": "reference",
    "refset": "reference",
    "hyp": "translation",
    "tstset": "translation",
}
_PREFERENCE = {
    "source": ("source", "reference", "translation"),
    "reference": ("reference", "translation", "source"),
    "translation": ("translation", "reference", "source"),
}


class EvaluationSet(SplicedFile):
    """`documents` is the first version of the side that was asked for; `versions` has them all, by name."""

    versions: dict[str, list[Document]]

    def _read(self, top: Element, request: Request) -> None:
        found = list(_texts(top))
        if not found:
            raise self.content.error(
                top.span.start, "no <doc> of a WMT or NIST test set was found; see --format"
            )
        kinds = {_KINDS[holder.name] for holder, _, _ in found}
        kind = next(kind for kind in _PREFERENCE[request.side] if kind in kinds)
        found = [each for each in found if _KINDS[each[0].name] == kind]
        wanted = request.source if request.side == "source" else request.target
        offered = filter(None, (_language_of(each[0]) for each in found))
        best = closest_source(wanted, offered) if wanted else []
        found = [each for each in found if _language_of(each[0]) in best] or found
        self.language = _language_of(found[0][0])
        self.versions = {}
        self._holders: dict[Document, tuple[Element, Element]] = {}
        for holder, doc, body in found:
            name = next(filter(None, map(body.inherited, ("system", "translator", "sysid", "refid"))), kind)
            document = Document(
                doc.get("docid") or doc.get("id"), [self._segment(seg) for seg in body.find("seg")]
            )
            self.versions.setdefault(name, []).append(document)
            self._holders[document] = holder, doc
        self.documents = next(iter(self.versions.values()))

    def _segment(self, seg: Element) -> Segment:
        builder = PassageBuilder(self.content)
        for child in seg.children:
            if isinstance(child, Span):
                add_characters(builder, child)
            else:
                builder.mark(*child.span)
        segment = builder.segment(at=seg.opening.end)
        segment.locked = seg.closing.start == seg.closing.end and not seg.children
        return segment

    def escape(self, words: str, setting: str) -> str:
        return escape_markup(words, setting)

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        """WMT's XML gains a `<hyp>` in each document. In the other formats, the set becomes a `<tstset>`."""
        sets: dict[Element, None] = {}
        for document in self.documents:
            holder, doc = self._holders[document]
            if holder.parent is doc:
                yield following(
                    self.content, doc.elements(*_KINDS)[-1], self._hyp(document, translations, language)
                )
                continue
            sets[holder] = None
            if isinstance(self, SgmlFile):
                yield from setting_attributes(self.content, doc, {"sysid": SYSTEM})
            own = {segment: translations[segment] for segment in document.segments if segment in translations}
            yield from super().translating(own, language)
        for holder in sets:
            yield from setting_attributes(self.content, holder, {"trglang": language, "sysid": SYSTEM})
            for tag, skipped in ((holder.opening, 1), (holder.closing, 2)):
                if tag.start < tag.end:
                    yield Change(Span(0, len(holder.tag)).shifted(tag.start + skipped), ["tstset"])

    def _hyp(self, document: Document, translations: Mapping[Segment, Text], language: str) -> list[Part]:
        holder = self._holders[document][0]
        quoted = escape_markup(language, '"')
        parts: list[Part] = [f'<hyp system="{SYSTEM}" lang="{quoted}">']
        position = holder.inner.start
        for segment in document.segments:
            if segment in translations:
                passage = cast(Passage, segment.locator)
                parts += [Span(position, passage.extent.start), *self.parts(passage, translations[segment])]
                position = passage.extent.end
        return [*parts, Span(position, holder.inner.end), "</hyp>"]


class XmlSetFile(EvaluationSet, XmlFile):
    roots = ("dataset", "mteval", "srcset", "refset", "tstset")

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        self._read(self.root.parent or self.root, request)


class SgmlFile(EvaluationSet):
    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        # WMT's SGML does not escape `<`, so what looks like a tag in a segment is text.
        top = parse_html(content, raw_text=("seg",))
        for seg in top.find("seg"):
            if seg.children and (
                seg.closing.start == seg.closing.end or "<seg " in seg.inner.of(content.text)
            ):
                raise content.error(seg.span.start, "<seg> is never closed")
        for stray in top.find(OTHER):
            if stray.span.of(content.text).lower().startswith("</seg"):
                raise content.error(stray.span.start, "</seg> has no <seg> before it")
        self._read(top, request)


def _texts(top: Element) -> Iterator[tuple[Element, Element, Element]]:
    """For each text: the element that tells its side, its `<doc>`, and the parent of its segments."""
    for holder in top.find("srcset", "refset", "tstset"):
        yield from ((holder, doc, doc) for doc in holder.find("doc", "DOC"))
    for doc in top.find("doc"):
        yield from ((holder, doc, holder) for holder in doc.elements("src", "ref", "hyp"))


def _language_of(holder: Element) -> str | None:
    tag = holder.get("srclang") if holder.name == "srcset" else holder.get("trglang")
    return locale_of(tag or holder.get("lang") or holder.get("language"))
