"""A whole segment beside its translation, for the checks that a cut into sentences would mislead."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby

from docweft.discourse.phenomenon import Bitext, Change, Fault
from docweft.document import Edit, Segment, Span, Text
from docweft.language.pairs import Pair, span_of
from docweft.language.placeholders import Placeholder, parse, syntaxes_of

_NO_SEGMENT = Segment(Text(""))


@dataclass(frozen=True)
class Side:
    """A line break or a tab in the file is a line break here."""

    text: str
    starts: Sequence[int] = (0,)
    """Of its sentences."""
    atoms: Sequence[Span] = ()
    """What the file holds as code. An edit can put back their characters, but not their markup."""


@dataclass(frozen=True)
class SegmentPair:
    """Checks give their faults with offsets into these two texts, and `placed` carries them to a sentence."""

    source: Side
    target: Side
    segment: Segment = _NO_SEGMENT
    pairs: Sequence[Pair] = ()
    first: int = 0
    """The number of its first sentence."""

    @property
    def is_draft(self) -> bool:
        return not any(pair.target_parts for pair in self.pairs)

    @cached_property
    def syntaxes(self) -> tuple[str, ...]:
        plural = self.segment.plural
        return syntaxes_of((plural and plural.general) or self.source.text, self.segment.syntaxes)

    def parsed(self, text: str) -> Sequence[Placeholder]:
        """Either side is read in the source's syntaxes."""
        return parse(text, self.syntaxes, self.segment.protected)

    def words(self, side: Side) -> str:
        """Its text with code and placeholders blanked out, so that offsets still hold."""
        spans = (each.span for each in self.parsed(side.text) if each.kind not in ("broken", "emoji"))
        return blanked(side.text, [*side.atoms, *spans])

    def counterpart(self, span: Span) -> Span | None:
        """From the first to the last word of the translation that is aligned to a stretch of the source."""
        linked = [
            span_of(pair.target[j]).shifted(target_start)
            for pair, start, target_start in zip(
                self.pairs, self.source.starts, self.target.starts, strict=False
            )
            for i, j in pair.links
            if span_of(pair.source[i]).shifted(start).overlaps(span) and not pair.target[j].is_punct
        ]
        return Span(min(linked).start, max(linked).end) if linked else None

    def placed(self, fault: Fault) -> Fault:
        """A fault of the whole translation goes to the sentence whose source it concerns."""
        is_whole = fault.span == (0, len(self.target.text))
        side, span = (self.source, fault.source_span) if is_whole else (self.target, fault.span)
        index = _sentence_at(side, span.start if span else 0)
        source, target = self._extents(index)
        changes = []
        for change in fault.changes:
            at = _sentence_at(self.target, change.edit.span.start)
            inside = _within(change.edit.span, self._extents(at)[1])
            changes.append(Change(self.first + at, Edit(inside, change.edit.replacement)))
            if inside.end - inside.start < change.edit.span.end - change.edit.span.start:
                return self.placed(replace(fault, changes=(), sure=False))
        is_here = fault.source_span and fault.source_span.overlaps(source)
        return replace(
            fault,
            sentence=self.first + index,
            span=_within(fault.span, target),
            source_span=_within(fault.source_span, source) if fault.source_span and is_here else None,
            changes=tuple(changes),
        )

    def _extents(self, index: int) -> tuple[Span, Span]:
        pair = self.pairs[index]
        return (
            Span(0, len(pair.source.text)).shifted(self.source.starts[index]),
            Span(0, len(pair.target.text)).shifted(self.target.starts[index]),
        )


def segment_pairs(bitext: Bitext) -> Iterator[SegmentPair]:
    first = 0
    for _, run in groupby(bitext, key=lambda pair: pair.segment or pair):
        pairs = list(run)
        sources = [pairs[0].segment] if pairs[0].segment else []
        targets = list({part.segment: None for pair in pairs for part in pair.target_parts})
        # The pairs' atoms include placeholders, which are text to the file.
        codes = {
            code.span.of(each.text.plain)
            for each in (*sources, *targets)
            for code in each.text.codes
            if code.kind == "atom"
        }
        sides = (
            _side(
                [(pair.source.text, pair.source_atoms) for pair in pairs], sources, codes if sources else None
            ),
            _side(
                [(pair.target.text, pair.target_atoms) for pair in pairs], targets, codes if sources else None
            ),
        )
        yield SegmentPair(*sides, pairs[0].segment or _NO_SEGMENT, pairs, first)
        first += len(pairs)


def blanked(text: str, spans: Sequence[Span]) -> str:
    letters = list(text) if spans else []
    for start, end in spans:
        letters[start:end] = "\N{OBJECT REPLACEMENT CHARACTER}" * (end - start)
    return "".join(letters) or text


def _side(
    sentences: list[tuple[str, tuple[Span, ...]]], segments: list[Segment], codes: set[str] | None
) -> Side:
    texts = [text for text, _ in sentences]
    starts = _starts_in(segments[0].text.plain, texts) if len(segments) == 1 else None
    if starts is None:
        spaced = [f"{text} " if text and any(texts[at + 1 :]) else text for at, text in enumerate(texts)]
        whole, starts = "".join(spaced), list(accumulate(map(len, spaced[:-1]), initial=0))
    else:
        whole = _with_breaks(segments[0].text)
    atoms = [
        atom.shifted(start)
        for (text, own), start in zip(sentences, starts, strict=True)
        for atom in own
        if atom.start < atom.end and (codes is None or atom.of(text) in codes)
    ]
    return Side(whole, starts, atoms)


def _starts_in(whole: str, texts: list[str]) -> list[int] | None:
    """None unless the sentences make up the whole, as they do until one is edited."""
    starts, position = [], 0
    for text in texts:
        start = whole.find(text, position)
        if start < 0 or whole[position:start].strip():
            return None
        starts.append(start)
        position = start + len(text)
    return None if whole[position:].strip() else starts


def _with_breaks(text: Text) -> str:
    breaks = [code.span.start for code in text.codes if code.markup in ("\n", "\t")]
    letters = list(text.plain) if breaks else []
    for at in breaks:
        if text.plain[at : at + 1] == " ":
            letters[at] = "\n"
    return "".join(letters) or text.plain


def _sentence_at(side: Side, offset: int) -> int:
    return max(bisect_right(side.starts, offset) - 1, 0)


def _within(span: Span, sentence: Span) -> Span:
    return Span(*(min(max(offset, sentence.start), sentence.end) - sentence.start for offset in span))
