"""Gives a translation one typography: that of the translations already in its file, else its locale's."""

from collections import Counter
from collections.abc import Iterable, Iterator

from docweft.discourse.segment_pairs import blanked
from docweft.document import Edit, Segment, Span, Text
from docweft.language.cldr import QuotationMarks, quotation_marks
from docweft.language.placeholders import find_placeholders
from docweft.language.typography import NO_BREAK_SPACES, conventions, high_marks, quotations, requoted
from docweft.pipeline.segments.message_syntax import syntaxes_for

_FEWEST_USES = 3
"""Fewer make no house style."""


class Typesetter:
    def __init__(self, segments: Iterable[Segment], locale: str) -> None:
        rules = conventions(locale)
        self._spaced_quotes, self._spaced_marks = rules.get("spaced_quotes"), rules.get("spaced_marks", "")
        own = [_words(each.translation, each) for each in segments if each.translation and not each.doubt]
        pairs = (each.marks(text) for text in own for each in quotations(text) if not each.depth)
        self._marks = quotation_marks(locale)
        if self._marks and (house := _house_style(marks for marks in pairs if len(marks) == 2)):
            self._marks = QuotationMarks(house, self._marks.inner)
        spaces = (
            match["space"]
            for text in own
            for match in high_marks(text)
            if match["mark"] in self._spaced_marks
        )
        house = _house_style(spaces)
        self._space = NO_BREAK_SPACES[0] if house is None else house

    def set(self, translation: Text, segment: Segment) -> Text:
        if translation.plain == segment.text.plain:
            return translation
        for restyle in (self._quotes, self._spaces):
            breaks = {code.span.start for code in translation.codes if code.markup in ("\n", "\t")}
            edits = restyle(_words(translation, segment))
            translation = translation.edited(edit for edit in edits if breaks.isdisjoint(range(*edit.span)))
        return translation

    def _quotes(self, text: str) -> Iterator[Edit]:
        for quotation in quotations(text) if self._marks else ():
            assert self._marks
            opening, closing, depth = quotation
            is_code = opening and text[opening.start - 1 : opening.start] == "="
            # A lone straight mark may be seconds or a ditto, unless it is at the edge of the text.
            is_unclear = quotation.marks(text) == '"' and not (
                (opening and text[opening.end : opening.end + 1].isalpha())
                or (closing and closing.end > len(text) - 2)
            )
            if not is_code and not is_unclear and not (depth and self._marks.inner == self._marks.outer):
                marks = self._marks[depth % 2]
                yield from requoted(
                    text,
                    quotation,
                    marks,
                    (self._space or NO_BREAK_SPACES[0]) * (marks == self._spaced_quotes),
                )

    def _spaces(self, text: str) -> Iterator[Edit]:
        for match in high_marks(text) if self._spaced_marks else ():
            space = self._space * (match["mark"] in self._spaced_marks)
            if match["space"] != space:
                yield Edit(Span(*match.span()), space + match["mark"])


def _words(text: Text, segment: Segment) -> str:
    found = find_placeholders(text.plain, syntaxes_for(segment), segment.protected)
    return blanked(text.plain, [*(code.span for code in text.codes), *(each.span for each in found)])


def _house_style(uses: Iterable[str]) -> str | None:
    counts = Counter(uses)
    return next(
        (style for style, count in counts.items() if count >= _FEWEST_USES and 2 * count > counts.total()),
        None,
    )
