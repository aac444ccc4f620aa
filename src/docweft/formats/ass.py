"""SubStation Alpha, SSA and ASS. Only the text of `Dialogue` lines is read."""

import re
from collections.abc import Iterator

from docweft.document import Span
from docweft.formats.builder import PassageBuilder
from docweft.formats.subtitles import Cue, SrtFile, seconds_of

_USUAL_FIELDS = ["layer", "start", "end", "style", "name", "marginl", "marginr", "marginv", "effect", "text"]
_LINE = re.compile(r"(?i)\s*(?:\[(?P<section>[^\]]*)\]\s*$|(?P<kind>format|dialogue)\s*:[ \t]*)")
_TIME = re.compile(r"\s*(\d{1,4}):(\d\d?):(\d\d?)(?:[.,:](\d{1,4}))?\s*")
_OVERRIDE = r"(?<!\\)\{[^{}]*\}"
_LINE_BREAK = re.compile(rf"{_OVERRIDE}|(\\N)")
_DRAWING = re.compile(r"\{[^{}]*\\p[1-9]")
_ESCAPES = {"\\h": "\N{NO-BREAK SPACE}", "\\n": " ", "\\{": "{", "\\}": "}"}


class AssFile(SrtFile):
    tags = re.compile(_OVERRIDE)

    @property
    def line_break(self) -> str:
        return "\\N"

    def cues(self) -> Iterator[Cue]:
        text, names, sections = self.content.text, _USUAL_FIELDS, []
        for line in self.content.lines():
            if not (start := _LINE.match(text, *line)):
                continue
            if start["section"] is not None:
                sections.append(start["section"].lower())
            elif start["kind"].lower() == "dialogue":
                yield from self._cue(Span(start.end(), line.end), names)
            elif sections[-1:] == ["events"]:
                names = [name.strip().lower() for name in text[start.end() : line.end].split(",")]
                if names[-1] != "text" or not {"start", "end"} <= set(names):
                    raise self.content.error(line.start, "expected Start, End and, last, Text in the Format")
        if "events" not in sections and text.strip():
            raise self.content.error(0, "no [Events] section was found")

    def _cue(self, span: Span, names: list[str]) -> Iterator[Cue]:
        text = self.content.text
        values = span.of(text).split(",", len(names) - 1)
        if len(values) < len(names):
            raise self.content.error(span.start, f"expected {len(names)} fields, found {len(values)}")
        fields = dict(zip(names, values, strict=True))
        start, end = (_TIME.fullmatch(fields[name]) for name in ("start", "end"))
        if not start or not end:
            raise self.content.error(span.start, "expected times such as 0:00:01.00")
        words = Span(span.end - len(values[-1]), span.end)
        if _DRAWING.search(text, *words):
            return
        breaks = (edge for found in _LINE_BREAK.finditer(text, *words) if found[1] for edge in found.span())
        edges = [words.start, *breaks, words.end]
        lines = [line for line in map(Span, edges[::2], edges[1::2]) if line.of(text).strip()]
        speaker = (fields.get("name") or fields.get("actor") or "").strip() or None
        yield Cue(
            seconds_of(start.groups()), seconds_of(end.groups()), lines, speaker, fields.get("style", "")
        )

    def add_words(self, builder: PassageBuilder, span: Span) -> None:
        position = span.start
        for escape in re.compile(r"\\[hn{}]").finditer(self.content.text, *span):
            builder.text(position, escape.start())
            builder.escaped(*escape.span(), _ESCAPES[escape[0]])
            position = escape.end()
        builder.text(position, span.end)

    def escape_line(self, words: str) -> str:
        """A backslash has no escape, so a word joiner keeps it from making one, as ffmpeg does too."""
        return re.sub(r"[{}]", r"\\\g<0>", re.sub(r"\\(?=[Nnh{}]|\Z)", "\\\\\N{WORD JOINER}", words))
