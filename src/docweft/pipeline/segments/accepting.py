"""The last look at a file's translations: none may break the program that reads it."""

from collections.abc import Sequence

from docweft.discourse.length import too_long
from docweft.discourse.omission.numbers import number_faults
from docweft.discourse.omission.text import without_code
from docweft.discourse.placeholders.arguments import argument_faults
from docweft.discourse.segment_pairs import SegmentPair, Side
from docweft.document import LanguagePair, Segment, Text
from docweft.pipeline.segments.typesetting import Typesetter


def breakage(segment: Segment, translation: Text, languages: LanguagePair) -> str | None:
    both = SegmentPair(Side(segment.text.plain), Side(translation.plain), segment)
    faults = argument_faults(both, languages) if both.syntaxes else []
    return next((fault.message for fault in faults if fault.severity == "error"), None)


def accept(
    segments: Sequence[Segment],
    texts: dict[Segment, Text],
    remarks: list[tuple[Segment, str]],
    languages: LanguagePair,
    *,
    typesets: bool,
) -> None:
    """Finishes the `texts` of a file's segments, takes out the broken ones, and updates the `remarks`."""
    typesetter = Typesetter(segments, languages.target_locale) if typesets else None
    flawed, settled = {segment for segment, _ in remarks}, set[tuple[Segment, str]]()
    for segment in filter(texts.__contains__, segments):
        if segment in flawed:
            texts[segment], messages = _with_own_units(segment, texts[segment], languages)
            settled.update((segment, message) for message in messages)
        if typesetter:
            texts[segment] = typesetter.set(texts[segment], segment)
        if problem := breakage(segment, texts[segment], languages):
            del texts[segment]
            remarks.append((segment, f"not translated, as the program could not read the result: {problem}"))
        elif problem := too_long(texts[segment].plain, segment):
            remarks.append((segment, problem))
    remarks[:] = [remark for remark in remarks if remark not in settled]


def _with_own_units(segment: Segment, text: Text, languages: LanguagePair) -> tuple[Text, list[str]]:
    """Where no retry kept the engine from writing 50 hectares for 50 acres. Also gives what was mended."""
    source, target = (
        without_code(one.plain, [code.span for code in one.codes]) for one in (segment.text, text)
    )
    found = number_faults(source, target, languages, 0)
    faults = {each.span: each for each in found if each.rule == "number-unit" and each.changes}
    edits = [change.edit for fault in faults.values() for change in fault.changes]
    return text.edited(edits), [fault.message for fault in faults.values()]
