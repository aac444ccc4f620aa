"""One string of a resource file or of front matter: where it is, and how it is quoted."""

import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from docweft.document import Edit, Span, Text
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.passage import Passage
from docweft.formats.splicing import Change, splice

UTF16_ESCAPES = r"\\[uU][dD][89abAB][0-9a-fA-F]{2}\\[uU][dD][c-fC-F][0-9a-fA-F]{2}|\\[uU][0-9a-fA-F]{4}"
_LETTERS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f"}
_WORD = re.compile(r"\S")
_NOT_TEXT = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def unescaped(written: str) -> str:
    """What a backslash escape means in Java and the formats that follow it."""
    if len(written) > 5:
        units = "".join(chr(int(written[at + 2 : at + 6], 16)) for at in range(0, len(written), 6))
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return _LETTERS.get(written[1:], written[1:])


class Style:
    """A way of writing strings. This one has backslash escapes between double quotes."""

    special = re.compile(rf"{UTF16_ESCAPES}|\\.|\r\n?|\n", re.DOTALL)
    """Whatever does not read as it is written."""

    def meaning(self, written: str) -> str:
        return unescaped(written) if written[0] == "\\" else "\n"

    def escape(self, words: str) -> str:
        return words.replace("\\", "\\\\").replace('"', '\\"').replace("\t", "\\t")

    def finished(self, written: str) -> str:
        """A whole value with its quotes, made valid for what it now says."""
        return written

    def read(self, content: Content, span: Span, ids: dict[Hashable, int] | None) -> PassageBuilder:
        builder = PassageBuilder(content, ids=ids)
        self.add(builder, span, span)
        return builder

    def add(self, builder: PassageBuilder, span: Span, whole: Span) -> None:
        """Line breaks and tabs are codes, except at the ends of the `whole` value, where they just stay."""
        text, position = builder.content.text, span.start
        for (start, end), meaning in self._specials(text, span):
            builder.text(position, start)
            position = end
            if not meaning:
                continue
            if not meaning.strip("\n\r\t"):
                if _WORD.search(text, whole.start, start) and _WORD.search(text, end, whole.end):
                    builder.gap(start, end, "break", is_tab=not meaning.strip("\t"))
                else:
                    builder.escaped(start, end, meaning)
            elif _NOT_TEXT.search(meaning):
                builder.mark(start, end)
            else:
                self.add_special(builder, Span(start, end), meaning)
        builder.text(position, span.end)

    def add_special(self, builder: PassageBuilder, span: Span, meaning: str) -> None:
        builder.escaped(*span, meaning)

    def _specials(self, text: str, span: Span) -> list[tuple[Span, str]]:
        """Breaks that follow each other are one."""
        found: list[tuple[Span, str]] = []
        for match in self.special.finditer(text, *span):
            start, meaning = match.start(), self.meaning(match[0])
            if found and found[-1][0].end == start and not (found[-1][1][-1:] + meaning).strip("\n\r\t"):
                before, earlier = found.pop()
                start, meaning = before.start, earlier[-2:] + meaning
            found.append((Span(start, match.end()), meaning))
        return found


class Value(NamedTuple):
    span: Span
    """With its quotes."""
    inner: Span
    style: Style

    @classmethod
    def quoted(cls, span: Span, style: Style, width: int = 1) -> "Value":
        return cls(span, Span(span.start + width, span.end - width), style)

    def read(self, content: Content, ids: dict[Hashable, int] | None = None) -> PassageBuilder:
        return self.style.read(content, self.inner, ids)

    def translated(self, content: Content, passage: Passage, text: Text) -> str:
        """The whole value as it is written with `text` in it."""
        words = "".join(
            self.style.escape(part) if isinstance(part, str) else part.raw.of(content.text)
            for part in passage.render(text)
        )
        return self._with(content, [Edit(passage.extent, words)])

    def editing(self, content: Content, passage: Passage, edits: Sequence[Edit]) -> Change:
        escaped = [Edit(edit.span, self.style.escape(edit.replacement)) for edit in passage.raw_edits(edits)]
        return Change(self.span, [self._with(content, escaped)])

    def _with(self, content: Content, edits: list[Edit]) -> str:
        changes = (Change(edit.span.shifted(-self.span.start), [edit.replacement]) for edit in edits)
        return self.style.finished(splice(self.span.of(content.text), changes))
