"""Collects a passage piece by piece while a format walks through its file."""

from collections.abc import Hashable
from itertools import count, pairwise

from docweft.document import Segment, Span
from docweft.formats import limits
from docweft.formats.content import Content
from docweft.formats.passage import Passage, Piece


class PassageBuilder:
    """With `collapse`, a run of white space reads as one space, as in HTML.

    A code's `key` is its name in the file, if it has one. Two builders that share `ids` give the same id
    to codes with the same key, which ties the codes of a translation to those of its source.
    """

    def __init__(
        self,
        content: Content,
        *,
        collapse: bool = False,
        setting: str = "",
        ids: dict[Hashable, int] | None = None,
    ) -> None:
        self.content = content
        self.collapse = collapse
        self.setting = setting
        self.ids = {} if ids is None else ids
        self._pieces: list[Piece] = []
        self._opened: list[tuple[Hashable, int]] = []
        self._last_key: Hashable = None
        self._seen: dict[Hashable, count[int]] = {}

    def text(self, start: int, end: int) -> None:
        """Characters that read as they are written."""
        if start >= end:
            return
        last = self._pieces[-1] if self._pieces else None
        if last and last.kind == "text" and last.raw.end == start and len(last.value) < 200:
            start = self._pieces.pop().raw.start
        self._pieces.append(Piece("text", Span(start, end), self.content.text[start:end]))

    def escaped(self, start: int, end: int, value: str) -> None:
        if value == self.content.text[start:end]:
            self.text(start, end)
        elif value:
            self._pieces.append(Piece("escaped", Span(start, end), value))
        else:
            self.mark(start, end)

    def mark(self, start: int, end: int, key: Hashable = None) -> int:
        return self._code(Piece("mark", Span(start, end)), key)

    def gap(self, start: int, end: int, key: Hashable = None, *, is_tab: bool = False) -> int:
        return self._code(Piece("gap", Span(start, end), " ", is_tab=is_tab), key)

    def atom(self, start: int, end: int, shown: str, key: Hashable = None) -> None:
        """Something that reads as the word `shown`. Nameless atoms that touch become one."""
        last = self._pieces[-1] if self._pieces else None
        if not shown.strip():
            self.mark(start, end, key)
        elif (
            key is None and last and last.kind == "atom" and last.raw.end == start and self._last_key is None
        ):
            self._pieces[-1] = last._replace(
                raw=Span(last.raw.start, end), value=" ".join((last.value + shown).split())
            )
        else:
            self._code(Piece("atom", Span(start, end), " ".join(shown.split())), key)

    def open(self, start: int, end: int, name: Hashable = None, key: Hashable = None) -> int:
        """Start a pair that a `close` of the same name ends. If none does, it counts as a mark."""
        if len(self._opened) >= limits.NESTING:
            del self._opened[0]
        id = self._code(Piece("mark", Span(start, end)), key or name)
        self._opened.append((name, len(self._pieces) - 1))
        return id

    def close(self, start: int, end: int, name: Hashable = None) -> None:
        """End the latest pair of this name. Pairs that it cuts across become marks."""
        depths = reversed(range(len(self._opened)))
        depth = next((depth for depth in depths if self._opened[depth][0] == name), None)
        if depth is None:
            self.mark(start, end, ("close", name))
            return
        index = self._opened[depth][1]
        del self._opened[depth:]
        self._pieces[index] = opening = self._pieces[index]._replace(kind="open")
        self._pieces.append(Piece("close", Span(start, end), "", opening.id))

    def _code(self, piece: Piece, key: Hashable) -> int:
        self._last_key = key
        occurrence = next(self._seen.setdefault(key, count()))
        id = self.ids.setdefault((key, occurrence), len(self.ids) + 1)
        self._pieces.append(piece._replace(id=id))
        return id

    def passage(self, at: int = 0) -> Passage:
        """What was collected; an empty passage lies `at` this offset."""
        pieces = [part for piece in self._pieces for part in _edges_apart(piece)]
        filled = [index for index, piece in enumerate(pieces) if not piece.is_blank]
        if not filled:
            return Passage(Span(at, at), (), {}, self.collapse, self.setting)
        before, after = (
            "".join(p.value for p in edge) for edge in (pieces[: filled[0]], pieces[filled[-1] + 1 :])
        )
        pieces = pieces[filled[0] : filled[-1] + 1]
        # A CDATA section may have white space at its edges, which has no place of its own in the file.
        pieces[0] = pieces[0]._replace(value=pieces[0].value.lstrip() or pieces[0].value)
        pieces[-1] = pieces[-1]._replace(value=pieces[-1].value.rstrip() or pieces[-1].value)
        extent = Span(pieces[0].raw.start, pieces[-1].raw.end)
        if sum(len(piece.value) for piece in pieces) > limits.SEGMENT_CHARACTERS:
            limit = f"{limits.SEGMENT_CHARACTERS:,} characters"
            raise self.content.error(extent.start, f"a paragraph is longer than the limit of {limit}")
        return Passage(
            extent, *_attach_blanks(pieces, self.collapse), self.collapse, self.setting, (before, after)
        )

    def segment(self, at: int = 0) -> Segment:
        passage = self.passage(at)
        line = self.content.line_at(passage.extent.start)
        return Segment(passage.text(self.content.text), line=line, locator=passage)

    def worded(self) -> list[Segment]:
        """The segment, unless it has nothing outside its codes to translate or check."""
        has_words = any(piece.is_text and not piece.is_blank for piece in self._pieces)
        return [self.segment()] if has_words else []


def _edges_apart(piece: Piece) -> list[Piece]:
    """The piece, with the white space at its edges as pieces of their own."""
    core = piece.value.strip()
    if piece.kind != "text" or not core or core == piece.value:
        return [piece]
    first = piece.value.index(core)
    cuts = (0, first, first + len(core), len(piece.value))
    return [
        Piece("text", Span(start, end).shifted(piece.raw.start), piece.value[start:end])
        for start, end in pairwise(cuts)
        if start < end
    ]


def _attach_blanks(
    pieces: list[Piece], collapse: bool
) -> tuple[tuple[Piece, ...], dict[tuple[str, int], tuple[Piece, ...]]]:
    """Hand the white space that the clean text has no room for to the code beside it."""
    words = [i for i, piece in enumerate(pieces) if piece.value.strip()] or [len(pieces)]
    kept: list[Piece] = []
    markup: dict[tuple[str, int], list[Piece]] = {}
    owner: list[Piece] | None = None
    waiting: list[Piece] = []
    spaced = after_gap = False
    for index, piece in enumerate(pieces):
        outside = not words[0] <= index <= words[-1]
        if piece.is_blank:
            if owner is not None and (outside or after_gap or (spaced and collapse and not waiting)):
                owner.append(piece)
            else:
                waiting.append(piece)
            continue
        if not outside and piece.kind != "gap":
            kept += waiting
            spaced, waiting = spaced or bool(waiting), []
        if piece.is_text or piece.kind == "atom":
            spaced = after_gap = False
        owner = None
        if not piece.is_text:
            group = markup["mark" if piece.kind == "gap" else piece.kind, piece.id] = [*waiting, piece]
            owner, waiting = None if piece.kind == "atom" else group, []
        kept.append(piece._replace(value="") if piece.kind == "gap" and (outside or spaced) else piece)
        if piece.kind == "gap":
            spaced = after_gap = True
    return tuple(kept), {key: tuple(group) for key, group in markup.items()}
