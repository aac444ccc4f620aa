"""A resource file and its translation, joined by key into one bilingual file."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from docweft.document import Edit, Segment, Text
from docweft.formats.protocol import Request
from docweft.formats.resources.file import Reading, ResourceFile
from docweft.formats.resources.members import Member, Message, Path, suffixed
from docweft.formats.resources.names import language_in_name
from docweft.formats.resources.plurals import CATEGORIES, rule_of
from docweft.formats.resources.wording import is_language
from docweft.formats.revising import Revised
from docweft.formats.splicing import Change, SplicedFile, insertion, splice

_New = dict[str, "_New | str"]
"""Members to add, by name: each as it is written, or a group of more."""


class Place(NamedTuple):
    path: Path
    """In the translation's file."""
    source: Member | None
    target: Reading | None
    is_reshaped: bool = False
    """Whether only one of the two sides has plural forms."""


class PairedResources(SplicedFile):
    """Its bytes are the translation's.

    A key that the translation lacks gives a segment without `translation`, which `translated` inserts beside
    its neighbours. A key that only the translation has gives one with an empty `text`.
    """

    bilingual = True

    def __init__(self, source: ResourceFile, target: ResourceFile, locale: str | None = None) -> None:
        super().__init__(target.content, Request())
        self._source, self._target = source, target
        self.unencodable = target.unencodable
        self.language, self.translation_language = source.language, target.language
        if target.language == source.language == language_in_name(target.content.name):
            self.translation_language = None  # it is a copy that kept its source's name
        self._locale = locale or self.translation_language
        self._paired: set[Path] = set()
        last = {message.path_of(next(iter(message.forms))): message for message in source.messages}
        for message in last.values():  # of two with one key, programs take the last
            self.segments += self._pairs(message)
        self.segments += self._surplus()

    def reopened(self, data: bytes) -> "PairedResources":
        """The same source, with the translation as it has been edited."""
        target = self._target.parse(data, self.content.name, Request(side="translation"))
        return PairedResources(self._source, target, self._locale)

    def _pairs(self, message: Message) -> Iterator[Segment]:
        found = self._translations(message)
        wanted = dict(found)
        if not found or (message.is_plural and "" not in found):
            rule = self._locale and message.is_plural and rule_of(self._locale, ordinal=message.is_ordinal)
            for category in self._source.categories(message, self._locale):
                if not found or (category in rule.required if rule else category == "other"):
                    wanted.setdefault(category, message.path_of(category))
        for category in sorted(wanted, key=("", *CATEGORIES).index):
            path, segment = wanted[category], self._source.segment(message, category, self._locale)
            source = cast(Member, segment.locator)
            target = self._reading(path, source) if category in found else None
            self._paired.add(path)
            if segment.text.plain:
                yield self._joined(segment, Place(path, source, target, message.is_plural != bool(category)))

    def _translations(self, message: Message) -> dict[str, Path]:
        """The forms that the translation has for a message. Either side may do without plurals."""
        own = {message.path_of(category) for category in message.forms}

        def is_there(path: Path) -> bool:
            member, other = self._target.members.get(path), self._source.members.get(path)
            return bool(member and member.value) and (path in own or not (other and other.value))

        if not message.is_plural and is_there(message.path):
            return {"": message.path}
        forms = {
            category: path
            for category in CATEGORIES
            for path in (suffixed(message.path, category), (*message.path, category))
            if is_there(path)
        }
        return forms or ({"": message.path} if is_there(message.path) else {})

    def _reading(self, path: Path, source: Member) -> Reading | None:
        member = self._target.members[path]
        reading = self._target.reading(member)
        if reading.text.codes:
            reading = self._target.reading_with(member, dict(self._source.reading(source).ids))
        return reading if reading.passage.pieces and not member.is_kept else None

    def _joined(self, segment: Segment, place: Place) -> Segment:
        at = place.target.passage.extent.start if place.target else self._nearest(place.path).span.start
        return replace(
            segment,
            translation=place.target.text if place.target else None,
            line=self.content.line_at(at),
            locator=place,
            key=self._source.key(place.path),
        )

    def _nearest(self, path: Path) -> Member:
        members = self._target.members
        return next(members[path[:end]] for end in range(len(path), -1, -1) if path[:end] in members)

    def _surplus(self) -> Iterator[Segment]:
        for message in self._target.messages:
            for category, member in message.forms.items():
                path = message.path_of(category)
                owns = [self._source.members.get(path[:end]) for end in range(1, len(path) + 1)]
                is_setting = any(own and own.is_kept for own in owns) or (owns[-1] and not owns[-1].members)
                is_known = path in self._paired or is_setting
                if not is_known and is_language(self._target.words_of(member)):
                    yield self._joined(Segment(Text("")), Place(path, None, self._target.reading(member)))

    def line_of(self, segment: Segment, offset: int) -> int | None:
        target = cast(Place, segment.locator).target
        return self.content.line_at(target.passage.raw_offset(offset)) if target else segment.line

    def editing(self, segment: Segment, edits: Sequence[Edit]) -> Iterator[Change]:
        if target := cast(Place, segment.locator).target:
            yield target.value.editing(self.content, target.passage, edits)

    def rewriting(self, segment: Segment, text: Text) -> Iterator[Change]:
        """A code that only the source has may need the source's quotation marks too."""
        path, source, target, _ = cast(Place, segment.locator)
        if target and source and any((one.kind, one.id) not in target.passage.markup for one in text.codes):
            value, passage, *_ = self._source.reading(source)
            written = value.translated(self._source.content, passage, text)
            yield Change(target.value.span, [self._moved(written, source, self._target.members[path])])
        elif target:
            yield Change(target.value.span, [target.value.translated(self.content, target.passage, text)])

    def revised(self, revisions: Mapping[Segment, Revised], language: str) -> bytes:
        data = super().revised(revisions, language)
        new = {
            cast(Place, segment.locator).path: one.text
            for segment, one in revisions.items()
            if one.text and one.text.plain and not segment.translation
        }
        if not new:
            return data
        file = self.reopened(data)
        paths = ((segment, cast(Place, segment.locator).path) for segment in file.segments)
        return file.translated({segment: new[path] for segment, path in paths if path in new}, language)

    def declaring_utf8(self) -> Iterator[Change]:
        yield from self._target.declaring_utf8()

    def translated(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        return self._finished(super().translated(translations, language), language, bool(translations))

    def _finished(self, data: bytes, language: str, has_more: bool) -> bytes:
        if not self._target.root.members and has_more:  # it now has its source's heading
            data = type(self._target).parse(data, self.content.name, Request()).translated({}, language)
        return self._target.saved(data)

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        new: dict[Path, str] = {}
        for segment in self.segments:
            path, source, target, is_reshaped = cast(Place, segment.locator)
            if segment not in translations:
                continue
            if source is None and target:
                written = target.value.translated(self.content, target.passage, translations[segment])
                yield Change(target.value.span, [written])
            elif source and is_reshaped:
                member = self._target.members[path]
                value, passage, *_ = self._source.reading(source)
                written = value.translated(self._source.content, passage, translations[segment])
                yield Change(self._target.reading(member).value.span, [self._moved(written, source, member)])
            elif source:
                new[path] = self._source.written(source, path[-1], translations[segment])
        yield from self._putting(new)

    def with_members(self, paths: Iterable[Path], language: str) -> bytes:
        """The translation with some of the source's members as they are, added or in place of its own."""
        members = {path: self._source.members[path].span.of(self._source.content.text) for path in paths}
        changes = [*self.declaring_utf8(), *self._putting(members)]
        return self._finished(splice(self.content.text, changes).encode(), language, bool(members))

    def _putting(self, members: Mapping[Path, str]) -> Iterator[Change]:
        new: _New = {}
        for path, written in members.items():
            group = new
            for name in path[:-1]:
                group = cast(_New, group.setdefault(name, {}))
            group[path[-1]] = written
        if new:
            yield from self._adding((), new)
            yield from self._target.borrowing(self._source) if self._target.root.members else ()

    def _adding(self, path: Path, new: _New | str) -> Iterator[Change]:
        """The changes to the translation's member at `path`."""
        there, model = self._target.members[path], self._model(path)
        if isinstance(new, str) or not there.members:
            written = self._moved(self._whole(path, new), model, there)
            ends_line = not path and there.span.start == there.span.end == len(self.content.text)
            lead = self.content.newline * (ends_line and self.content.text[-1:] not in "\r\n")
            yield Change(there.span, [lead, written, self.content.newline * ends_line])
            return
        anchor, present = there.members[-1], {member.name: member for member in there.members}
        for name in self._order(path, new, len(present)):
            if name in present:
                anchor = anchor if there.is_list else present[name]
                if name in new:
                    yield from self._adding((*path, name), new[name])
            elif name in new or there.is_list:
                own = (*path, name)
                written = self._moved(self._whole(own, new.get(name, {})), self._model(own), anchor)
                yield insertion(self._target.end_of(anchor), self._target.separator(anchor), written)

    def _order(self, path: Path, new: _New, least: int = 0) -> list[str]:
        """The source's names, with new plural forms before their `other`.

        A list that has `least` items already grows only as far as its last new one.
        """
        group = self._source.members[path]
        names = dict.fromkeys(member.name for member in group.members)
        if group.is_list:
            return list(names)[: max(least, *(int(name) + 1 for name in new)) if least else None]
        before: dict[str, list[str]] = {}
        for name in new:
            if name not in names:
                before.setdefault(self._model((*path, name)).name, []).append(name)
        return [each for name in names for each in (*before.get(name, ()), name)]

    def _model(self, path: Path) -> Member:
        """The source's member at a path; for a plural form that it lacks, the general one."""
        members = self._source.members
        general = (*path[:-1], re.sub(r"[a-z]+$", "other", path[-1])) if path else path
        return members.get(path) or members.get(general) or members[path[:-1]]

    def _whole(self, path: Path, new: _New | str) -> str:
        """A member as the source writes it, with the new members in it, and those that cannot be left out."""
        if isinstance(new, str):
            return new
        model, text = self._model(path), self._source.content.text
        if not new:
            return model.span.of(text)
        inner = [
            self._whole((*path, name), new.get(name, {}))
            for name in self._order(path, new)
            if name in new or model.is_list or self.is_needed((*path, name))
        ]
        first, last = model.members[0], model.members[-1]
        opening, closing = text[model.span.start : first.span.start], text[last.span.end : model.span.end]
        return opening + self._source.separator(first).join(inner) + closing

    def is_needed(self, path: Path) -> bool:
        """Whether a group that is added must have this member of the source, though it holds no text."""
        return False

    def _moved(self, written: str, model: Member, place: Member) -> str:
        """What was written for the source's file, with the indentation and line ends of its new place."""
        old, new = self._source.indent(model) or "", self._target.indent(place) or ""
        return re.sub(
            rf"(?:\r\n?|\n)({old})?", lambda end: self.content.newline + new * (end[1] is not None), written
        )
