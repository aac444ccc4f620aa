"""What all resource formats share: from members to segments, and from translations to a new file."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import pairwise
from typing import NamedTuple, cast

from docweft.document import Edit, PluralForm, Segment, Span, Syntax, Text
from docweft.formats.content import Content
from docweft.formats.passage import Passage
from docweft.formats.protocol import Request
from docweft.formats.resources.calendars import calendar_names
from docweft.formats.resources.members import Member, Message, Path, plurals_in
from docweft.formats.resources.names import language_in_name
from docweft.formats.resources.plurals import CATEGORIES, rule_of
from docweft.formats.resources.values import Value
from docweft.formats.resources.wording import is_language
from docweft.formats.splicing import Change, SplicedFile


class Reading(NamedTuple):
    """A member's value as it was read. Codes get the same `ids` in its translation."""

    value: Value
    passage: Passage
    text: Text
    ids: dict[Hashable, int]


class ResourceFile(SplicedFile):
    """Read as a source for a known target, a plural has one segment for each of the target's categories."""

    line_comment = re.compile("")
    """What may follow a member on its line, and belongs to it."""

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        self.language = language_in_name(content.name)
        self.root = self.read_members()
        self._own_language = (request.side == "source" and request.source) or self.language or "en"
        self.members: dict[Path, Member] = {(): self.root}
        self._readings: dict[Member, Reading] = {}
        self._calendars: list[list[Member]] = []
        self.messages = list(self._messages(self.root, ()))
        self._segments: dict[tuple[Message, str], Segment] = {}
        target = request.target if request.side == "source" else None
        for message in self.messages:
            for category in self.categories(message, target):
                segment = self._segments[message, category] = self.segment(message, category, target)
                self.segments += [segment] if segment.text.plain else []

    def read_members(self) -> Member:
        raise NotImplementedError

    def syntaxes(self, message: Message) -> tuple[Syntax, ...]:
        return ()

    def key(self, path: Path) -> str:
        return ".".join(path)

    def declaring(self, language: str) -> Iterable[Change]:
        """The changes that make the file say that it is in `language`."""
        return ()

    def borrowing(self, source: "ResourceFile") -> Iterable[Change]:
        """The changes that it needs to hold members that were written for `source`."""
        return ()

    def saved(self, data: bytes) -> bytes:
        """A translation in UTF-8, as its consumer wants it."""
        return data

    def _messages(self, group: Member, path: Path) -> Iterator[Message]:
        plurals = plurals_in(group, path, self.content.text)
        plural_of = {form: message for message in plurals for form in message.forms.values()}
        items = [member for member in group.members if member.value and group.is_list]
        if is_calendar := bool(self._calendar_names(items, self._own_language)):
            self._calendars.append(items)
        for member in group.members:
            own = (*path, member.name)
            self.members[own] = member
            if member.is_kept or is_calendar:
                continue
            if not member.value:
                yield from self._messages(member, own)
                continue
            message = plural_of.get(member) or Message(
                own, {"": member}, group, (group.is_list and group.comment) or None
            )
            is_first = member is next(iter(message.forms.values()))
            if is_first and any(is_language(self.words_of(form)) for form in message.forms.values()):
                yield message

    def _calendar_names(self, items: list[Member], locale: str) -> list[str] | None:
        return calendar_names([self.words_of(item) for item in items], self._own_language, locale)

    def reading(self, member: Member) -> Reading:
        if member not in self._readings:
            self._readings[member] = self.reading_with(member, {})
        return self._readings[member]

    def reading_with(self, member: Member, ids: dict[Hashable, int]) -> Reading:
        value = cast(Value, member.value)
        passage = value.read(self.content, ids).passage(value.inner.start)
        return Reading(value, passage, passage.text(self.content.text), ids)

    def words_of(self, member: Member) -> str:
        text = self.reading(member).text
        return text.edited(Edit(code.span, " ") for code in text.codes if code.kind == "atom").plain

    def categories(self, message: Message, locale: str | None) -> list[str]:
        """Those that a translation into `locale` has. Rails and i18next honour `zero` in any language."""
        rule = locale and message.is_plural and rule_of(locale, ordinal=message.is_ordinal)
        if not rule:
            return list(message.forms)
        kept = {*rule.forms, *message.forms.keys() & {"zero"}}
        return [each for each in CATEGORIES if each in kept]

    def _form(self, message: Message, category: str, locale: str | None) -> tuple[Member, PluralForm | None]:
        """The member that a category's translation is made from: the one for the same counts."""
        forms = message.forms
        general = forms.get("other") or forms[""]
        rule = locale and category and rule_of(locale, ordinal=message.is_ordinal)
        if not rule:
            return forms.get(category, general), None
        plural = rule.forms.get(category) or PluralForm(
            CATEGORIES.index(category), category not in CATEGORIES[:3]
        )
        own = rule_of(self._own_language, ordinal=message.is_ordinal)
        if not plural.needs_count and category in forms:
            member = forms[category]
        else:
            member = forms.get(own.category_of(plural.example) if own else category, general)
        words, many = (self.reading(each).text.plain for each in (member, general))
        # Russian's `one` serves 21 too, so "A file" will not do for it.
        if plural.needs_count and sum(map(words.count, "%{")) < sum(map(many.count, "%{")):
            member, plural = general, plural._replace(example=rule.above_one.get(category, plural.example))
        return member, plural._replace(general=many)

    def segment(self, message: Message, category: str, locale: str | None) -> Segment:
        member, plural = self._form(message, category, locale)
        reading = self.reading(member)
        return Segment(
            reading.text,
            line=self.content.line_at(reading.passage.extent.start),
            locator=member,
            syntaxes=self.syntaxes(message),
            plural=plural,
            max_length=member.max_length,
            key=self.key(message.path_of(category)),
            comment=member.comment or message.comment,
        )

    def editable(self, segment: Segment) -> Passage:
        return self.reading(cast(Member, segment.locator)).passage

    def editing(self, segment: Segment, edits: Sequence[Edit]) -> Iterator[Change]:
        reading = self.reading(cast(Member, segment.locator))
        yield reading.value.editing(self.content, reading.passage, edits)

    def translated(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        return self.saved(super().translated(translations, language))

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        yield from self.declaring(language)
        for items in self._calendars:
            for item, name in zip(items, self._calendar_names(items, language) or (), strict=False):
                yield Change(item.span, [self.written(item, item.name, Text(name))])
        by_member = {segment.locator: text for segment, text in translations.items()}
        for message in self.messages:
            written = {}
            for category in self.categories(message, language):
                if segment := self._segments.get((message, category)):
                    member, text = cast(Member, segment.locator), translations.get(segment)
                else:  # the file was not read for this language
                    member = self._form(message, category, language)[0]
                    text = by_member.get(member)
                written[category] = self.written(member, message.path_of(category)[-1], text)
            yield from self._replacing_forms(message, written)

    def _replacing_forms(self, message: Message, written: dict[str, str]) -> Iterator[Change]:
        """A new form goes before the next that the file has. A needless one goes, with its comma."""
        waiting = []
        for category, member_text in written.items():
            waiting.append(member_text)
            if member := message.forms.get(category):
                yield Change(
                    member.span, [self.separator(member).join(waiting) if waiting[1:] else member_text]
                )
                waiting = []
        if needless := {member for category, member in message.forms.items() if category not in written}:
            yield from self._removing(message.parent.members, needless)

    def without(self, members: Set[Member]) -> bytes:
        """A group goes with its last member."""
        gone, groups = set(members), [one for one in self.members.values() if one.members]
        for group in reversed(groups[1:]):
            if gone.issuperset(group.members):
                gone.add(group)
        staying = (one for one in groups if one not in gone)
        return self.saved_with([change for one in staying for change in self._removing(one.members, gone)])

    def _removing(self, siblings: Sequence[Member], gone: Set[Member]) -> Iterator[Change]:
        last = max((at for at, one in enumerate(siblings) if one not in gone), default=-1)
        for member, following in pairwise(siblings[: last + 1]):
            if member in gone:
                yield Change(Span(member.span.start, self._start_after(member, following)), [])
        if siblings[last + 1 :]:
            start = siblings[last].span.end if last >= 0 else siblings[0].span.start
            yield Change(Span(start, siblings[-1].span.end), [])

    def _start_after(self, member: Member, following: Member) -> int:
        """Where the next member starts, or the comment above it."""
        gap = re.compile(r"[\s,]*").match(self.content.text, self.end_of(member), following.span.start)
        return gap.end() if gap else following.span.start

    def end_of(self, member: Member) -> int:
        comment = self.line_comment.match(self.content.text, member.span.end)
        return comment.end() if comment and not member.has_commas else member.span.end

    def written(self, member: Member, name: str, text: Text | None) -> str:
        """A member under `name`, which differs from its own in the plural category at most, with `text`."""
        whole, position, parts = self.content.text, member.span.start, []
        if name != member.name and member.label:
            old, new = (each.rpartition("_")[2] for each in (member.name, name))
            before, _, after = member.label.of(whole).rpartition(old)
            parts += [whole[position : member.label.start], before, new, after]
            position = member.label.end
        if text is not None:
            value, passage, *_ = self.reading(member)
            parts += [whole[position : value.span.start], value.translated(self.content, passage, text)]
            position = value.span.end
        return "".join(parts) + whole[position : member.span.end]

    def indent(self, member: Member) -> str | None:
        """What a neighbour on a new line starts with; None if the member does not start its own line."""
        start = member.span.start
        before = self.content.text[max(start - 1000, 0) : start].rpartition(self.content.newline[-1])[2]
        return None if before.strip() else before

    def separator(self, member: Member) -> str:
        indent = self.indent(member)
        return "," * member.has_commas + (" " if indent is None else self.content.newline + indent)
