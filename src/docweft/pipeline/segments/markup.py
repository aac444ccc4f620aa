"""Puts translated sentences together into segments, with inline codes around the right words."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from heapq import merge

from docweft.document import Code, Segment, Sentence, Span, Text
from docweft.language.pairs import Pair
from docweft.pipeline.segments.cues import deal
from docweft.pipeline.segments.projection import Projection


def sentence_bounds(text: Text) -> list[Span]:
    """Stretches that no sentence crosses: a line break or tab ends one, unless it goes on in lower case."""
    cuts = [0]
    for code in text.codes:
        at = code.span.start
        if code.kind == "mark" and code.markup in ("\n", "\t"):
            before, after = text.plain[cuts[-1] : at].rstrip(), text.plain[at : at + 40].split()
            goes_on = code.markup == "\n" and after and after[0][0].islower() and before[-1:] not in ".!?:"
            if not goes_on:
                cuts.append(at)
    spans = (span.trimmed(text.plain) for span in map(Span, cuts, [*cuts[1:], len(text.plain)]))
    return [span for span in spans if span.start < span.end]


def translated_segments(sentences: Iterable[tuple[Sentence, Pair | str]]) -> dict[Segment, Text]:
    """The translation of each segment that the sentences lie in. Text outside them is copied.

    A sentence needs a `Pair` only if it has several parts or its segment has codes.
    """
    by_segment: dict[Segment, list[_Stretch]] = {}
    for sentence, translation in sentences:
        if isinstance(translation, str):
            [place] = sentence.parts
            by_segment.setdefault(place.segment, []).append(_Stretch(place.span, translation))
            continue
        text = translation.target.text
        shares = deal(sentence, translation) if len(sentence.parts) > 1 else [Span(0, len(text))]
        for (place, filled), share in zip(sentence.offsets(), shares, strict=True):
            stretch = _Stretch(place.span, share.of(text), translation, filled.start, share.start)
            by_segment.setdefault(place.segment, []).append(stretch)
    return {segment: _Layout(segment.text, stretches).text() for segment, stretches in by_segment.items()}


@dataclass
class _Stretch:
    """A span of the source text and the words that take its place. Offsets are the segment's."""

    source: Span
    words: str
    pair: Pair | None = None
    source_in_pair: int = 0
    words_in_pair: int = 0
    start: int = 0

    @cached_property
    def _projection(self) -> Projection | None:
        return Projection(self.pair) if self.pair else None

    @property
    def target(self) -> Span:
        return Span(self.start, self.start + len(self.words))

    def point(self, offset: int, *, after_word: bool) -> int:
        inside = offset - self.source.start
        if inside <= 0 or offset >= self.source.end:
            return self.start if inside <= 0 else self.target.end
        if self._projection:
            inside = (
                self._projection.point(inside + self.source_in_pair, after_word=after_word)
                - self.words_in_pair
            )
        return _clamped(self.start + inside, self.target)

    def stretch(self, span: Span, free: Sequence[Span]) -> Span | None:
        if not self._projection:
            return None
        shift = self.words_in_pair - self.start
        rooms = [_common(room, self.target).shifted(shift) for room in free if room.overlaps(self.target)]
        span, whole = (
            span.shifted(self.source_in_pair - self.source.start),
            Span(0, len(self._projection.text)),
        )
        if len(self.words) < whole.end:
            # Its words may have been dealt to another cue, and no others should take their markup.
            anywhere = self._projection.stretch(span, [whole])
            if not anywhere or not anywhere.overlaps(self.target.shifted(shift)):
                return None
        found = self._projection.stretch(span, rooms)
        return found and found.shifted(-shift)

    def atom(self, span: Span) -> Span:
        """Where an atom stands in the translation; an empty span where it was lost."""
        if not self.pair:
            return _common(span.shifted(self.start - self.source.start), self.target)
        atoms = dict(zip(self.pair.source_atoms, self.pair.target_atoms, strict=False))
        found = atoms.get(span.shifted(self.source_in_pair - self.source.start), Span(0, 0))
        found = found.shifted(self.start - self.words_in_pair)
        if found.start < found.end and self.target.contains(found):
            return found
        return Span(self.target.end, self.target.end)


@dataclass
class _Node:
    """A mark, or a pair of codes with those between them."""

    code: Code
    close: Code | None = None
    children: list["_Node"] = field(default_factory=list)


class _Layout:
    def __init__(self, source: Text, sentences: list[_Stretch]) -> None:
        self._source = source
        self._stretches: list[_Stretch] = []
        parts: list[str] = []
        position = length = 0
        for sentence in [*sorted(sentences, key=lambda each: each.source), None]:
            between = Span(position, sentence.source.start if sentence else len(source.plain))
            filler = between.of(source.plain)
            if sentence and parts and not filler and _needs_space(parts[-1], sentence.words):
                filler = " "
            for stretch in (_Stretch(between, filler), sentence):
                if stretch and (stretch.words or stretch is sentence):
                    stretch.start, position = length, stretch.source.end
                    self._stretches.append(stretch)
                    parts.append(stretch.words)
                    length += len(stretch.words)
        self._plain = "".join(parts)
        self._starts = [stretch.source.start for stretch in self._stretches]

    def text(self) -> Text:
        if not self._source.codes or self._plain == self._source.plain:
            return Text(self._plain, self._source.codes)
        atoms = [
            replace(code, span=self._at(code.span.start, ending=False).atom(code.span))
            for code in self._source.codes
            if code.kind == "atom"
        ]
        others = self._placed(_tree(self._source.codes), Span(0, len(self._plain)))
        atoms.sort(key=lambda code: code.span)
        return Text(self._plain, tuple(merge(others, atoms, key=lambda code: code.span.start)))

    def _at(self, offset: int, *, ending: bool) -> _Stretch:
        index = (bisect_left if ending else bisect_right)(self._starts, offset) - 1
        return self._stretches[max(index, 0)]

    def _point(self, offset: int) -> int:
        after_word = self._source.plain[offset - 1 : offset].strip() != ""
        return self._at(offset, ending=after_word).point(offset, after_word=after_word)

    def _placed(self, nodes: list[_Node], room: Span) -> Iterator[Code]:
        """Siblings within their parent's `room`. Pairs never overlap; marks keep their order."""
        free, taken = [room], {}
        for index, node in enumerate(nodes):
            if node.close and (
                span := self._enclosed(Span(node.code.span.start, node.close.span.start), free)
            ):
                taken[index] = span
                at = bisect_right(free, span.start, key=lambda each: each.start) - 1
                free[at : at + 1] = [Span(free[at].start, span.start), Span(span.end, free[at].end)]
        places, latest = dict(taken), room.start
        for index, node in enumerate(nodes):
            if index not in taken:
                at = max(latest, _clamped(self._point(node.code.span.start), room))
                before = bisect_right(free, at, key=lambda each: each.start) - 1
                latest = at if at <= free[before].end else free[before + 1].start
                places[index] = Span(latest, latest)
        for index in sorted(places, key=lambda index: (places[index], index)):
            node, (start, end) = nodes[index], places[index]
            yield replace(node.code, span=Span(start, start))
            if node.close:
                yield from self._placed(node.children, places[index])
                yield replace(node.close, span=Span(end, end))

    def _enclosed(self, span: Span, free: list[Span]) -> Span | None:
        """The free words that translate `span`, if any are left."""
        words = span.trimmed(self._source.plain)
        if words.start >= words.end:
            return None
        first, last = self._at(words.start, ending=False), self._at(words.end, ending=True)
        near = free[
            max(bisect_right(free, first.start, key=lambda room: room.start) - 1, 0) : bisect_right(
                free, last.target.end, key=lambda room: room.start
            )
        ]
        if first is last and first.pair and not words.contains(first.source):
            wanted = first.stretch(words, near)
        else:
            wanted = Span(first.point(words.start, after_word=False), last.point(words.end, after_word=True))
        rooms = [_common(room, wanted) for room in near if wanted and room.overlaps(wanted)]
        if not rooms:
            return None
        found = max(rooms, key=lambda room: room.end - room.start).trimmed(self._plain)
        return found if found.start < found.end else None


def _tree(codes: Sequence[Code]) -> list[_Node]:
    top: list[_Node] = []
    parents: list[_Node] = []
    for code in codes:
        if code.kind == "close":
            parents.pop().close = code
        elif code.kind != "atom":
            node = _Node(code)
            (parents[-1].children if parents else top).append(node)
            if code.kind == "open":
                parents.append(node)
    return top


def _needs_space(before: str, after: str) -> bool:
    """Sentences that met without a space in Chinese or Japanese need one in most other scripts."""
    return all("!" <= edge < "\u2e80" for edge in (before[-1:], after[:1]))


def _common(first: Span, second: Span) -> Span:
    return Span(_clamped(first.start, second), _clamped(first.end, second))


def _clamped(offset: int, span: Span) -> int:
    return min(max(offset, span.start), span.end)
