"""Whether the tags that are written out in a string are all in its translation, and nest as they should."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from docweft.discourse.phenomenon import Change, Fault, Severity
from docweft.discourse.placeholders.literals import unlocalised
from docweft.discourse.placeholders.restoring import (
    changed,
    damaged_copy,
    likest,
    missing,
    outside_code,
    surplus,
)
from docweft.discourse.segment_pairs import SegmentPair
from docweft.document import Edit, Span
from docweft.language.placeholders import Placeholder
from docweft.language.placeholders.markup import paired

_MOST_FAULTS = 20


def markup_faults(both: SegmentPair) -> Iterator[Fault]:
    """In a format string of a catalogue, an error is only what msgfmt refuses."""
    for fault in _faults(both):
        yield (
            replace(fault, severity="warning")
            if "gettext" in both.syntaxes and fault.severity == "error"
            else fault
        )


def _faults(both: SegmentPair) -> Iterator[Fault]:
    source, target = both.source.text, both.target.text
    given, found = ([each for each in both.parsed(text) if each.kind == "tag"] for text in (source, target))
    if not given and not found:
        return
    lost, new = (
        surplus(_compared(given), _compared(found), _key),
        surplus(_compared(found), _compared(given), _key),
    )
    if not lost and not new:
        if not _first_misnested(given) and (stray := _first_misnested(found)):
            yield Fault(
                "placeholder", "error", f"{stray.of(target)} is out of order", 0, stray, rule="markup-order"
            )
        return
    lost, new = lost[:_MOST_FAULTS], new[:_MOST_FAULTS]
    mates = dict(paired(given))
    taken = [each.span for each in found if each not in new]
    explained: list[Placeholder] = []
    for tag in lost:
        if tag in explained:
            continue
        written, severity = tag.span.of(source), _severity(tag)
        is_whole = tag.syntax in ("html", "bbcode") or not tag.role
        if is_whole and (span := damaged_copy(written, target, taken)):
            is_sure = span.of(target).replace(" ", "") == written.replace(" ", "")
            fault = changed(both, tag.span, span, severity, "changed-markup", sure=is_sure)
        elif rival := likest(written, [each for each in new if _may_stand_for(each, tag)], target):
            span = rival.span
            fault = changed(both, tag.span, span, severity, "changed-markup", sure=False)
            if not is_whole or rival.role != tag.role:
                ends = _ends(tag, mates, source), _ends(rival, dict(paired(found)), target)
                fault = Fault(
                    "placeholder", severity, "{} became {}".format(*ends), 0, span, tag.span, rule=fault.rule
                )
        elif tag in mates and (not is_whole or mates[tag] in lost):
            explained.append(mates[tag])
            yield _missing_pair(both, tag, mates[tag])
            continue
        else:
            yield missing(both, tag.span, severity, "missing-markup")
            continue
        taken.append(span)
        new = [each for each in new if not each.span.overlaps(span)]
        yield fault
    for tag in new:
        # A translator may stress a word, and break a line elsewhere.
        if tag.syntax in ("html", "bbcode") and not (
            tag.name == "br" and any(each.name == "br" for each in given)
        ):
            written = tag.span.of(target)
            problem = "occurs more often than in the source" if written in source else "is not in the source"
            yield Fault("placeholder", "error", f"{written} {problem}", 0, tag.span, rule="added-markup")


def _compared(tags: list[Placeholder]) -> list[Placeholder]:
    """In Markdown and Sphinx, an opening is only found with its closing."""
    return [tag for tag in tags if tag.role != "close" or tag.syntax in ("html", "bbcode")]


def _key(tag: Placeholder) -> Hashable:
    return tag.syntax, tag.name, unlocalised(tag.type), tag.role == "close"


def _severity(tag: Placeholder) -> Severity:
    if tag.name in ("*", "br"):
        return "note" if tag.name == "*" else "warning"
    return "warning" if tag.syntax in ("markdown", "sphinx") else "error"


def _may_stand_for(rival: Placeholder, tag: Placeholder) -> bool:
    is_alike = rival.syntax == tag.syntax and (rival.role == "close") == (tag.role == "close")
    return is_alike and (tag.syntax != "markdown" or rival.name == tag.name)


def _ends(tag: Placeholder, mates: dict[Placeholder, Placeholder], text: str) -> str:
    return f"{tag.span.of(text)}…{mates[tag].span.of(text)}" if tag in mates else tag.span.of(text)


def _missing_pair(both: SegmentPair, opening: Placeholder, closing: Placeholder) -> Fault:
    source, target = both.source.text, both.target.text
    first, last = opening.span.of(source), closing.span.of(source)
    whole, inside = Span(0, len(target)), Span(opening.span.end, closing.span.start)
    encloses_all = not opening.span.start and closing.span.end == len(source)
    edits = []
    if words := whole if encloses_all else both.counterpart(inside) or whole:
        start, end = (outside_code(both, at) for at in words)
        # One of the two marks may be left.
        left = target.find(last, start)
        if not target[: start + len(first)].endswith(first) and not target[:start].endswith(first):
            edits.append(Edit(Span(start, start), first))
        if left < 0 or (left > end and target[end:left].strip() and target.count(last) % 2 == 0):
            edits.append(Edit(Span(end, end), last))
    message = f"{first}…{last} is missing around “{inside.of(source)}”"
    if first == last and target.count(first) % 2:
        message = f"one {first} of the pair around “{inside.of(source)}” is missing"
    changes = tuple(
        Change(0, edit) for edit in edits if not any(map(opening.span.overlaps, both.source.atoms))
    )
    return Fault(
        "placeholder",
        "note" if opening.name == "*" else "warning",
        message,
        0,
        whole,
        opening.span,
        (),
        changes,
        rule="missing-markup",
    )


def _first_misnested(tags: list[Placeholder]) -> Span | None:
    unclosed: list[str] = []
    for tag in tags:
        if tag.role == "open" and tag.syntax != "markdown":
            unclosed.append(tag.name)
        elif (
            tag.role == "close" and tag.syntax != "markdown" and (not unclosed or unclosed.pop() != tag.name)
        ):
            return tag.span
    return None
