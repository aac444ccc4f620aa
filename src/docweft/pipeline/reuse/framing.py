"""Keeps what a person has done around the segments: a note, a comment in a code block, a cue's times.

That text is the file's frame. The record has a digest for each of its lines as docweft wrote them, so the
person's changes and the source's can be merged, as version control would merge them.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from docweft.document import Segment, Span
from docweft.formats import ParsedFile
from docweft.formats.lines import LinesFile
from docweft.formats.records import ADDED, Entry, short
from docweft.formats.resources.file import ResourceFile
from docweft.formats.splicing import Change, SplicedFile, splice

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_BLANK, _SEGMENT = "-", "="


class Stretch(NamedTuple):
    """A segment, or as much of a line as lies outside them."""

    name: str
    span: Span


def framed(file: ParsedFile | None) -> SplicedFile | None:
    """None for a file that is packed, goes by lines or keys, or holds its source."""
    if isinstance(file, SplicedFile) and not (isinstance(file, LinesFile | ResourceFile) or file.bilingual):
        return file
    return None


def stretches(file: SplicedFile, sources: Mapping[Segment, str]) -> Iterator[Stretch]:
    """`sources` are the digests of what the segments translate. Any other segment is part of the frame."""
    text, done = file.content.text, 0
    extents = sorted((file.editable(one).extent, source) for one, source in sources.items())
    for (start, end), source in (*extents, (Span(len(text), len(text)), None)):
        for line in _LINE.finditer(text, done, max(start, done)):
            words = line[0].rstrip()
            yield Stretch(short(words) if words else _BLANK, Span(*line.span()))
        if source is not None:
            yield Stretch(_SEGMENT + source, Span(max(start, done), max(end, done)))
        done = max(end, done)


def with_frames(entries: Sequence[Entry], whole: Sequence[Stretch]) -> list[Entry]:
    """Each entry gets a segment's share of the frame, and the last gets the rest too."""
    shares: list[list[str]] = [[]]
    for name, _ in whole:
        shares[-1].append(_SEGMENT if name.startswith(_SEGMENT) else name)
        if name.startswith(_SEGMENT) and len(shares) < len(entries):
            shares.append([])
    return [one._replace(frame=tuple(share)) for one, share in zip(entries, shares, strict=True)]


class Merge:
    """Three versions of a frame: the recorded one, the person's, and that of the new translation."""

    def __init__(self, record: Sequence[Entry], earlier: SplicedFile, theirs: Sequence[Stretch]) -> None:
        self._base = [
            name + entry.source * (name == _SEGMENT)
            for entry in record
            if entry.state != "former"
            for name in entry.frame
            if not name.startswith(ADDED)
        ]
        self._text, self._theirs = earlier.content.text, theirs
        known = {*self._base, _BLANK}
        self._novel = {
            at for at, one in enumerate(theirs) if one.name not in known and not one.name.startswith(_SEGMENT)
        }
        names = [one.name for one in theirs]
        # Where segments have moved, the lines between them differ without being anyone's work.
        self._is_in_order = _segments_among(names) == _segments_among(self._base)
        self._differs = names != self._base

    def __bool__(self) -> bool:
        return bool(self._base and (self._novel or (self._is_in_order and self._differs)))

    def merged(
        self, new: SplicedFile, ours: Sequence[Stretch], notes: Sequence[Span], barred: Sequence[Span]
    ) -> tuple[str, list[Span]]:
        """The text, and the person's part in it. A note goes with its neighbours, and `barred` nowhere."""
        names = [one.name for one in ours]
        blocks = SequenceMatcher(None, self._base, names).get_matching_blocks()
        places = {first + step: other + step for first, other, size in blocks for step in range(size)}
        edits = SequenceMatcher(None, self._base, [one.name for one in self._theirs]).get_opcodes()
        changes, taken, present = [], [], set(names)
        for operation, start, end, first, last in edits:
            own = self._theirs[first:last]
            touched = (*self._base[start:end], *(one.name for one in own))
            is_theirs = self._is_in_order or not self._novel.isdisjoint(range(first, last))
            if operation == "equal" or not is_theirs or any(one[0] == _SEGMENT for one in touched):
                continue
            span = Span(own[0].span.start, own[-1].span.end) if own else Span(0, 0)
            is_outdated = any(map(span.overlaps, notes)) and not present.issuperset(self._neighbours(start))
            place = self._place(start, end, places, ours)
            if place and not is_outdated and not any(map(span.overlaps, barred)):
                words = re.sub(r"\r\n?|\n", new.content.newline, span.of(self._text))
                changes.append(Change(place, [words]))
                taken.append(span)
        return splice(new.content.text, changes), taken

    def _neighbours(self, at: int) -> Iterator[str]:
        for side in (reversed(range(at)), range(at, len(self._base))):
            if name := next((self._base[n] for n in side if self._base[n][0] == _SEGMENT), None):
                yield name

    def _place(self, start: int, end: int, places: Mapping[int, int], ours: Sequence[Stretch]) -> Span | None:
        """Where the source has not changed these lines or, for an addition, the line before it."""
        if not end:
            return Span(0, 0)
        first = start
        if start == end:
            first = next((at for at in reversed(range(start)) if self._base[at] != _BLANK), 0)
        found = [places.get(at, -2) for at in range(first, end)]
        if found[0] < 0 or found != list(range(found[0], found[0] + len(found))):
            return None
        stop = ours[found[-1]].span.end
        return Span(stop if start == end else ours[found[0]].span.start, stop)

    def lost(self, result: str, apart: Sequence[Span]) -> list[str]:
        """The person's lines that the result lacks, but for those that overlap a span `apart`."""
        spans = (self._theirs[at].span for at in sorted(self._novel))
        lines = (one.of(self._text).strip() for one in spans if not any(map(one.overlaps, apart)))
        return [line for line in lines if any(map(str.isalnum, line)) and line not in result]


def _segments_among(names: Sequence[str]) -> list[str]:
    return [one for one in names if one.startswith(_SEGMENT)]
