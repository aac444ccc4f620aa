"""Keeps track of successive edits, so that they can be made to the user's file as one set."""

import re
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher

from docweft.document import Edit, Span, apply_edits

_PIECE = re.compile(r"\s*(?:\w+|\S)|\s+")


def composed(original: str, first: Sequence[Edit], second: Sequence[Edit]) -> list[Edit]:
    """Edits of `original` that do what `first` does and then `second`, which is made on the result."""
    between = apply_edits(original, first)
    stretches: list[Span] = []
    for span in sorted([*(edit.span for edit in inverse(original, first)), *(edit.span for edit in second)]):
        if stretches and _touch(stretches[-1], span):
            stretches[-1] = Span(stretches[-1].start, max(stretches[-1].end, span.end))
        else:
            stretches.append(span)
    edits = []
    for stretch in stretches:
        inside = [
            Edit(edit.span.shifted(-stretch.start), edit.replacement)
            for edit in second
            if stretch.contains(edit.span)
        ]
        edits.append(Edit(span_before(stretch, original, first), apply_edits(stretch.of(between), inside)))
    return [edit for edit in edits if edit.span.of(original) != edit.replacement]


def inverse(original: str, edits: Sequence[Edit]) -> list[Edit]:
    """The edits that bring `original` back."""
    undoing, growth = [], 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        start = edit.span.start + growth
        undoing.append(Edit(Span(start, start + len(edit.replacement)), edit.span.of(original)))
        growth += len(edit.replacement) - (edit.span.end - edit.span.start)
    return undoing


def span_before(span: Span, original: str, edits: Sequence[Edit]) -> Span:
    """Where a span of the edited text was in `original`. It takes in every edit that it touches."""
    start, end = span
    for edit, undoing in zip(
        sorted(edits, key=lambda edit: edit.span), inverse(original, edits), strict=True
    ):
        made = undoing.span
        if _touch(made, span):
            start = min(start, edit.span.start)
            end = edit.span.end + max(span.end - made.end, 0)
        elif made.end < span.start:
            start, end = span.shifted(edit.span.end - made.end)
    return Span(start, end)


def edits_between(old: str, new: str) -> list[Edit]:
    """Edits of whole words, so that markup around the words that stay is not disturbed."""
    before, after = (list(_PIECE.finditer(text)) for text in (old, new))
    starts = [piece.start() for piece in before] + [len(old)]
    edits = []
    for gone, come in differences([piece[0] for piece in before], [piece[0] for piece in after]):
        span, words = Span(starts[gone.start], starts[gone.stop]), "".join(after[at][0] for at in come)
        if words[:1] == span.of(old)[:1] == " ":
            span, words = Span(span.start + 1, span.end), words[1:]
        edits.append(Edit(span, words))
    return edits


def differences(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[range, range]]:
    """Each stretch of `old` that is not in `new`, with the stretch that stands there instead."""
    return [
        (range(*bounds[:2]), range(*bounds[2:]))
        for operation, *bounds in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if operation != "equal"
    ]


def _touch(first: Span, second: Span) -> bool:
    return first.start <= second.end and second.start <= first.end
