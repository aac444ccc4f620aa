"""One file's way from its source, and what is translated already, to its new version and its record."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from docweft.document import Document, Project, Segment, Span, Text
from docweft.formats import ParsedFile, segments_of
from docweft.formats.memory import Memory
from docweft.formats.po import PoFile
from docweft.formats.protocol import Request
from docweft.formats.records import ADDED, Entry, text_digest
from docweft.formats.resources.file import ResourceFile
from docweft.formats.resources.xcstrings import CatalogueFile
from docweft.formats.splicing import SplicedFile
from docweft.pipeline.reuse.carrying import OwnMarkup
from docweft.pipeline.reuse.earlier import Reader
from docweft.pipeline.reuse.entries import buckets, identities, numbers_in
from docweft.pipeline.reuse.framing import Merge, Stretch, framed, stretches, with_frames
from docweft.pipeline.reuse.keyed import KeyedOutput, settings_of
from docweft.pipeline.reuse.layout import catalogues, in_place
from docweft.pipeline.reuse.layout.merging import ConflictError
from docweft.pipeline.reuse.planning import Piece, Plan
from docweft.pipeline.reuse.spelling import Spelling
from docweft.pipeline.reuse.surroundings import surround
from docweft.pipeline.reuse.tracing import Wording

_MOST_FORMER = 500


class Update:
    """A first translation is an update of nothing."""

    def __init__(
        self, plan: Plan, reader: Reader, earlier: ParsedFile | None, keyed: KeyedOutput | None
    ) -> None:
        self.plan, self._reader, self._earlier, self._keyed = plan, reader, earlier, keyed
        self._scopes = [
            [piece for one in document.segments for piece in plan.pieces.get(one, [Piece(one)])]
            for document in plan.file.documents
        ]
        self.documents = [
            Document(document.id, list(map(_for_the_pipeline, pieces)))
            for document, pieces in zip(plan.file.documents, self._scopes, strict=True)
        ]
        """In which what is kept stands as a translation."""
        self.homes = {piece.segment: one for one, pieces in plan.pieces.items() for piece in pieces}
        self.texts: dict[Segment, Text] = {}
        self._machine: dict[Segment, tuple[str, ...]] = {}
        self._has_their_frame = False

    @staticmethod
    def project(
        updates: Sequence["Update"], memory: Memory | None, *, with_context: bool
    ) -> tuple[Project, list[tuple[Segment, str]]]:
        """What is left to translate, and the remarks on it. Several files share their terms."""
        shares_terms = len(updates) > 1
        scopes = [scope for one in updates for scope in one._scopes] if with_context else []
        scopes = [list(chain(*scopes))] if shares_terms else scopes
        remarks = [one for scope in scopes for one in surround(scope, updates[0]._reader, memory)]
        return Project([document for one in updates for document in one.documents], shares_terms), remarks

    def finish(self, translated: Mapping[Segment, Text]) -> None:
        for segment, text, machine in self.plan.assembled(translated):
            self.texts[segment], self._machine[segment] = text, machine

    def data(self, *, is_merged: bool = False) -> bytes:
        """As it is made from the source. `is_merged` if it then goes into the corrected file."""
        file, earlier, locale = self.plan.file, self._earlier, self._reader.languages.target_locale
        is_in_place = is_merged and in_place.is_a_tree(file)
        self.plan.remarks += [] if is_in_place else self.plan.markup_remarks
        self.plan.markup_remarks = []
        spelling = Spelling(earlier, self._reader.targets)
        own, texts = (
            {segment: spelling.restored(text) for segment, text in some.items()}
            for some in (self.plan.own_markup, self.texts)
        )
        if own and _takes_any_markup(file) and not is_in_place:
            assert isinstance(file, SplicedFile)
            markup = OwnMarkup(file.content.text, *(text.plain for text in self.texts.values()))
            hidden = {segment: markup.hidden(text, segment.text) for segment, text in own.items()}
            return markup.revealed(file.translated(texts | hidden, locale))
        self.plan.remarks += [
            (segment, "its words are kept, but not the markup that was added to them")
            for segment, text in own.items()
            if _count_of_markup(text) > _count_of_markup(self.texts[segment])
            and not (self._keyed and self.plan.stays_put(segment))
            and not is_in_place
        ]
        data = file.translated(texts, locale)
        if isinstance(earlier, PoFile):
            return PoFile.parse(data, earlier.content.name, Request()).with_remarks_of(earlier)
        return data

    def with_their_frame(
        self, data: bytes, written: ParsedFile | None, read: Callable[[bytes], ParsedFile | None]
    ) -> bytes:
        """`data`, with what a person has changed between the segments. `written` is `data`, read again."""
        if self._earlier and in_place.is_a_tree(self._earlier):
            return self._in_place(self._earlier, written, read)
        left, lines = self.plan.additions, list[str]()
        if isinstance(self._earlier, CatalogueFile):
            base = {one for entry in self.plan.record for one in entry.frame}
            text, lines = catalogues.merged(
                data.decode(), self._earlier.content.text, base, self._reader.languages
            )
            data, self._has_their_frame = text.encode(), text.encode() != data
        if self._keyed and isinstance(written, ResourceFile):
            data, self._has_their_frame = self._keyed.updated(self.plan, written), True
        earlier, new = framed(self._earlier), framed(written)
        merge = earlier and Merge(self.plan.record, earlier, self._their_stretches(earlier))
        if earlier and merge:
            notes = {one: earlier.editable(one.segment).extent for one in left}
            barred = [span for one, span in notes.items() if self._may_be_stale(one)]
            text, taken = new.content.text if new else "", list[Span]()
            if new and (ours := self._stretches(new)):
                merged, spans = merge.merged(new, ours, list(notes.values()), barred)
                if spans and _has_all_of(new, read(new.content.encode(merged))):
                    data, text, taken = new.content.encode(merged), merged, spans
            self._has_their_frame = bool(taken)
            left = [one for one in left if not any(span.contains(notes[one]) for span in taken)]
            lines = merge.lost(text, list(notes.values()))
        self.leave_out([*lines, *(one.text.plain for one in left)])
        return data

    def leave_out(self, lines: Sequence[str]) -> None:
        self.plan.remarks += [
            (None, f"left out, as it has no place in the new source: “{one}”") for one in lines
        ]

    def _in_place(
        self, earlier: ParsedFile, written: ParsedFile | None, read: Callable[[bytes], ParsedFile | None]
    ) -> bytes:
        if not written:
            raise ConflictError("its new version cannot be read")
        barred = {one.segment for one in self.plan.additions if self._may_be_stale(one)}
        self._has_their_frame = True
        return in_place.updated(self.plan, written, earlier, barred, self._reader.languages.source, read)

    def _their_stretches(self, earlier: SplicedFile) -> list[Stretch]:
        sources = {one: "" for one in segments_of(earlier) if one.text.plain}
        for wording in reversed(self.plan.wordings):
            if wording.segment in sources and wording.entry:
                sources[wording.segment] = wording.entry.source
        added = {one.segment for one in self.plan.additions}
        return list(stretches(earlier, {one: name for one, name in sources.items() if one not in added}))

    def _stretches(self, file: SplicedFile) -> list[Stretch]:
        own = [one for one in segments_of(file) if one.text.plain]
        if len(own) != len(self.plan.segments):
            return []
        return list(stretches(file, dict(zip(own, self.plan.identities.values(), strict=True))))

    def _may_be_stale(self, addition: Wording) -> bool:
        """It may be a paragraph that was moved and rewritten, or repeat a figure that has changed."""
        traced = {one.entry for one in self.plan.wordings}
        return any(
            entry not in traced or numbers_in(addition.text.plain) & buckets(entry.source_words)
            for entry in self.plan.outdated
            if entry.state != "former"
        )

    def entries(self, written: ParsedFile | None, remarked: set[Segment]) -> tuple[Entry, ...]:
        """`written` is the result, read again, since a format may change a text as it writes it."""
        entries = _with_layout(list(self._entries(written, remarked)), written or self.plan.file)
        if entries and isinstance(self.plan.file, ResourceFile):
            entries[0] = entries[0]._replace(frame=tuple(settings_of(self.plan.file).values()))
        elif entries:
            notes = (ADDED + text_digest(one.text.plain) for one in self.plan.additions)
            entries[-1] = entries[-1]._replace(frame=(*entries[-1].frame, *notes))
        gone = [one._replace(state="former") for one in self.plan.outdated if one.state in ("made", "former")]
        return (*entries, *([] if self.plan.file.bilingual else gone[:_MOST_FORMER]))

    def _entries(self, written: ParsedFile | None, remarked: set[Segment]) -> Iterator[Entry]:
        segments = self.plan.segments
        read = [one for one in segments_of(written) if one.text.plain] if written else []
        by_key = {one.key: one for one in read if one.key}
        by_place = dict(zip(segments, read, strict=True)) if len(read) == len(segments) else {}
        for segment in segments:
            meant = self.texts.get(segment) or segment.translation or segment.text
            own = by_place.get(segment) or by_key.get(segment.key or "")
            text = (own and (own.translation if self.plan.file.bilingual else own.text)) or meant
            machine, digests = self._machine.get(segment), self._reader.digests(text)
            if machine is None or machine == self._reader.digests(meant):
                machine = digests
            entry = self._reader.entry(segment, self.plan.identities[segment], text, machine)
            if segment not in self.texts:
                entry = entry._replace(state="todo" if segment.awaits_translation else "given")
            elif segment in remarked and machine == digests and set(machine) & set(entry.source_sentences):
                entry = entry._replace(state="todo")  # the engine failed, and the source was copied
            yield entry._replace(markup="own") if segment in self.plan.own_markup else entry

    @property
    def holds_human_work(self) -> bool:
        """Beyond what the source file itself has."""
        return bool(self.plan.own_markup or self._has_their_frame) or any(
            set(self._reader.digests(self.texts[one])) - set(machine)
            for one, machine in self._machine.items()
        )


def _with_layout(entries: list[Entry], file: ParsedFile) -> list[Entry]:
    """With digests of what lies around the words, in the file that the entries describe."""
    segments = [one for one in segments_of(file) if one.text.plain]
    if not entries or len(entries) != len(segments):
        return entries
    if in_place.is_a_tree(file):
        return [one._replace(frame=own) for one, own in zip(entries, in_place.frames_of(file), strict=True)]
    if isinstance(file, CatalogueFile):
        return catalogues.with_traces(entries, segments, file.content.text)
    if lined := framed(file):
        sources = {segment: entry.source for segment, entry in zip(segments, entries, strict=True)}
        return with_frames(entries, list(stretches(lined, sources)))
    return entries


def record_for(source: ParsedFile, wordings: Sequence[Wording], reader: Reader) -> tuple[Entry, ...]:
    """The record that an output would have, had docweft made it from this source. Its wordings get theirs."""
    if not framed(source) and not in_place.is_a_tree(source):
        return ()
    segments = [one for one in segments_of(source) if one.text.plain]
    waiting: dict[str, list[Wording]] = defaultdict(list)
    for one in reversed(wordings):
        waiting[one.entry.source if one.entry else ""].append(one)
    names = identities(segments, reader.languages.source)
    found = [waiting[name].pop() if waiting[name] else None for name in names]
    entries = [
        (wording and wording.entry) or reader.entry(segment, name, Text(""))._replace(state="todo")
        for segment, name, wording in zip(segments, names, found, strict=True)
    ]
    entries = _with_layout(entries, source)
    for wording, entry in zip(found, entries, strict=True):
        if wording:
            wording.entry = entry
    return tuple(entries)


def _for_the_pipeline(piece: Piece) -> Segment:
    return (
        replace(piece.segment, translation=piece.translation, doubt=None)
        if piece.translation
        else piece.segment
    )


def _has_all_of(file: ParsedFile, other: ParsedFile | None) -> bool:
    theirs = (one.text.plain for one in segments_of(other)) if other else iter(())
    return all(one.text.plain in theirs for one in segments_of(file))


def _takes_any_markup(file: ParsedFile) -> bool:
    """In the others, markup refers to things that only the source's file defines."""
    return isinstance(file, SplicedFile) and not file.bilingual and not isinstance(file, ResourceFile)


def _count_of_markup(text: Text) -> int:
    return sum(code.kind == "open" for code in text.codes)
