"""Findings and corrections as text, in colour where it goes to a terminal."""

import re
from collections.abc import Iterable, Iterator
from typing import get_args

from rich.text import Text

from docweft.discourse.phenomenon import Severity
from docweft.document import Span
from docweft.pipeline.review.findings import Checked, Excerpt, Finding, Location, by_label
from docweft.pipeline.review.fixing import Correction
from docweft.reports.printing import counted

_COLOURS = {"error": "bold red", "warning": "bold yellow", "note": "bold blue"}
_CONTEXT = 60
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def findings_text(result: Checked, *, notes: bool) -> Iterator[Text]:
    for finding in result.findings:
        if notes or finding.severity != "note":
            yield from _lines(finding)
            yield Text()
    yield from (Text(_inert(sentence)) for sentence in result.unchecked)
    yield Text(
        summary(result) + (" (--notes shows notes)" if result.count("note") and not notes else ""), "bold"
    )


def corrections_text(corrections: Iterable[Correction], left: Checked) -> Iterator[Text]:
    """One line for each thing mended, and for each error or warning that is left."""
    count = 0
    for correction in corrections:
        count += 1
        yield Text.assemble(
            _inert(f"{correction}: "), ("mended", "green"), _inert(f": {'; '.join(correction.reasons)}")
        )
    yield from (_heading(finding) for finding in left.findings if finding.severity != "note")
    yield from (Text(_inert(sentence)) for sentence in left.unchecked)
    remaining = f"{counted(left.count('error'), 'error')} and {counted(left.count('warning'), 'warning')}"
    yield Text(f"Changed {counted(count, 'sentence')}; {remaining} could not be mended safely.", "bold")


def summary(result: Checked) -> str:
    counts = [counted(result.count(severity), severity) for severity in get_args(Severity)]
    dismissed = f", {len(result.dismissed):,} dismissed" if result.dismissed else ""
    return f"{', '.join(counts)}{dismissed} in {counted(result.words, 'source word')}"


def _heading(finding: Finding) -> Text:
    return Text.assemble(
        (_inert(f"{finding} ({finding.key}): " if finding.key else f"{finding}: "), "bold"),
        (finding.severity, _COLOURS[finding.severity]),
        _inert(f": {finding.message} "),
        (f"[{'/'.join(dict.fromkeys((finding.kind, finding.rule)))} {finding.id}]", "dim"),
    )


def _lines(finding: Finding) -> Iterator[Text]:
    yield _heading(finding)
    yield _labelled("source", _excerpt(finding.source, "underline"))
    yield _labelled("target", _excerpt(finding.target, f"underline {_COLOURS[finding.severity]}"))
    if finding.proposal is not None:
        around = finding.target.span or Span(0, 0)
        around = Span(
            around.start, max(around.start, around.end + len(finding.proposal) - len(finding.target.text))
        )
        yield _labelled(
            "fix" if finding.sure else "maybe", _excerpt(Excerpt(finding.proposal, around), "green")
        )
    places = [
        f"{label} at {', '.join(dict.fromkeys(_short(each, finding) for each in group))}"
        for label, group in by_label(
            each for each in finding.evidence if each.sentence != finding.sentence
        ).items()
    ]
    if places:
        yield _labelled("see", Text(_inert("; ".join(places))))


def _short(place: Location, beside: Location) -> str:
    if place.file != beside.file:
        return str(place)
    return f"line {place.line}" if place.line else f"segment {place.segment}"


def _labelled(label: str, text: Text) -> Text:
    return Text.assemble((f"  {label:<7}", "dim"), text)


def _excerpt(excerpt: Excerpt, style: str) -> Text:
    text = _inert(excerpt.text)
    if not excerpt.span:
        return Text(text)
    before, after = text[: excerpt.span.start], text[excerpt.span.end :]
    if len(before) > _CONTEXT + 20:
        before = f"… {before[-_CONTEXT:].partition(' ')[2]}"
    if len(after) > _CONTEXT + 20:
        after = f"{after[:_CONTEXT].rpartition(' ')[0]} …"
    return Text.assemble(before, (excerpt.span.of(text), style), after)


def _inert(text: str) -> str:
    """A control character in a user's file must not reach the terminal as a command."""
    return _CONTROL.sub(" ", text)
