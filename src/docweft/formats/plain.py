"""Plain text. Hard-wrapped paragraphs are joined for translation and wrapped again afterwards."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from statistics import median
from typing import Self, cast

from docweft.document import Segment, Span, Text
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.passage import Passage
from docweft.formats.protocol import Request
from docweft.formats.revising import Room, line_around
from docweft.formats.splicing import Change, SplicedFile, insertion, written_out

_MARKER = re.compile(
    r"\s*(?:(?:[-*+•◦▪‣·]|#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{1,4})\)|(?:\d{1,2}\.)+)\s+)+"
)
_QUOTATION = re.compile(r"(?:\s*>)*\s*")
_SENTENCE_END = re.compile(r"""[.!?…:;。！？؟।][\s"'”’»“«)\]]*$""")
_COLUMN_GAP = re.compile(r"(?<=\S)(?: *\t\s*| {4,})(?=\S)")
_WIDTHS = range(30, 161)
"""The widths at which people wrap text."""
_USUAL_WIDTH = 72


class PlainFile(SplicedFile):
    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        self._wrapped: dict[Segment, list[Span]] = {}
        blocks = list(_blocks(content))
        texts = [[_unquoted(line.of(content.text)) for line in block] for block in blocks]
        widths = [_wrap_width(lines) for lines in texts]
        known = [width for width in widths if width]
        self._width = int(median(known)) if known else 0
        for block, lines, width in zip(blocks, texts, widths, strict=True):
            for first, last in _paragraphs(lines, width or self._width):
                self._add(block[first:last])

    def _add(self, lines: list[Span]) -> None:
        text = self.content.text
        builder = PassageBuilder(self.content, collapse=len(lines) > 1)
        for index, line in enumerate(lines):
            start = _indent_end(text, line)
            if index:
                builder.escaped(lines[index - 1].end, start, " ")
            elif marker := _MARKER.match(text, start, line.end):
                start = marker.end()
            for gap in _COLUMN_GAP.finditer(text, start, line.end) if len(lines) == 1 else ():
                builder.text(start, gap.start())
                builder.gap(*gap.span(), is_tab=True)
                start = gap.end()
            builder.text(start, line.end)
        segment = builder.segment()
        if segment.text.plain:
            self.segments.append(segment)
            if len(lines) > 1 or self._is_short_paragraph(lines[0], segment):
                self._wrapped[segment] = lines

    def _is_short_paragraph(self, line: Span, segment: Segment) -> bool:
        """In a wrapped file, prose that fits on one line may need two once it is translated."""
        is_alone = (
            not self.content.text[line.end : line.end + 4].removeprefix(self.content.newline)[:1].strip()
        )
        is_prose = bool(_SENTENCE_END.search(segment.text.plain)) and not segment.text.codes
        return is_alone and is_prose and line.end - line.start <= self._width

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        for segment, text in translations.items():
            if segment in self._wrapped:
                yield self._rewrapped(segment, text)
            else:
                yield from super().translating({segment: text}, language)

    def interleaving(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        """A paragraph gets another after it, and a line among others gets a line."""
        text, newline, lines = self.content.text, self.content.newline, list(self.content.lines())
        for span, parts in self.translating(translations, language):
            first, last = (self.content.line_at(offset) - 1 for offset in span)
            indent = re.sub(r"[^\s>]", " ", text[lines[first].start : span.start])
            around = [*lines[max(first - 1, 0) : first], *lines[last + 1 : last + 2]]
            is_alone = not any(line.of(text).strip("> \t") for line in around)
            yield insertion(
                lines[last].end,
                (newline + indent.rstrip()) * is_alone,
                newline,
                indent,
                written_out(parts, text),
            )

    def room_for(
        self, source: Self, model: Segment, previous: Segment | None, following: Segment | None
    ) -> Room | None:
        """It has the source's marker, and a blank line if the source has one there."""
        own, extent, text = source.content.text, source.editable(model).extent, self.content.text
        start = line_around(own, extent.start).start
        near = line_around(own, max(start - 1, 0) if previous else line_around(own, extent.end).end + 2)
        gap = self.content.newline * (1 if near.of(own).strip() and near.start != start else 2)
        if previous:
            return Room(
                line_around(text, self.editable(previous).extent.end).end, gap + own[start : extent.start]
            )
        offset = line_around(text, self.editable(following).extent.start).start if following else 0
        return Room(offset, own[start : extent.start], gap)

    def _rewrapped(self, segment: Segment, text: Text) -> Change:
        lines = self._wrapped[segment]
        extent, content = cast(Passage, segment.locator).extent, self.content.text
        lead = " " * (extent.start - lines[0].start)
        hanging = lines[min(1, len(lines) - 1)]
        wrapped = textwrap.wrap(
            text.plain,
            width=max(self._width or _USUAL_WIDTH, *(line.end - line.start for line in lines)),
            initial_indent=lead,
            subsequent_indent=content[hanging.start : _indent_end(content, hanging)],
            break_long_words=False,
            break_on_hyphens=False,
        )
        return Change(extent, [self.content.newline.join(wrapped).removeprefix(lead)])


def _indent_end(text: str, line: Span) -> int:
    return cast(re.Match[str], _QUOTATION.match(text, *line)).end()


def _unquoted(line: str) -> str:
    """The line with its quotation marks (`> `) blanked, at its own length."""
    indent = _indent_end(line, Span(0, len(line)))
    return " " * indent + line[indent:].rstrip()


def _blocks(content: Content) -> Iterator[list[Span]]:
    """Runs of lines with words in them, at one depth of quotation."""
    text = content.text

    def depth(line: Span) -> int | None:
        has_words = any(character.isalnum() for character in line.of(text))
        return text.count(">", line.start, _indent_end(text, line)) if has_words else None

    return (list(lines) for level, lines in groupby(content.lines(), depth) if level is not None)


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would hardly have fitted on the line."""
    return len(line) <= width * 1.15 and len(line) + 1 + len(following.split()[0]) > width * 0.85


def _starts_lower(line: str) -> bool:
    return line.split()[0].islower() and not _MARKER.match(line)


def _wrap_width(lines: list[str]) -> int:
    """The width at which a block is wrapped, or 0: most lines must be full and stop in mid-sentence."""
    breaks = [(line, following) for line, following in pairwise(lines) if not _MARKER.match(following)]
    if not breaks:
        return 0
    width = sorted(len(line) for line in lines)[-1 - len(lines) // 20]
    cuts = [
        after for line, after in breaks if _is_full(line, after, width) and not _SENTENCE_END.search(line)
    ]
    is_prose = any(_SENTENCE_END.search(line) for line in lines)
    goes_on = any(map(_starts_lower, cuts))
    # Lines that neither start nor ever end as sentences do are a list, however even their lengths.
    is_wrapped = goes_on and (is_prose or not _starts_lower(lines[0])) and 2 * len(cuts) >= len(breaks)
    return width if is_wrapped and width in _WIDTHS else 0


def _paragraphs(lines: list[str], width: int) -> Iterator[tuple[int, int]]:
    """Ranges of lines that belong together, in a block that may be wrapped at `width`."""
    breaks = list(pairwise(lines))
    full = [bool(width) and _is_full(line, following, width) for line, following in breaks]
    stops = [bool(_SENTENCE_END.search(line)) for line in lines]
    cut = any(is_full and not stop for is_full, stop in zip(full, stops, strict=False))
    is_wrapped = (cut or len(lines) == 2) and (any(stops) or any(map(_starts_lower, lines[1:])))
    # Whether the lower-case lines from each one onward lead to the end of a sentence.
    finishes = [False] * (len(lines) + 1)
    for index in reversed(range(len(lines))):
        finishes[index] = _starts_lower(lines[index]) and (stops[index] or finishes[index + 1])
    items = [bool(_MARKER.match(line)) for line in lines]
    first, is_list = 0, sum(items) > 1
    for index, (line, following) in enumerate(breaks):
        unfinished = not stops[index] and finishes[index + 1] and (index > first or len(line.split()) > 2)
        is_table = _COLUMN_GAP.search(line) or _COLUMN_GAP.search(following)
        # A lone "3. " or "- " after a full line in mid-sentence is a date or a dash that fell there.
        is_item = items[index + 1] and (is_list or stops[index] or not full[index])
        if is_item or is_table or not (unfinished or (is_wrapped and full[index])):
            yield first, index + 1
            first = index + 1
    yield first, len(lines)
