"""Gathers the checks of a string's syntax into one phenomenon."""

from collections.abc import Iterator

from docweft.discourse.phenomenon import Bitext, Change, Fault, Phenomenon
from docweft.discourse.placeholders.arguments import argument_faults
from docweft.discourse.placeholders.branches import branch_faults
from docweft.discourse.placeholders.literals import literal_faults
from docweft.discourse.placeholders.markup import markup_faults
from docweft.discourse.segment_pairs import SegmentPair, segment_pairs
from docweft.document import LanguagePair, Span, Text
from docweft.formats.accelerators import accelerated, accelerator_in


class Placeholders(Phenomenon):
    name = "placeholder"

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        for both in segment_pairs(bitext):
            faults = placeholder_faults(both, self.brief.languages)
            yield from map(both.placed, [*faults, *([] if both.is_draft else _file_faults(both))])


def placeholder_faults(both: SegmentPair, languages: LanguagePair) -> list[Fault]:
    """What was damaged, replaced, lost, added or put in an order that breaks it."""
    if not both.source.text or not both.target.text:
        return []
    faults = [
        *argument_faults(both, languages),
        *branch_faults(both, languages.target_locale),
        *markup_faults(both),
        *literal_faults(both),
    ]
    return list({(fault.message, fault.span): fault for fault in reversed(faults)}.values())[::-1]


def _file_faults(both: SegmentPair) -> Iterator[Fault]:
    """What the format saw, and what a bilingual file shows: its tags have the same ids on both sides."""
    segment, target = both.segment, both.target.text
    whole = Span(0, len(target))
    for rule, message, breaks_build in segment.defects:
        yield Fault("placeholder", "error" if breaks_build else "warning", message, 0, whole, rule=rule)
    if not segment.translation or not target:
        return
    if segment.doubt == "stale":
        message = "the source has changed since this was translated"
        yield Fault("placeholder", "warning", message, 0, whole, rule="stale")
    if segment.accelerator not in target and (mark := accelerator_in(both.source.text, segment.accelerator)):
        changes = tuple(Change(0, edit) for edit in accelerated(target, both.source.text, mark))
        message = f"the accelerator {segment.accelerator} is missing"
        yield Fault("placeholder", "warning", message, 0, whole, mark, changes=changes, rule="accelerator")
    if _has_line_break(segment.text) and not _has_line_break(segment.translation):
        yield Fault("placeholder", "note", "the line break is missing", 0, whole, rule="missing-markup")
    kept = {code.id for code in segment.translation.codes}
    ends = {code.id: code.span.start for code in segment.text.codes if code.kind == "close"}
    for code in segment.text.codes:
        if code.kind == "open" and code.id not in kept:
            message = (
                f"the tags around “{segment.text.plain[code.span.start : ends.get(code.id)]}” are missing"
            )
            yield Fault("placeholder", "warning", message, 0, whole, rule="missing-markup")


def _has_line_break(text: Text) -> bool:
    return any(code.markup == "\n" for code in text.codes)
