"""A document may have any house style, but only one: the rarer of two is reported."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import regex

from docweft.discourse.phenomenon import Change, Fault, Severity
from docweft.discourse.segment_pairs import SegmentPair
from docweft.document import Edit, Span
from docweft.language.cldr import quotation_marks
from docweft.language.typography import APOSTROPHE, Quotation, conventions, high_marks, quotations, requoted

_SPACED, _UNSPACED = "a space", "no space"


class _Use(NamedTuple):
    rule: str
    subject: str
    """Uses of one subject should have one style. It is a message, with a place for the style."""
    style: str
    span: Span
    restyled: Callable[[str], list[Edit]]


def mixture_faults(translated: Sequence[SegmentPair], locale: str) -> Iterator[Fault]:
    """One warning says it for each subject; the other places are notes."""
    by_subject: dict[str, list[tuple[SegmentPair, _Use]]] = defaultdict(list)
    for both in translated:
        for use in _uses(both, locale):
            by_subject[use.subject].append((both, use))
    marks = quotation_marks(locale)
    standard = ("’", _SPACED, marks and "…".join(marks.outer))
    for subject, uses in by_subject.items():
        counts = Counter(use.style for _, use in uses)
        usual = max(counts, key=lambda style: (counts[style], style in standard))
        severity: Severity = "warning"
        for both, use in uses:
            if use.style != usual:
                message = (
                    f"{subject.format(use.style)} in {counts[use.style]} of {len(uses)} places, "
                    f"and {usual} in {counts[usual]}"
                )
                changes = tuple(Change(0, edit) for edit in use.restyled(usual))
                yield both.placed(
                    Fault("typography", severity, message, 0, use.span, changes=changes, rule=use.rule)
                )
                severity = "note"


def _uses(both: SegmentPair, locale: str) -> Iterator[_Use]:
    """What is copied from the source, as a name or a command is, keeps its own marks."""
    source, text, rules = both.source.text, both.words(both.target), conventions(locale)
    for quotation in quotations(text):
        opening, closing, depth = quotation
        if not opening or not closing or depth or quotation.is_single(text):
            continue
        whole, marks = Span(opening.start, closing.end), quotation.marks(text)
        is_copied = whole.of(both.target.text) in source and any(map(str.isalnum, whole.of(text)))
        has_words = regex.search(r"\p{L}{2}|\ufffc", whole.of(text))
        if has_words and not is_copied and text[opening.start - 1 : opening.start] != "=":
            restyled = partial(_requoted, text, quotation, rules.get("spaced_quotes"))
            yield _Use("quote-style", "the quotation marks are {}", "…".join(marks), opening, restyled)
        if marks == rules.get("spaced_quotes"):
            for span in (opening, closing):
                space = Span(span.start + 1, span.end) if span is opening else Span(span.start, span.end - 1)
                yield _spacing(f"there is {{}} inside {marks}", space, span)
    for match in APOSTROPHE.finditer(text):
        if match[0] + match[3] not in source:
            span = Span(*match.span(2))
            yield _Use("apostrophe-style", "the apostrophe is {}", match[2], span, partial(_put, span))
    for match in high_marks(text) if "spaced_marks" in rules else ():
        is_copied = both.target.text[max(match.start() - 5, 0) : match.end() + 5] in source
        if is_copied or (match["mark"] == ":" and text[match.start() - 1] == "\ufffc"):  # program: message
            continue
        name = "a colon" if match["mark"] == ":" else "; ! and ?"
        yield _spacing(f"there is {{}} before {name}", Span(*match.span("space")), Span(*match.span()))


def _spacing(subject: str, space: Span, shown: Span) -> _Use:
    def restyled(style: str) -> list[Edit]:
        return _put(space, "\N{NO-BREAK SPACE}" * (style == _SPACED))

    return _Use(
        "punctuation-space", subject, _SPACED if space.start < space.end else _UNSPACED, shown, restyled
    )


def _put(span: Span, style: str) -> list[Edit]:
    return [Edit(span, style)]


def _requoted(text: str, quotation: Quotation, spaced: str | None, style: str) -> list[Edit]:
    return list(requoted(text, quotation, style[::2], "\N{NO-BREAK SPACE}" * (style[::2] == spaced)))
