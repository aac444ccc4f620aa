"""SubRip and WebVTT. A segment is what one speaker says in one cue; numbers and times are never touched."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple, cast

from docweft.document import Code, Segment, Span, Text
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.cue_text import LINE_LENGTH, break_offsets, runs_on
from docweft.formats.passage import Passage
from docweft.formats.protocol import Request
from docweft.formats.splicing import Change, SplicedFile
from docweft.formats.tags import locale_of
from docweft.formats.tree import add_characters, escape_markup

logger = logging.getLogger(__name__)

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,4}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?:\s.*)?")
_BROKEN_TIMING = re.compile(r".*-->\s*\d+:\d|\s*\d.*-->|\s*\d+:\d+\S*\s*-+>|\s*\d+:\d+:\d+[.,]\d+\s")
_TAG = re.compile(r"<(/?)([a-zA-Z]+)(?:[.\s][^<>]*)?>|<\d[\d:.]+>|\{\\[^{}]*\}")
_TURN = re.compile(
    rf"(?P<tags>(?:\s*(?:{_TAG.pattern}))*+)\s*(?P<dash>(?:[-–—](?![-\d])|>>|&gt;&gt;)\s*)?"
    r"(?P<label>(?P<name>[^\W\d_][\w.'’-]*(?: [\w.'’-]+){0,2})(?: ?[(\[][^()\[\]]*[)\]])?:(?:\s+|$))?"
)
_VOICE = re.compile(r"<v(?:\.\S*)?\s+([^<>]+)>")
_BREAK = "\0"


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[Span]


class _Turn(NamedTuple):
    segment: Segment
    cue: _Cue
    lines: list[Span]
    label_width: int
    """Of the dash or the label that marks it as a new speaker's, if one does."""


class SrtFile(SplicedFile):
    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        cues = list(self._cues())
        if not cues and content.text.strip() and not isinstance(self, VttFile):
            raise content.error(0, "no subtitle times such as 00:00:01,000 --> 00:00:02,000 were found")
        starts = (_TURN.match(content.text, *line) for cue in cues for line in cue.lines)
        names = Counter(start["name"] for start in starts if start and start["name"])
        # "Anna:" is a label if it recurs, and "ANNA:" always; "Remember: ..." is speech.
        self._speakers = {
            name for name, count in names.items() if name.isupper() or (count > 1 and name.istitle())
        }
        self._turns = {turn.segment: turn for cue in cues for turn in self._turns_of(cue)}
        self.segments += self._turns
        self._link_turns()

    def _cues(self) -> Iterator[_Cue]:
        text, lines = self.content.text, list(self.content.lines())
        timings = [
            (index, match) for index, line in enumerate(lines) if (match := _TIMING.fullmatch(text, *line))
        ]
        for line in lines:
            if _BROKEN_TIMING.match(text, *line) and not _TIMING.fullmatch(text, *line):
                raise self.content.error(line.start, "expected times such as 00:00:01,000 --> 00:00:02,000")
        for (index, timing), end in zip(
            timings, [*(index for index, _ in timings[1:]), len(lines)], strict=False
        ):
            held = self._text_lines(lines[index + 1 : end], is_last=end == len(lines))
            times = _seconds(timing.groups()[:4]), _seconds(timing.groups()[4:])
            yield _Cue(*times, [line for line in held if line.of(text).strip()])

    def _text_lines(self, lines: list[Span], *, is_last: bool) -> list[Span]:
        """Of the lines up to the next times, those that are not the next cue's number."""
        is_number = lines and not is_last and lines[-1].of(self.content.text).strip(" \t\ufeff").isdigit()
        return lines[:-1] if is_number else lines

    def _turns_of(self, cue: _Cue) -> Iterator[_Turn]:
        groups: list[tuple[list[Span], str | None, int]] = []
        for line in cue.lines:
            start = cast(re.Match[str], _TURN.match(self.content.text, *line))
            voice = _VOICE.search(start["tags"])
            name = start["name"] if start["name"] in self._speakers else None
            skipped = start.end("label") if name else start.end("dash") if start["dash"] else line.start
            if not groups or voice or skipped > line.start:
                groups.append(
                    ([], voice[1].strip() if voice else name, self._width(Span(line.start, skipped)))
                )
            groups[-1][0].append(Span(skipped, line.end))
        for lines, speaker, label_width in groups:
            for segment in self._read(lines).worded():
                segment.speaker = speaker
                yield _Turn(segment, cue, lines, label_width)

    def _width(self, span: Span) -> int:
        return len(_TAG.sub("", span.of(self.content.text)))

    def _read(self, lines: list[Span]) -> PassageBuilder:
        builder = PassageBuilder(self.content, collapse=True)
        for index, line in enumerate(lines):
            if index:
                builder.escaped(lines[index - 1].end, line.start, " ")
            position = line.start
            for tag in _TAG.finditer(self.content.text, *line):
                self._add_words(builder, Span(position, tag.start()))
                add = builder.mark if not tag[2] else builder.close if tag[1] else builder.open
                add(*tag.span(), (tag[2] or "").lower())
                position = tag.end()
            self._add_words(builder, Span(position, line.end))
        return builder

    def _add_words(self, builder: PassageBuilder, span: Span) -> None:
        builder.text(*span)

    def _link_turns(self) -> None:
        stops = sum(bool(re.search(r"[.!?。！？]\W*$", segment.text.plain)) for segment in self.segments)
        is_punctuated = 4 * stops > len(self.segments)
        for turn, following in pairwise(self._turns.values()):
            first, second = turn.segment, following.segment
            if not following.label_width and second.speaker in (None, first.speaker):
                pause = following.cue.start - turn.cue.end
                first.runs_on = runs_on(
                    first.text.plain, second.text.plain, pause, is_punctuated=is_punctuated
                )
            if first.runs_on:
                second.speaker = first.speaker

    def escape(self, words: str, setting: str) -> str:
        return words.replace("-->", "→").replace(_BREAK, self.content.newline)

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        overlong = []
        for segment, text in translations.items():
            if not text.plain.strip():
                continue  # an empty line would end the cue
            turn, passage = self._turns[segment], cast(Passage, segment.locator)
            plain = text.plain.replace(_BREAK, " ")
            most = len(turn.lines) if len(turn.lines) < len(turn.cue.lines) else max(len(turn.lines), 2)
            label = "-" * turn.label_width
            for offset in break_offsets(label + plain, most):
                plain = f"{plain[: offset - len(label)]}{_BREAK}{plain[offset - len(label) + 1 :]}"
            allowed = max(LINE_LENGTH, *map(self._width, turn.cue.lines))
            if max(map(len, (label + plain).split(_BREAK))) > allowed:
                overlong.append(segment.line or 0)
            yield Change(passage.extent, self.parts(passage, Text(plain, _without_empty_pairs(text.codes))))
        if overlong:
            places = ", ".join(map(str, sorted(overlong)[:20])) + ", …" * (len(overlong) > 20)
            logger.warning(
                "%s: %d subtitle(s) now have a line of more than %d characters (source lines %s)",
                *(self.content.name, len(overlong), LINE_LENGTH, places),
            )


class VttFile(SrtFile):
    def __init__(self, content: Content, request: Request) -> None:
        if not re.match(r"\s*WEBVTT(?:\s|$)", content.text):
            raise content.error(0, "a WebVTT file starts with WEBVTT")
        super().__init__(content, request)
        self._declared = re.search(r"(?m)^Language: *([\w-]+)", content.text.partition("-->")[0])
        self.language = self._declared and locale_of(self._declared[1])

    def _text_lines(self, lines: list[Span], *, is_last: bool) -> list[Span]:
        """Up to the first blank line; notes, styles and the next cue's name come after it."""
        blank = [not line.of(self.content.text).strip() for line in lines]
        # Automatic captions open a cue with a line of one space.
        first = 1 if lines and blank[0] and lines[0].start < lines[0].end else 0
        return lines[first : blank.index(True, first) if True in blank[first:] else len(lines)]

    def _add_words(self, builder: PassageBuilder, span: Span) -> None:
        add_characters(builder, span, is_html=True)

    def escape(self, words: str, setting: str) -> str:
        return self.content.newline.join(map(escape_markup, words.split(_BREAK)))

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        yield from super().translating(translations, language)
        if self._declared:
            yield Change(Span(*self._declared.span(1)), [language])


def _without_empty_pairs(codes: tuple[Code, ...]) -> tuple[Code, ...]:
    opened = {(code.id, code.span) for code in codes if code.kind == "open"}
    empty = {code.id for code in codes if code.kind == "close" and (code.id, code.span) in opened}
    return tuple(code for code in codes if code.id not in empty)


def _seconds(fields: tuple[str | None, ...]) -> float:
    hours, minutes, seconds, fraction = (field or "0" for field in fields)
    return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")
