"""A sentence as a reviser handles it: words, and between them the file's markup as tags."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from docweft.document import Code, Edit, Segment, Span, apply_edits

_WORD = re.compile(r"\w+['’]?|\S")


@dataclass(frozen=True)
class Tag:
    key: str
    """Names it within its sentence."""
    kind: Literal["open", "close", "mark", "atom", "break", "boundary"]
    """A `break` ends a line and a `boundary` a segment, such as a subtitle. Both stand before a space."""
    words: str = ""
    """What an atom reads as."""
    code: Code | None = None
    home: Segment | None = None

    @property
    def pair(self) -> object:
        """The same for an opening and its closing."""
        return self.home, self.code and self.code.id


Wording = tuple[str | Tag, ...]


def plain(wording: Iterable[str | Tag]) -> str:
    return "".join(one if isinstance(one, str) else one.words for one in wording)


def placed(wording: Iterable[str | Tag]) -> Iterator[tuple[int, Tag]]:
    """Each tag, after its offset in the plain text."""
    offset = 0
    for one in wording:
        if isinstance(one, Tag):
            yield offset, one
        offset += len(plain([one]))


def worded(text: str, tags: Iterable[tuple[int, Tag]]) -> Wording:
    pieces: list[str | Tag] = []
    position = 0
    for offset, tag in tags:
        pieces += [text[position:offset], tag]
        position = max(position, offset) + len(tag.words)
    return joined([*pieces, text[position:]])


def joined(pieces: Iterable[str | Tag]) -> Wording:
    runs = groupby(filter(None, pieces), key=type)
    return tuple(one for kind, run in runs for one in (["".join(run)] if kind is str else run))  # type: ignore[arg-type]


def carried(wording: Wording, edits: Sequence[Edit]) -> Wording:
    """After edits of its plain text. Tags stay between words; an atom that was overwritten is gone."""
    old, tags = plain(wording), []
    for offset, tag in placed(wording):
        span = Span(offset, offset + len(tag.words))
        if not (tag.words and any(edit.span.overlaps(span) for edit in edits)):
            tags.append((_carried(offset, tag, old, edits), tag))
    return worded(apply_edits(old, edits), tags)


def _carried(offset: int, tag: Tag, text: str, edits: Sequence[Edit]) -> int:
    leads, growth = tag.kind in ("open", "atom"), 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        start, end = edit.span
        if offset < start or (offset == start and (start < end or not leads)):
            break
        if offset < end:
            old, new = (list(_WORD.finditer(one)) for one in (edit.span.of(text), edit.replacement))
            before = sum(word.start() < offset - start for word in old) - max(len(old) - len(new), 0)
            if leads:
                return start + growth + (new[max(before, 0)].start() if new[max(before, 0) :] else 0)
            return start + growth + (new[before - 1].end() if before > 0 else 0)
        growth += len(edit.replacement) - (end - start)
    return offset + growth


def tidied(wording: Wording, given: Wording) -> Wording:
    """As a file reads it back: spaces outside pairs, one after a break, and no pair newly empty."""
    pieces: list[str | Tag] = []
    keeps_spaces, always_empty = "  " in plain(given), {tag.pair for tag in _empty_pairs(given)}
    hollow = {tag.pair for tag in _empty_pairs(wording)} - always_empty
    waiting: list[str | Tag] = []
    for one in wording:
        for piece in re.findall(r" |[^ ]+", one) if isinstance(one, str) else [one]:
            if isinstance(piece, Tag) and piece.kind in ("open", "close") and piece.pair in hollow:
                continue
            if piece == " " or not plain([piece]):
                waiting.append(piece)
                continue
            pieces += _between_words(
                waiting, is_inside=any(map(_has_words, pieces)), keeps_spaces=keeps_spaces
            )
            pieces, waiting = [*pieces, piece], []
    return joined([*pieces, *_between_words(waiting, is_inside=False, keeps_spaces=False)])


def _has_words(piece: str | Tag) -> bool:
    return bool(plain([piece]))


def _between_words(run: list[str | Tag], *, is_inside: bool, keeps_spaces: bool) -> list[str | Tag]:
    tags = [one for one in run if isinstance(one, Tag)]
    breaks = [at for at, tag in enumerate(tags) if tag.kind in ("break", "boundary")]
    spaces = len(run) - len(tags)
    if not is_inside:
        return [tag for tag in tags if tag.kind != "break"]
    if not spaces and not breaks:
        return run
    first = sum(isinstance(one, Tag) for one in run[: run.index(" ")]) if spaces else 0
    closed = max((at + 1 for at, tag in enumerate(tags) if tag.kind == "close"), default=0)
    opened = min((at for at, tag in enumerate(tags) if tag.kind == "open"), default=len(tags))
    at = breaks[0] + 1 if breaks else min(max(first, closed), opened) if closed <= opened else first
    return [*tags[:at], " " * (spaces if keeps_spaces and not breaks else 1), *tags[at:]]


def _empty_pairs(wording: Wording) -> Iterator[Tag]:
    """A picture or another mark is something to enclose."""
    unfilled: list[Tag] = []
    for one in wording:
        if isinstance(one, Tag) and one.kind == "open":
            unfilled.append(one)
        elif isinstance(one, Tag) and one.kind == "close":
            if unfilled and unfilled[-1].pair == one.pair:
                yield unfilled.pop()
        elif plain([one]).strip() or (isinstance(one, Tag) and one.kind == "mark"):
            unfilled.clear()


def label(tag: Tag) -> str:
    """Short enough to stand in a line."""
    written = str(tag.code.markup if tag.code else "").strip()
    if tag.kind in ("atom", "break", "boundary"):
        return tag.words or ("¶" if tag.kind == "boundary" else "↵")
    if 0 < len(written) <= 14:
        return written
    name = re.match(r"<(?:\w+:)?(/?[\w-]+)", written.replace("</", "<"))
    if name and ":" not in written.split()[0]:
        return f"<{'/' * (tag.kind == 'close')}{name[1]}>"
    if written and not name:
        return f"{written[:2]}…{written[-1]}"
    number = tag.code.id if tag.code else ""
    return {"open": f"{{{number}", "close": f"{number}}}"}.get(tag.kind, f"{{{number}}}")
