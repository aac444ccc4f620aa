"""XLIFF 1.2 and 2.x."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from docweft.document import Edit, Segment, Span, Text
from docweft.formats.accelerators import declare_accelerators
from docweft.formats.bilingual import BilingualFile, Sides, bilingual_segment
from docweft.formats.content import Content
from docweft.formats.inline_xml import InlineReader
from docweft.formats.protocol import Request
from docweft.formats.revising import Revised, State
from docweft.formats.splicing import Change, Part, insertion, written_out
from docweft.formats.tags import locale_of, primary, serves
from docweft.formats.tree import Element, escape_markup, filling, following, setting_attributes
from docweft.formats.xliff_tools import Tools
from docweft.formats.xml import XmlFile

_UNTRANSLATED_STATES = ("new", "needs-translation", "initial")
_APPROVALS = {
    "state": (("signed-off", "final", "reviewed"), "translated"),
    "approved": (("yes",), "no"),
    "conf": (("ApprovedTranslation", "ApprovedSignOff"), "Translated"),  # Trados
    "status": (("Proofread", "Reviewer1Confirmed", "Reviewer2Confirmed"), "PartiallyEdited"),  # memoQ
}
"""By attribute: the values that sign a translation off, and the one that takes that back."""
_MACHINE_STATE_1 = {"state": "needs-review-translation", "state-qualifier": "mt-suggestion"}
_MACHINE_STATE_2 = {"state": "translated", "subState": "docweft:mt"}
_STATES = {
    "draft": ("needs-review-translation", "initial", "Draft"),
    "translated": ("translated", "translated", "Translated"),
    "confirmed": ("signed-off", "reviewed", "ApprovedTranslation"),
}
"""In XLIFF 1.2, in XLIFF 2 and in Trados."""


@dataclass(eq=False)
class _Unit:
    """A 1.2 `<trans-unit>` or a 2.x `<segment>`. Only the former may hold several segments, in `<mrk>`s."""

    element: Element
    source: Element
    target: Element | None
    segments: list[tuple[Segment, Element, Element | None]] = field(default_factory=list)


class XliffFile(BilingualFile, XmlFile):
    roots = ("xliff",)

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        self._is_version_2 = self.root.get("version").startswith("2")
        self._units: list[_Unit] = []
        self._tools = Tools(content, self.root)
        self._approving: dict[Segment, list[Element]] = {}
        self._declaring = [self.root] if self._is_version_2 else self.root.elements("file")
        self.language, self.translation_language = (
            self._declared(names)
            for names in (("srcLang", "source-language"), ("trgLang", "target-language"))
        )
        for unit in self.root.find("unit", "trans-unit", "header", "skeleton"):
            if unit.name == "unit":
                self._read_version_2(unit)
            elif unit.name == "trans-unit":
                self._read_version_1(unit)
        declare_accelerators(self.segments)

    def _declared(self, attributes: tuple[str, str]) -> str | None:
        found: dict[str, Element] = {}
        for element in self._declaring:
            if language := locale_of(element.get(attributes[0]) or element.get(attributes[1])):
                found.setdefault(language, element)
        if attributes[0] == "srcLang" and len(set(map(primary, found))) == 1 < len(found):
            return primary(min(found))
        if len(found) > 1 and not any(
            all(serves(one, each) for each in found) for one in found if "-" in one
        ):
            message = f"its <file>s differ in {attributes[1]} ({', '.join(found)}); split it by language"
            raise self.content.error(list(found.values())[1].span.start, message)
        return max(found, key=len, default=None)

    def _unit(self, element: Element) -> _Unit:
        source = element.first("source")
        if source is None:
            raise self.content.error(element.span.start, f"<{element.name}> has no <source>")
        return _Unit(element, source, element.first("target"))

    def _read_version_1(self, element: Element) -> None:
        unit = self._unit(element)
        sides = [(unit.source, unit.target)]
        segmented = element.first("seg-source")
        targets = {mark.get("mid"): mark for mark in _segment_marks(unit.target)}
        is_whole = unit.target and not targets and unit.target.text(self.content).strip()
        if segmented and not is_whole and (marks := _segment_marks(segmented)):
            unit.source, sides = segmented, [(mark, targets.get(mark.get("mid"))) for mark in marks]
        # Trados locks single segments, and memoQ and Phrase whole units, in their own namespaces.
        is_locked = element.inherited("translate") == "no" or any(
            name.endswith(":locked") and value in ("true", "locked")
            for name, value in element.attributes.items()
        )
        contexts = (each for each in element.find("context") if "msgctxt" in each.get("context-type"))
        context = next((each.text(self.content) for each in contexts), None)
        state = unit.target.get("state") if unit.target else ""
        reader = InlineReader(self.content)
        for source, target in sides:
            definition = self._tools.definition(element, source.get("mid"))
            is_new = self._tools.is_unstarted(element, definition)
            segment = self._add(unit, source, target, (reader, reader), "new" if is_new else state)
            segment.locked = is_locked or bool(definition and definition.get("locked") == "true")
            segment.context = context
            self._describe(segment, element.get("resname"), element.elements("note"))
            self._note_approval(segment, element, unit.target, definition)
        self._units.append(unit)

    def _read_version_2(self, element: Element) -> None:
        natives = {
            data.get("id"): data.text(self.content)
            for holder in element.elements("originalData")
            for data in holder.elements("data")
        }
        readers = InlineReader(self.content, natives), InlineReader(self.content, natives)
        for part in element.elements("segment", "ignorable"):
            unit = self._unit(part)
            if part.name == "segment":
                segment = self._add(unit, unit.source, unit.target, readers, part.get("state"))
                segment.locked = element.inherited("translate") == "no"
                self._describe(segment, element.get("name"), element.find("note"))
                self._note_approval(segment, part)
                self._units.append(unit)
                continue
            for reader, side in zip(readers, (unit.source, unit.target or unit.source), strict=True):
                reader.read(side, {})

    def _add(
        self,
        unit: _Unit,
        source: Element,
        target: Element | None,
        readers: tuple[InlineReader, InlineReader],
        state: str,
    ) -> Segment:
        ids: dict[Hashable, int] = {}
        builders = readers[0].read(source, ids), readers[1].read(target, ids) if target else None
        segment = bilingual_segment(*builders, at=(target or source).span.start)
        is_copy = segment.translation and segment.translation.plain == segment.text.plain
        if is_copy and state in _UNTRANSLATED_STATES:
            segment.translation, segment.locator = None, cast(Sides, segment.locator)._replace(target=None)
        qualifier = unit.target.get("state-qualifier") if unit.target else ""
        segment.by_machine = (state.startswith("needs-") and "mt" in qualifier.split("-")) or (
            (state, unit.element.get("subState")) == tuple(_MACHINE_STATE_2.values())
        )
        segment.max_length = _max_length(unit.element)
        unit.segments.append((segment, source, target))
        if segment.text.plain:
            self.segments.append(segment)
        return segment

    def _describe(self, segment: Segment, key: str, notes: Iterable[Element]) -> None:
        segment.key = key or None
        segment.comment = " ".join(note.text(self.content) for note in notes).strip() or None

    def _note_approval(self, segment: Segment, *holders: Element | None) -> None:
        if approving := [each for each in holders if each and _withdrawals(each)]:
            segment.approved, segment.by_machine, self._approving[segment] = True, False, approving

    def _withdrawing(self, segment: Segment) -> Iterator[Change]:
        """Nobody has signed off the new words."""
        for element in self._approving.get(segment, ()):
            yield from setting_attributes(self.content, element, _withdrawals(element))

    def editing(self, segment: Segment, edits: Sequence[Edit]) -> Iterator[Change]:
        yield from super().editing(segment, edits)
        yield from self._withdrawing(segment)

    @cached_property
    def _unit_of(self) -> dict[Segment, _Unit]:
        return {segment: unit for unit in self._units for segment, *_ in unit.segments}

    def unit_of(self, segment: Segment) -> object:
        return self._unit_of[segment]

    def state_of(self, segment: Segment) -> State:
        unit = self._unit_of[segment]
        holder = unit.element if self._is_version_2 else unit.target
        state = holder.get("state") if holder else ""
        is_draft = state.startswith("needs-") or state in _UNTRANSLATED_STATES
        is_draft = is_draft or unit.element.get("subState") == _MACHINE_STATE_2["subState"]
        return "draft" if is_draft and not segment.approved else super().state_of(segment)

    def revising(self, revisions: Mapping[Segment, Revised]) -> Iterator[Change]:
        notes: dict[Element, list[str]] = {}
        for unit in dict.fromkeys(self._unit_of[segment] for segment in revisions):
            own = {segment: revisions[segment] for segment, *_ in unit.segments if segment in revisions}
            yield from self._revising_unit(unit, own)
            holder = (self._is_version_2 and unit.element.parent) or unit.element
            notes.setdefault(holder, []).extend(one.note for one in own.values() if one.note)
        yield from (self._noting(holder, texts) for holder, texts in notes.items() if texts)

    def _revising_unit(self, unit: _Unit, own: Mapping[Segment, Revised]) -> Iterator[Change]:
        state = next((one.state for one in own.values() if one.state), "translated")
        names, texts = _STATES[state], {segment: one.text for segment, one in own.items() if one.text}
        is_new = any(not segment.translation for segment in texts)
        is_same = not is_new and all(self.state_of(segment) == state for segment in own)
        stated = {} if is_same else {"state": names[self._is_version_2]}
        if self._is_version_2 and stated:
            detail = {"subState": "docweft:revised"} if unit.element.get("subState") else {}
            yield from setting_attributes(self.content, unit.element, stated | detail)
            stated = {}
        if is_new:
            yield from self._filling(unit, self._target(unit, texts), stated)
        elif unit.target:
            yield from setting_attributes(self.content, unit.target, stated)
        for segment, source, _ in unit.segments:
            if segment in texts and not is_new:
                edits = own[segment].edits
                yield from (
                    super().editing(segment, edits) if edits else self.rewriting(segment, texts[segment])
                )
            if segment in own and not is_same:
                if definition := self._tools.definition(unit.element, source.get("mid")):
                    yield from setting_attributes(self.content, definition, {"conf": names[2]})
                # Of two changes to one attribute, the first is made.
                yield from self._withdrawing(segment) if state != "confirmed" else ()

    def _noting(self, unit: Element, texts: list[str]) -> Change:
        prefix, origin = unit.prefix, "category" if self._is_version_2 else "from"
        notes = "".join(
            f'<{prefix}note {origin}="reviser">{escape_markup(text)}</{prefix}note>' for text in texts
        )
        if not self._is_version_2:
            return following(
                self.content, unit.elements("source", "seg-source", "target", "note")[-1], [notes]
            )
        if (holder := unit.first("notes")) and holder.elements():
            return following(self.content, holder.elements()[-1], [notes])
        first = unit.elements("originalData", "segment", "ignorable")[0]
        return insertion(first.span.start, f"<{prefix}notes>{notes}</{prefix}notes>")

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        # A file that asks for fr-CA goes on saying so when it is translated into fr.
        declared = self.translation_language or ""
        redeclares = not serves(declared, language) or len(declared) < len(language)
        attribute = "trgLang" if self._is_version_2 else "target-language"
        for element in self._declaring:
            if redeclares or not element.get(attribute):
                yield from setting_attributes(self.content, element, {attribute: language})
        for unit in self._units:
            if redeclares and unit.target and unit.target.get("xml:lang"):
                yield from setting_attributes(self.content, unit.target, {"xml:lang": language})
            if mids := [source.get("mid") for segment, source, _ in unit.segments if segment in translations]:
                reviews = {str(segment.review) for segment, *_ in unit.segments if segment in translations}
                yield from self._writing(unit, self._target(unit, translations), reviews)
                yield from self._tools.marking(unit.element, mids) if "needed" in reviews else ()
        for segment in translations:
            yield from self._withdrawing(segment)

    def _target(self, unit: _Unit, translations: Mapping[Segment, Text]) -> list[Part]:
        parts: list[Part] = []
        position = unit.source.inner.start
        for segment, source, target in unit.segments:
            if segment in translations:
                parts += [
                    Span(position, source.inner.start),
                    *self.target_parts(segment, translations[segment], source.inner),
                ]
                position = source.inner.end
            elif target:
                parts += [Span(position, source.span.start), target.span]
                position = source.span.end
        # Written out, so that the change does not find itself inside the old target that it copies from.
        return [written_out([*parts, Span(position, unit.source.inner.end)], self.content.text)]

    def _writing(self, unit: _Unit, parts: list[Part], reviews: set[str]) -> Iterator[Change]:
        state = _MACHINE_STATE_2 if self._is_version_2 else _MACHINE_STATE_1
        if "needed" not in reviews:
            state = {"state": "translated" if "done" in reviews else "final"}
        if self._is_version_2:
            yield from setting_attributes(self.content, unit.element, state)
            state = {}
        yield from self._filling(unit, parts, state)

    def _filling(self, unit: _Unit, parts: list[Part], state: dict[str, str]) -> Iterator[Change]:
        if unit.target:
            yield from setting_attributes(self.content, unit.target, state)
            yield filling(unit.target, parts)
            return
        if unit.source.get("xml:space") == "preserve":
            state = {**state, "xml:space": "preserve"}
        tag = f"{unit.element.prefix}target"
        attributes = "".join(f' {name}="{value}"' for name, value in state.items())
        last = unit.element.elements("source", "seg-source")[-1]
        yield following(self.content, last, [f"<{tag}{attributes}>", *parts, f"</{tag}>"])


def _withdrawals(element: Element) -> dict[str, str]:
    """The attributes by which an element signs a translation off, each with the value that undoes it."""
    approvals = {name: _APPROVALS.get(name.rpartition(":")[2]) for name in element.attributes}
    return {name: one[1] for name, one in approvals.items() if one and element.get(name) in one[0]}


def _max_length(unit: Element) -> int | None:
    """A character takes at least a pixel and a byte, so a limit in those holds for characters too."""
    limits = [unit.inherited("maxbytes")]
    if unit.inherited("size-unit") in (None, "", "char", "glyph", "col", "byte", "pixel"):
        limits.append(unit.inherited("maxwidth"))
    for holder in (unit, unit.parent or unit):  # in XLIFF 2, "25" or "10,25"
        limits += (value for name, value in holder.attributes.items() if name.endswith(":sizeRestriction"))
    numbers = ((limit or "").rpartition(",")[2].strip() for limit in limits)
    return min((int(number) for number in numbers if number.isdecimal() and len(number) < 10), default=None)


def _segment_marks(element: Element | None) -> list[Element]:
    marks = []
    for mark in element.find("mrk") if element else ():
        marks += [mark] if mark.get("mtype") == "seg" else _segment_marks(mark)
    return marks
