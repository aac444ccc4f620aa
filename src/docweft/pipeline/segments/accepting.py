"""The last look at a file's translations: none may break the program that reads it."""

from collections.abc import Sequence

from docweft.discourse.length import too_long
from docweft.discourse.placeholders.arguments import argument_faults
from docweft.discourse.segment_pairs import SegmentPair, Side
from docweft.document import LanguagePair, Segment, Text
from docweft.pipeline.segments.typesetting import Typesetter


def breakage(segment: Segment, translation: Text, languages: LanguagePair) -> str | None:
    both = SegmentPair(Side(segment.text.plain), Side(translation.plain), segment)
    faults = argument_faults(both, languages) if both.syntaxes else []
    return next((fault.message for fault in faults if fault.severity == "error"), None)


def accept(
    segments: Sequence[Segment], texts: dict[Segment, Text], languages: LanguagePair, *, typesets: bool
) -> list[tuple[Segment, str]]:
    """Finishes the `texts` of a file's segments, takes out those that are broken, and gives the remarks."""
    typesetter = Typesetter(segments, languages.target_locale) if typesets else None
    remarks = []
    for segment in filter(texts.__contains__, segments):
        if typesetter:
            texts[segment] = typesetter.set(texts[segment], segment)
        if problem := breakage(segment, texts[segment], languages):
            del texts[segment]
            remarks.append(
                (segment, f"not translated, as the program could not have read the result: {problem}")
            )
        elif problem := too_long(texts[segment].plain, segment):
            remarks.append((segment, problem))
    return remarks
