"""Says what became of a placeholder that a translation lacks, and proposes how to put it back."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

import regex

from docweft.discourse.phenomenon import Change, Fault, Severity
from docweft.discourse.segment_pairs import SegmentPair
from docweft.document import Edit, Span
from docweft.language.placeholders import Placeholder

_LONGEST_COPY = 300
_MOST_RIVALS = 20
_WORD = regex.compile(r"[\p{L}\p{N}]+")


def surplus(
    own: Sequence[Placeholder], others: Sequence[Placeholder], key: Callable[[Placeholder], Hashable]
) -> list[Placeholder]:
    """Those that the other side lacks, counting repeats."""
    available, found = Counter(map(key, others)), []
    for each in own:
        available[key(each)] -= 1
        if available[key(each)] < 0:
            found.append(each)
    return found


def damaged_copy(written: str, target: str, taken: Sequence[Span]) -> Span | None:
    """The same characters with spaces among them, in another case, or short of a doubled bracket."""
    if len(written) > _LONGEST_COPY or written[0].lower() not in target.lower():
        return None
    pieces = []
    for run in regex.finditer(r"([{}\[\]])\1+|\S", written):
        mark = regex.escape(run[0][0])
        pieces.append(f"{mark}(?: ?{mark}){{0,3}}" if run[0][0] in "{}[]" else mark)
    # Without its bounds, %s would be found in "50 % sind", and a.txt in a.txt.bak.
    before = r"(?<![A-Za-z\d])" if written[0].isalnum() else r"(?<!\d\s?|%)" if written[0] == "%" else ""
    after = r"(?![./]?[\p{Latin}\d_])" if written[-1].isalnum() else ""
    offsets = {offset for span in taken for offset in range(*span)}
    for match in regex.finditer(before + r"\s?".join(pieces) + after, target, regex.IGNORECASE):
        if offsets.isdisjoint(range(*match.span())):
            return Span(*match.span())
    return None


def likest(written: str, rivals: Sequence[Placeholder], target: str) -> Placeholder | None:
    def likeness(rival: Placeholder) -> float:
        return SequenceMatcher(None, written[:_LONGEST_COPY], rival.span.of(target)[:_LONGEST_COPY]).ratio()

    return max(rivals[:_MOST_RIVALS], key=likeness, default=None)


def changed(both: SegmentPair, lost: Span, span: Span, severity: Severity, rule: str, *, sure: bool) -> Fault:
    written, found = lost.of(both.source.text), span.of(both.target.text)
    is_text = not any(map(lost.overlaps, both.source.atoms)) and not any(
        map(span.overlaps, both.target.atoms)
    )
    message, changes = f"{written} became {found}", (Change(0, Edit(span, written)),)
    if found == written:  # it is there, but the syntax around it hides it
        return Fault("placeholder", severity, f"{written} is read as text here", 0, span, lost, rule=rule)
    return Fault("placeholder", severity, message, 0, span, lost, (), changes, sure and is_text, rule=rule)


def missing(both: SegmentPair, lost: Span, severity: Severity, rule: str, room: Span | None = None) -> Fault:
    """The proposal puts it beside the translation of a neighbouring word, within `room`."""
    written, whole = lost.of(both.source.text), Span(0, len(both.target.text))
    is_text = not any(map(lost.overlaps, both.source.atoms))
    changes = (Change(0, insertion(both, lost, written, room or whole)),) * is_text
    return Fault("placeholder", severity, f"{written} is missing", 0, whole, lost, (), changes, rule=rule)


def insertion(both: SegmentPair, lost: Span, written: str, room: Span) -> Edit:
    source, target = both.source.text, both.target.text
    before = [Span(*word.span()) for word in _WORD.finditer(source, max(lost.start - 40, 0), lost.start)]
    after = [Span(*word.span()) for word in _WORD.finditer(source, lost.end, lost.end + 40)]
    if not before:
        at = 0
    elif not after:
        at = len(target.rstrip(".!?。" if source[lost.end :] else ""))
    elif found := both.counterpart(before[-1]):
        at = found.end
    else:
        found = both.counterpart(after[0])
        at = found.start if found else target.rfind(" ", 0, len(target) * lost.start // len(source) + 1) + 1
    at = outside_code(both, min(max(at, room.start), room.end))
    if written[0] in "<[":  # a tag takes no room
        return Edit(Span(at, at), written)
    is_after_word = bool(target[at - 1 : at].strip())
    spaced = f"{' ' * is_after_word}{written}{' ' * (target[at : at + 1].isalnum() or not is_after_word)}"
    return Edit(Span(at, at), spaced)


def outside_code(both: SegmentPair, at: int) -> int:
    spans = (
        *both.target.atoms,
        *(each.span for each in both.parsed(both.target.text) if each.kind != "broken"),
    )
    return max((span.end for span in spans if span.start < at < span.end), default=at)
