"""What XLIFF, TMX and PO share: a segment lies in two places, and only its translation is ever changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from docweft.document import Edit, Segment, Span, Text
from docweft.formats.builder import PassageBuilder
from docweft.formats.passage import Passage
from docweft.formats.splicing import Change, Part, SplicedFile


class Sides(NamedTuple):
    source: Passage
    target: Passage | None


def bilingual_segment(source: PassageBuilder, target: PassageBuilder | None, at: int) -> Segment:
    """A segment with its translation, if `target` has one. `at` is where that is or would be."""
    content = source.content
    passage = target.passage(at) if target else None
    sides = Sides(source.passage(at), passage if passage and passage.pieces else None)
    translation = sides.target.text(content.text) if sides.target else None
    line = content.line_at(sides.target.extent.start if sides.target else at)
    return Segment(sides.source.text(content.text), translation, line, locator=sides)


class BilingualFile(SplicedFile):
    bilingual = True

    def editable(self, segment: Segment) -> Passage:
        sides = cast(Sides, segment.locator)
        return sides.target or sides.source

    def editing(self, segment: Segment, edits: Sequence[Edit]) -> Iterator[Change]:
        if cast(Sides, segment.locator).target:
            yield from super().editing(segment, edits)

    def rewriting(self, segment: Segment, text: Text) -> Iterator[Change]:
        passage = self.with_source_codes(segment)
        yield Change(passage.extent, self.parts(passage, text))

    def with_source_codes(self, segment: Segment) -> Passage:
        """The translation's passage, or failing that the source's, able to write the codes of both."""
        source, target = cast(Sides, segment.locator)
        return replace(target, markup=source.markup | target.markup) if target else source

    def line_of(self, segment: Segment, offset: int) -> int | None:
        return super().line_of(segment, offset) if cast(Sides, segment.locator).target else segment.line

    def target_parts(self, segment: Segment, text: Text, around: Span) -> list[Part]:
        """A translation, between the white space or CDATA brackets that its source has within `around`."""
        passage = cast(Sides, segment.locator).source
        if not passage.pieces:
            return self.parts(passage, text)
        before, after = Span(around.start, passage.extent.start), Span(passage.extent.end, around.end)
        return [before, *self.parts(passage, text), after]
