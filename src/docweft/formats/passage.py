"""The map between a segment's clean text and the stretch of the file that it came from."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal, NamedTuple

from docweft.document import Code, Edit, Span, Text
from docweft.formats.first_release import is_first_release


class Piece(NamedTuple):
    """A stretch of the file and what it reads as.

    `text` reads as it is written, so it can be cut anywhere; `escaped` (an entity, a wrapped line end)
    is only replaced whole. A `gap` is a mark that reads as a space: a hard line break, a tab.
    """

    kind: Literal["text", "escaped", "open", "close", "mark", "gap", "atom"]
    raw: Span
    value: str = ""
    id: int = 0
    is_tab: bool = False

    @property
    def is_text(self) -> bool:
        return self.kind in ("text", "escaped")

    @property
    def is_blank(self) -> bool:
        return self.is_text and self.value.isspace()


_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_SPACES_AT_LINE_END = re.compile(rf"(?<![ \t])[ \t]*[{_LINE_ENDS}][ \t{_LINE_ENDS}]*")
_ANY_SPACES = re.compile(rf"[ \t{_LINE_ENDS}]{{2,}}|[\t{_LINE_ENDS}]")
INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u2060\ufeff]+|(?<=[A-Za-zÀ-ɏ])[\u200c\u200d](?=[A-Za-zÀ-ɏ])"
)
"""Soft hyphens and characters without width. Joiners spell words in Persian and Indic scripts, and stay."""


def _tidying(text: str, collapse: bool) -> list[Edit]:
    """The edits that put a text on one line, in composed Unicode, without what cannot be seen."""
    spaces = _ANY_SPACES if collapse else _SPACES_AT_LINE_END
    edits = [Edit(Span(*match.span()), " ") for match in spaces.finditer(text)]
    if not text.isascii() and not is_first_release():
        edits += [Edit(Span(*match.span()), "") for match in INVISIBLE.finditer(text)]
    if not unicodedata.is_normalized("NFC", text):
        import regex

        for match in regex.finditer(r"(?=\S)\X", text):
            if (composed := unicodedata.normalize("NFC", match[0])) != match[0]:
                joiner = match[0].endswith(("\u200c", "\u200d"))  # it may have an edit of its own
                edits.append(
                    Edit(Span(match.start(), match.end() - joiner), composed[: len(composed) - joiner])
                )
    return sorted(edits, key=lambda edit: edit.span)


class _Shift:
    """Carries offsets over sorted edits, in either direction."""

    def __init__(self, text: str, edits: Sequence[Edit]) -> None:
        self._before, self._after = [0], [0]
        parts = []
        for edit in edits:
            parts += [text[self._before[-1] : edit.span.start], edit.replacement]
            start = self._after[-1] + edit.span.start - self._before[-1]
            self._before += edit.span
            self._after += [start, start + len(edit.replacement)]
        self.result = "".join(parts) + text[self._before[-1] :]

    def forward(self, offset: int) -> int:
        return self._carry(offset, self._before, self._after)

    def back(self, offset: int) -> int:
        return self._carry(offset, self._after, self._before)

    @staticmethod
    def _carry(offset: int, here: list[int], there: list[int]) -> int:
        index = bisect_right(here, offset) - 1
        carried = there[index] + offset - here[index]
        return min(carried, there[index + 1]) if index + 1 < len(there) else carried


@dataclass(frozen=True, slots=True)
class Passage:
    """A segment's place in its file."""

    extent: Span
    """What a translation replaces: all but the white space around it."""
    pieces: tuple[Piece, ...]
    markup: dict[tuple[str, int], tuple[Piece, ...]]
    """For each code's kind and id: its piece, with the white space that goes wherever it goes."""
    collapse: bool = False
    setting: str = ""
    """What the format needs to know to escape text here, such as that it is an attribute."""
    margins: tuple[str, str] = ("", "")
    """The white space before and after the extent."""
    _way_back: list[tuple[_Shift, list[int]]] = field(
        default_factory=list, init=False, compare=False, repr=False
    )
    """Once it has been needed, since a long paragraph is asked about many places."""

    def _shift(self) -> _Shift:
        joined = "".join(piece.value for piece in self.pieces)
        return _Shift(joined, _tidying(joined, self.collapse))

    def text(self, content: str) -> Text:
        shift, codes, offset = self._shift(), [], 0
        for piece in self.pieces:
            if not piece.is_text:
                start = shift.forward(offset)
                end = shift.forward(offset + len(piece.value)) if piece.kind == "atom" else start
                if piece.kind == "gap":
                    codes.append(Code("mark", Span(start, end), piece.id, "\t" if piece.is_tab else "\n"))
                else:
                    codes.append(Code(piece.kind, Span(start, end), piece.id, piece.raw.of(content)))  # type: ignore[arg-type]
            offset += len(piece.value)
        joined = "" if offset == len(shift.result) else "".join(piece.value for piece in self.pieces)
        places = ((shift.forward(match.start()), match[0]) for match in INVISIBLE.finditer(joined))
        unseen = tuple(Edit(Span(at, at), characters) for at, characters in places)
        return Text(shift.result, tuple(codes), self.margins, unseen)

    def raw_offset(self, offset: int) -> int:
        """Where an offset of the clean text lies in the file."""
        if not self._way_back:
            starts = list(accumulate((len(piece.value) for piece in self.pieces), initial=0))
            self._way_back.append((self._shift(), starts))
        shift, starts = self._way_back[0]
        offset = shift.back(offset)
        if (at := bisect_right(starts, offset) - 1) == len(self.pieces):
            return self.extent.end
        return self.pieces[at].raw.start + (offset - starts[at]) * (self.pieces[at].kind == "text")

    def render(self, text: Text) -> Iterator[str | Piece]:
        """`text` as words to escape and pieces of the file to copy. Markup comes from this passage alone."""
        position, after_gap = 0, False
        for code in text.codes:
            pieces = self.markup.get((code.kind, code.id))
            if pieces is None:
                continue
            is_gap = any(piece.kind == "gap" for piece in pieces)
            words = text.plain[position : code.span.start]
            words = words.lstrip(" ") if after_gap else words
            words = words.rstrip(" ") if is_gap else words
            if words:
                yield _one_line(words)
            yield from pieces
            position = max(position, code.span.end)
            after_gap = is_gap or (after_gap and not words and code.kind != "atom")
        if words := text.plain[position:].lstrip(" " if after_gap else ""):
            yield _one_line(words)

    def raw_edits(self, edits: Sequence[Edit]) -> Iterator[Edit]:
        """Edits of the clean text as edits of the file, not yet escaped. They leave every code in place."""
        shift = self._shift()
        spans, offset = [], 0
        for piece in self.pieces:
            spans.append(Span(offset, offset + len(piece.value)))
            offset += len(piece.value)
        starts = [span.start for span in spans]
        by_piece: dict[int, list[Edit]] = {}
        for whole in sorted(edits, key=lambda edit: edit.span):
            for edit in _word_by_word(whole, shift.result):
                span = Span(shift.back(edit.span.start), shift.back(edit.span.end))
                near = range(max(bisect_right(starts, span.start - 1) - 1, 0), bisect_right(starts, span.end))
                for index, share in self._shares(Edit(span, _one_line(edit.replacement)), near, spans):
                    by_piece.setdefault(index, []).append(share)
        for index, shares in by_piece.items():
            yield from self._piece_edits(index, shares)

    def _shares(self, edit: Edit, near: range, spans: list[Span]) -> Iterator[tuple[int, Edit]]:
        """The edit cut up among the pieces that it touches; the one that loses most gets the new words."""
        cuts = {
            index: Span(max(edit.span.start, spans[index].start), min(edit.span.end, spans[index].end))
            for index in near
            if self.pieces[index].is_text and spans[index].end >= edit.span.start
        }
        if not cuts:
            if edit.replacement:
                yield self._beside_code(edit, near, spans)
            return
        # An insertion between two pieces joins the word that it is part of.
        joins_next = edit.replacement[-1:] in (" ", "'", "’")
        order = reversed(cuts) if joins_next and edit.span.start == edit.span.end else iter(cuts)
        taker = max(order, key=lambda index: cuts[index].end - cuts[index].start)
        # Among pieces with no code between them the last is best: `Ope&n` must not become `Close&`.
        while taker + 1 in cuts and cuts[taker + 1].start < cuts[taker + 1].end:
            taker += 1
        for index, cut in cuts.items():
            if index == taker or cut.start < cut.end:
                yield index, Edit(cut.shifted(-spans[index].start), edit.replacement * (index == taker))

    def _beside_code(self, edit: Edit, near: range, spans: list[Span]) -> tuple[int, Edit]:
        """An insertion where there is no text to join, as before an atom that starts the passage."""
        following = [index for index in near if spans[index].start >= edit.span.start]
        if following:
            return following[0], Edit(Span(0, 0), edit.replacement)
        return len(self.pieces), Edit(Span(0, 0), edit.replacement)

    def _piece_edits(self, index: int, edits: list[Edit]) -> Iterator[Edit]:
        end = Span(self.extent.end, self.extent.end)
        piece = self.pieces[index] if index < len(self.pieces) else Piece("text", end)
        if piece.kind != "escaped":
            yield from (Edit(edit.span.shifted(piece.raw.start), edit.replacement) for edit in edits)
            return
        inside = []
        for edit in edits:
            if edit.span.end == 0 or edit.span.start == len(piece.value):
                edge = piece.raw.start if edit.span.end == 0 else piece.raw.end
                yield Edit(Span(edge, edge), edit.replacement)
            else:
                inside.append(edit)
        if inside:
            yield Edit(piece.raw, _Shift(piece.value, inside).result)


def _one_line(words: str) -> str:
    return _SPACES_AT_LINE_END.sub(" ", words)


def _word_by_word(edit: Edit, text: str) -> Iterator[Edit]:
    """Cut an edit into one for each changed word, so that markup and line ends between words stay put.

    "el conductor" to "la unidad de disco" gives "el" to "la" and "conductor" to "unidad de disco".
    """
    old, new = (re.findall(r"\s+|\S+", words) for words in (edit.span.of(text), edit.replacement))
    start, same = edit.span.start, 0
    while same < min(len(old), len(new)) and old[same] == new[same]:
        start += len(old[same])
        same += 1
    old, new = old[same:], new[same:]
    while old and new and old[-1] == new[-1]:
        del old[-1], new[-1]
    if not old or not new or old[0].isspace() != new[0].isspace() or (len(old) - len(new)) % 2:
        old, new = ["".join(old)], ["".join(new)]
    elif len(new) > len(old):
        new[len(old) - 1 :] = ["".join(new[len(old) - 1 :])]
    else:
        old[: len(old) - len(new) + 1] = ["".join(old[: len(old) - len(new) + 1])]
    for before, after in zip(old, new, strict=True):
        if before != after:
            yield Edit(Span(start, start + len(before)), after)
        start += len(before)
