"""SubRip and WebVTT. A segment is what one speaker says in one cue; numbers and times are never touched."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self, cast

from docweft.document import Code, Edit, Segment, Span, Text
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.cue_text import LINE_LENGTH, break_offsets, runs_on
from docweft.formats.first_release import is_first_release
from docweft.formats.passage import Passage
from docweft.formats.protocol import Request
from docweft.formats.revising import Room, line_around
from docweft.formats.splicing import Change, SplicedFile, insertion, splice, written_out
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
_LOOK = re.compile(r"\\(?:(r)[^\\]*|([ibus])\d*|1?(c)(?:&[^\\]*)?|(fs)[\d.]*|(fn)[^\\]*)(?=\\|\})")
_SIGNS = r"(?P<notes>[♪♫](?:\s*[♪♫])*)|(?P<dots>\.{3,}|…|--)"
_RUBY = re.compile(r"<ruby>((?:(?!</?ruby>).)*)</ruby>")
_BREAK = "\0"


class Cue(NamedTuple):
    start: float
    end: float
    lines: list[Span]
    speaker: str | None = None
    style: str = ""


class _Turn(NamedTuple):
    cue: Cue
    lines: list[Span]
    speaker: str | None
    label_width: int
    """Of the dash or the label that marks it as a new speaker's, if one does."""


class SrtFile(SplicedFile):
    tags = _TAG

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        self._codes = re.compile(f"{_SIGNS}|{self.tags.pattern}")
        cues = list(self.cues())
        if not cues and content.text.strip() and type(self) is SrtFile:
            raise content.error(0, "no subtitle times such as 00:00:01,000 --> 00:00:02,000 were found")
        starts = (_TURN.match(content.text, *line) for cue in cues for line in cue.lines)
        names = Counter(start["name"] for start in starts if start and start["name"])
        # "Anna:" is a label if it recurs, and "ANNA:" always; "Remember: ..." is speech.
        self._speakers = {
            name for name, count in names.items() if name.isupper() or (count > 1 and name.istitle())
        }
        self._turns: dict[Segment, _Turn] = {}
        self._add_turns([turn for cue in cues for turn in self._turns_of(cue) if self._shown(turn.lines)])
        self.segments += self._turns

    @property
    def line_break(self) -> str:
        return self.content.newline

    def cues(self) -> Iterator[Cue]:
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
            times = seconds_of(timing.groups()[:4]), seconds_of(timing.groups()[4:])
            yield Cue(*times, [line for line in held if line.of(text).strip()])

    def _text_lines(self, lines: list[Span], *, is_last: bool) -> list[Span]:
        """Of the lines up to the next times, those that are not the next cue's number."""
        is_number = lines and not is_last and lines[-1].of(self.content.text).strip(" \t\ufeff").isdigit()
        return lines[:-1] if is_number else lines

    def _turns_of(self, cue: Cue) -> list[_Turn]:
        """Each speaker has one, and so has each sung line."""
        turns: list[_Turn] = []
        for line in cue.lines:
            start = cast(re.Match[str], _TURN.match(self.content.text, *line))
            voice = _VOICE.search(start["tags"])
            name = start["name"] if start["name"] in self._speakers else None
            skipped = start.end("label") if name else start.end("dash") if start["dash"] else line.start
            is_sung = self._shown([line]).startswith(("♪", "♫")) and not is_first_release()
            if not turns or voice or skipped > line.start or is_sung:
                speaker = voice[1].strip() if voice else name or cue.speaker
                turns.append(_Turn(cue, [], speaker, self._width(Span(line.start, skipped))))
            turns[-1].lines.append(Span(skipped, line.end))
        return turns

    def _width(self, span: Span) -> int:
        return len(self.tags.sub("", span.of(self.content.text)))

    def _shown(self, lines: list[Span]) -> str:
        return " ".join(self.tags.sub("", line.of(self.content.text)) for line in lines).strip()

    def _add_turns(self, turns: list[_Turn]) -> None:
        texts = [self._shown(turn.lines) for turn in turns]
        stops = sum(bool(re.search(r"[.!?。！？]\W{0,9}$", text[-10:])) for text in texts)
        is_punctuated, carried = 4 * stops > len(texts), None
        for index, turn in enumerate(turns):
            cue, speaker, following = turn.cue, turn.speaker or carried, turns[index + 1 : index + 2]
            goes_on = any(
                not after.label_width
                and after.speaker in (None, speaker)
                and after.cue.style == cue.style
                and runs_on(
                    texts[index], texts[index + 1], after.cue.start - cue.end, is_punctuated=is_punctuated
                )
                for after in following
            )
            carried = speaker if goes_on else None
            share = 1 if turn.lines == cue.lines else len(texts[index]) / len(self._shown(cue.lines))
            for segment in self._read(turn.lines, goes_on=goes_on).worded():
                segment.speaker, segment.runs_on = speaker, goes_on
                segment.seconds = (cue.end - cue.start) * share
                self._turns[segment] = turn

    def _read(self, lines: list[Span], *, goes_on: bool) -> PassageBuilder:
        """Notes, and the dots that lead on to the next cue, are codes, so that they stay with their cue."""
        text, builder = self.content.text, PassageBuilder(self.content, collapse=True)
        looks: list[frozenset[str]] = []
        for index, line in enumerate(lines):
            if index:
                builder.escaped(lines[index - 1].end, line.start, " ")
            position = line.start
            for code in self._codes.finditer(text, *line):
                if code.start() < position or (is_first_release() and (code["dots"] or code["notes"])):
                    continue
                is_first = not index and self._is_wordless(Span(line.start, code.start()))
                is_last = line is lines[-1] and self._is_wordless(Span(code.end(), line.end))
                if code["dots"] and not (is_first or (is_last and goes_on)):
                    continue
                self.add_words(builder, Span(position, code.start()))
                position = code.end()
                if code["notes"] and not (is_first or is_last):
                    builder.gap(*code.span(), is_tab=True)
                elif code["notes"] or code["dots"]:
                    builder.mark(*code.span())
                elif (ruby := _RUBY.match(text, code.start(), line.end)) and not is_first_release():
                    position = ruby.end()
                    builder.escaped(*ruby.span(), _TAG.sub("", re.sub(r"<rt>[^<]*", "", ruby[1])))
                else:
                    _add_tag(builder, Span(*code.span()), looks)
            self.add_words(builder, Span(position, line.end))
        return builder

    def _is_wordless(self, span: Span) -> bool:
        position = span.start
        for code in self._codes.finditer(self.content.text, span.start, min(span.end, span.start + 500)):
            if self.content.text[position : code.start()].strip():
                return False
            position = code.end()
        return span.end - position < 500 and not self.content.text[position : span.end].strip()

    def add_words(self, builder: PassageBuilder, span: Span) -> None:
        builder.text(*span)

    def escape(self, words: str, setting: str) -> str:
        return self.line_break.join(map(self.escape_line, words.split(_BREAK)))

    def escape_line(self, words: str) -> str:
        return words.replace("-->", "→")

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        yield from self._rewriting(translations).values()

    def interleaving(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        """Below a cue's own lines comes a translated copy of them."""
        by_cue: dict[Span, list[Change]] = {}
        for segment, change in self._rewriting(translations).items():
            lines = self._turns[segment].cue.lines
            whole = Span(lines[0].start, lines[-1].end)
            words = written_out(change.parts, self.content.text)
            by_cue.setdefault(whole, []).append(Change(change.span.shifted(-whole.start), [words]))
        for whole, changes in by_cue.items():
            yield insertion(whole.end, self.line_break, splice(whole.of(self.content.text), changes))

    def rewriting(self, segment: Segment, text: Text) -> Iterator[Change]:
        """Lines are broken anew only if there were several."""
        is_broken = len(self._turns[segment].lines) > 1 and text.plain and not text.plain.endswith(",")
        yield from (
            self._rewriting({segment: text}).values() if is_broken else super().rewriting(segment, text)
        )

    def room_for(
        self, source: Self, model: Segment, previous: Segment | None, following: Segment | None
    ) -> Room | None:
        """A whole cue, with the source's number and times."""
        turn, own, newline = source._turns[model], source.content.text, self.content.newline
        if len(turn.lines) < len(turn.cue.lines) or not (previous or following):
            return None
        head = own[source._head(turn.cue) : source.editable(model).extent.start]
        head = head.replace(source.content.newline, newline)
        if "-->" not in head:
            return None
        if previous:
            return Room(self._turns[previous].cue.lines[-1].end, 2 * newline + head)
        return Room(self._head(self._turns[following].cue), head, 2 * newline) if following else None

    def _head(self, cue: Cue) -> int:
        """Where a cue's times begin, or its number if it has one."""
        text = self.content.text
        times = line_around(text, max(cue.lines[0].start - 1, 0))
        number = line_around(text, max(times.start - 1, 0))
        return number.start if number.of(text).strip().isdigit() else times.start

    def _rewriting(self, translations: Mapping[Segment, Text]) -> dict[Segment, Change]:
        changes, overlong = {}, []
        for segment, text in translations.items():
            if not text.plain.strip():
                continue  # an empty line would end the cue
            turn, passage = self._turns[segment], cast(Passage, segment.locator)
            if text.plain.endswith(",") and self._shown(turn.lines).endswith(("...", "…", "--")):
                text = text.edited([Edit(Span(len(text.plain) - 1, len(text.plain)), "")])
            plain = text.plain.replace(_BREAK, " ")
            most = len(turn.lines) if len(turn.lines) < len(turn.cue.lines) else max(len(turn.lines), 2)
            label = "-" * turn.label_width
            for offset in break_offsets(label + plain, most):
                plain = f"{plain[: offset - len(label)]}{_BREAK}{plain[offset - len(label) + 1 :]}"
            allowed = max(LINE_LENGTH, *map(self._width, turn.cue.lines))
            if max(map(len, (label + plain).split(_BREAK))) > allowed:
                overlong.append(segment.line or 0)
            changes[segment] = Change(
                passage.extent, self.parts(passage, Text(plain, _without_empty_pairs(text.codes)))
            )
        if overlong:
            places = ", ".join(map(str, sorted(overlong)[:20])) + ", …" * (len(overlong) > 20)
            logger.warning(
                "%s: %d subtitle(s) now have a line of more than %d characters (source lines %s)",
                *(self.content.name, len(overlong), LINE_LENGTH, places),
            )
        return changes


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

    def add_words(self, builder: PassageBuilder, span: Span) -> None:
        add_characters(builder, span, is_html=True)

    def escape_line(self, words: str) -> str:
        return escape_markup(words)

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        yield from super().translating(translations, language)
        if self._declared:
            yield Change(Span(*self._declared.span(1)), [language])


def _add_tag(builder: PassageBuilder, span: Span, looks: list[frozenset[str]]) -> None:
    """`{\\i1}` opens a pair, which the next change of that property ends. `looks` are the open ones."""
    written = span.of(builder.content.text)
    if tag := re.match(r"<(/?)([a-zA-Z]+)", written):
        (builder.close if tag[1] else builder.open)(*span, tag[2].lower())
        return
    names = frozenset(look[look.lastindex or 0] for look in _LOOK.finditer(written))
    if not names or _LOOK.sub("", written) != "{}":
        builder.mark(*span)
    elif names in looks or (names == {"r"} and looks):
        builder.close(*span, looks.pop(looks.index(names) if names in looks else 0))
    elif re.fullmatch(r"\{(?:\\[a-z]+0?)+\}", written):
        builder.mark(*span)
    else:
        looks.append(names)
        builder.open(*span, names)


def _without_empty_pairs(codes: tuple[Code, ...]) -> tuple[Code, ...]:
    opened = {(code.id, code.span) for code in codes if code.kind == "open"}
    empty = {code.id for code in codes if code.kind == "close" and (code.id, code.span) in opened}
    return tuple(code for code in codes if code.id not in empty)


def seconds_of(fields: tuple[str | None, ...]) -> float:
    hours, minutes, seconds, fraction = (field or "0" for field in fields)
    return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")
