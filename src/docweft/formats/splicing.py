"""Writes a file again by splicing changes into the text that was read, so the rest stays as it was."""

import logging
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self, cast

from docweft.document import Code, Document, Edit, Segment, Span, Text
from docweft.errors import InputError
from docweft.formats.content import Content
from docweft.formats.controls import without_controls, without_new_controls
from docweft.formats.passage import Passage
from docweft.formats.protocol import Request
from docweft.formats.revising import Revised, Room, State, with_stand_ins

logger = logging.getLogger(__name__)

Part = str | Span
"""New characters, or a stretch of the file to copy with the changes that lie inside it."""


class Change(NamedTuple):
    span: Span
    parts: Sequence[Part]


def insertion(offset: int, *parts: Part) -> Change:
    return Change(Span(offset, offset), parts)


def written_out(parts: Iterable[Part], text: str) -> str:
    return "".join(part.of(text) if isinstance(part, Span) else part for part in parts)


def refuse_tracking(name: str, tracked: bool) -> None:
    if tracked:
        raise InputError(f"{name}: only DOCX files can have tracked changes")


def _harmless(edits: Sequence[Edit], segment: Segment) -> list[Edit]:
    return [Edit(edit.span, without_controls(edit.replacement, segment.text.plain)) for edit in edits]


def splice(text: str, changes: Iterable[Change]) -> str:
    """Apply changes. One inside another, as alt text inside a paragraph, goes where its stretch is copied."""
    ordered = sorted(
        changes, key=lambda change: (change.span.start, change.span.end > change.span.start, -change.span.end)
    )
    starts = [change.span.start for change in ordered]

    def copy(span: Span, first: int, last: int) -> Iterator[str]:
        position = span.start
        for change in ordered[first:last]:
            if change.span.start < position or change.span.end > span.end:
                continue
            yield text[position : change.span.start]
            for part in change.parts:
                if isinstance(part, str):
                    yield part
                else:
                    yield from copy(part, bisect_left(starts, part.start + 1), bisect_left(starts, part.end))
            position = change.span.end
        yield text[position : span.end]

    return "".join(copy(Span(0, len(text)), 0, len(ordered)))


def spliced(text: str, span: Span, changes: Iterable[Change]) -> str:
    """One stretch of a text, with the changes inside it."""

    def moved(part: Part) -> Part:
        return part if isinstance(part, str) else part.shifted(-span.start)

    inside = (Change(one.span.shifted(-span.start), list(map(moved, one.parts))) for one in changes)
    return splice(span.of(text), inside)


class SplicedFile:
    """What all text formats share. A format fills `segments` and says how to escape."""

    language: str | None = None
    bilingual = False
    translation_language: str | None = None
    unencodable = "strict"
    """The codec error handler for letters that the file's own encoding lacks."""

    def __init__(self, content: Content, request: Request) -> None:
        self.content = content
        self.segments: list[Segment] = []
        self.documents = [Document(content.name, self.segments)]

    @classmethod
    def parse(cls, data: bytes, name: str, request: Request) -> Self:
        file = cls(Content(data, name, may_declare=True), request)
        file.content.name_guess()
        return file

    def line_of(self, segment: Segment, offset: int) -> int | None:
        return self.content.line_at(self.editable(segment).raw_offset(offset))

    def editable(self, segment: Segment) -> Passage:
        """The passage that edits of a segment apply to."""
        return cast(Passage, segment.locator)

    def translated(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        changes = [*self.declaring_utf8(), *self.translating(self._wanted(translations), language)]
        return splice(self.content.text, changes).encode()

    def interleaved(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        wanted = {segment: text for segment, text in self._wanted(translations).items() if text.plain.strip()}
        return splice(
            self.content.text, [*self.declaring_utf8(), *self.interleaving(wanted, language)]
        ).encode()

    def _wanted(self, translations: Mapping[Segment, Text]) -> dict[Segment, Text]:
        return {
            segment: without_new_controls(text, segment.text.plain)
            for segment, text in translations.items()
            if not segment.locked and (self.bilingual or text != segment.text)
        }

    def edited(self, edits: Mapping[Segment, Sequence[Edit]], *, tracked: bool = False) -> bytes:
        refuse_tracking(self.content.name, tracked)
        changes = [
            change
            for segment, its_edits in edits.items()
            if its_edits and not segment.locked
            for change in self.editing(segment, _harmless(its_edits, segment))
        ]
        return self.saved_with(changes)

    def revised(self, revisions: Mapping[Segment, Revised], language: str) -> bytes:
        """The file as a person has revised it, with every other byte as it was."""
        return self.saved_with(list(self.revising(revisions)))

    def saved_with(self, changes: list[Change]) -> bytes:
        try:
            return self.content.encode(splice(self.content.text, changes), self.unencodable)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            logger.warning("%s: its encoding lacks %r, so the result is in UTF-8", self.content.name, letter)
            return splice(self.content.text, [*changes, *self.declaring_utf8()]).encode()

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        """The changes that put the translations in, and declare their language where the format can."""
        for segment, text in translations.items():
            passage = cast(Passage, segment.locator)
            yield Change(passage.extent, self.parts(passage, text))

    def interleaving(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        """The changes that add the translations and leave their sources."""
        raise InputError(f"{self.content.name}: --bilingual is for subtitles, text, Markdown, HTML and EPUB")

    def editing(self, segment: Segment, edits: Sequence[Edit]) -> Iterator[Change]:
        passage = self.editable(segment)
        for edit in passage.raw_edits(edits):
            yield Change(edit.span, [self.escape(edit.replacement, passage.setting)])

    def revising(self, revisions: Mapping[Segment, Revised]) -> Iterator[Change]:
        def filled(parts: Iterable[Part], table: dict[int, str]) -> list[Part]:
            return [part.translate(table) if isinstance(part, str) else part for part in parts]

        for segment, revision in revisions.items():
            if revision.edits:
                yield from self.editing(segment, revision.edits)
            elif revision.text is not None:
                text, table = with_stand_ins(revision.text)
                yield from (
                    Change(span, filled(parts, table)) for span, parts in self.rewriting(segment, text)
                )
            for room, added in revision.added:
                text, table = with_stand_ins(added)
                words = self.parts(
                    Passage(Span(room.offset, room.offset), (), {}, setting=room.setting), text
                )
                yield insertion(room.offset, room.before, *filled(words, table), room.after)

    def rewriting(self, segment: Segment, text: Text) -> Iterator[Change]:
        """The changes that put `text` where edits would go, and do nothing else."""
        passage = self.editable(segment)
        yield Change(passage.extent, self.parts(passage, text))

    def lent(self, segment: Segment, code: Code) -> str | None:
        """A code as another file of this format would write it; None if it means nothing there."""
        pieces = self.editable(segment).markup[code.kind, code.id]
        return "".join(piece.raw.of(self.content.text) for piece in pieces if not piece.is_text)

    def room_for(
        self, source: Self, model: Segment, previous: Segment | None, following: Segment | None
    ) -> Room | None:
        """For a paragraph like the source's `model`, between two of this file's; None if there is none."""
        return None

    def unit_of(self, segment: Segment) -> object:
        """Segments of one unit share its state."""
        return segment

    def state_of(self, segment: Segment) -> State:
        return "confirmed" if segment.approved else "draft" if segment.doubt else "translated"

    def parts(self, passage: Passage, text: Text) -> list[Part]:
        return [
            self.escape(part, passage.setting) if isinstance(part, str) else part.raw
            for part in passage.render(text)
        ]

    def escape(self, words: str, setting: str) -> str:
        """`words` written so that they read back as text and nothing else."""
        return words

    def declaring_utf8(self) -> Iterable[Change]:
        return ()

    def replacing_encoding(self, declaration: re.Pattern[str]) -> list[Change]:
        found = declaration.search(self.content.text)
        return [Change(Span(*found.span(1)), ["UTF-8"])] if found and found[1].lower() != "utf-8" else []
