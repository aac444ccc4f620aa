"""Findings as one self-contained HTML page."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple, get_args

from docweft.discourse.phenomenon import Severity
from docweft.document import Span
from docweft.edits import edits_between
from docweft.pipeline.review.findings import Checked, CheckedSentence, Finding, Sighting, by_label
from docweft.reports.findings_terminal import summary
from docweft.reports.page import render_page
from docweft.reports.printing import counted

_SEVERITIES = get_args(Severity)
_MOST_SENTENCES = 5000
"""A browser is slow on more, so a longer text shows only the sentences that a finding points to."""
_MOST_PLACES = 12
_BINS = 60
_COLOURS = 5


class Mark(NamedTuple):
    span: Span
    finding: int | None = None
    severity: str = ""
    term: int | None = None
    colour: int = 0


class Piece(NamedTuple):
    text: str
    marks: list[Mark]


@dataclass
class Row:
    sentence: CheckedSentence
    findings: list[tuple[int, Finding]] = field(default_factory=list)
    source_marks: list[Mark] = field(default_factory=list)
    target_marks: list[Mark] = field(default_factory=list)

    def mark(self, place: Finding | Sighting, **look: Any) -> None:
        for excerpt, marks in ((place.source, self.source_marks), (place.target, self.target_marks)):
            if excerpt.span:
                marks.append(Mark(excerpt.span, **look))


class TermRow(NamedTuple):
    name: str
    document: str
    severity: str
    renderings: dict[str, list[Sighting]]


def findings_page(result: Checked) -> str:
    rows = [Row(sentence) for sentence in result.sentences]
    for number, finding in enumerate(result.findings):
        row = rows[finding.sentence]
        row.findings.append((number, finding))
        row.mark(finding, finding=number, severity=finding.severity)
    terms = _terms(result)
    for number, term in enumerate(terms):
        for colour, sightings in enumerate(term.renderings.values()):
            for sighting in sightings:
                rows[sighting.sentence].mark(sighting, term=number, colour=colour % _COLOURS)
    is_whole = len(rows) <= _MOST_SENTENCES
    files = list(dict.fromkeys(sentence.file for sentence in result.sentences))
    return render_page(
        "findings.html",
        title=files[0] if len(files) == 1 else counted(len(files), "file"),
        result=result,
        summary=summary(result),
        remarks=result.unchecked,
        rows=rows if is_whole else [row for row in rows if row.findings or row.source_marks],
        is_whole=is_whole,
        documents={name: number for number, name in enumerate(dict.fromkeys(map(_home, result.sentences)))},
        severities={severity: result.count(severity) for severity in _SEVERITIES},
        kinds=dict(sorted(Counter(finding.kind for finding in result.findings).items())),
        terms=terms,
        bins=min(_BINS, len(rows)),
        colours=_COLOURS,
        most_places=_MOST_PLACES,
        home=_home,
        pieces=_pieces,
        rewording=_rewording,
    )


def _home(place: CheckedSentence | Sighting) -> str:
    return place.document or place.file


def _terms(result: Checked) -> list[TermRow]:
    """The gravest first. A long document's parts each list a term, and are joined here."""
    gravest: dict[tuple[int, Span | None], int] = {}
    for finding in result.findings:
        if finding.kind == "term":
            place, rank = (finding.sentence, finding.source.span), _SEVERITIES.index(finding.severity)
            gravest[place] = min(rank, gravest.get(place, rank))
    joined: dict[tuple[str, str], dict[Sighting, None]] = defaultdict(dict)
    for sightings in result.terms:
        name = min((each.source.words for each in sightings), key=lambda words: (len(words), words.istitle()))
        joined[_home(sightings[0]), name].update(dict.fromkeys(sightings))
    terms = []
    for (document, name), places in joined.items():
        ranks = [gravest[key] for each in places if (key := (each.sentence, each.source.span)) in gravest]
        if ranks:
            terms.append(TermRow(name, document, _SEVERITIES[min(ranks)], by_label(places)))
    return sorted(terms, key=lambda term: _SEVERITIES.index(term.severity))


def _pieces(text: str, marks: list[Mark]) -> Iterator[Piece]:
    cuts = sorted({0, len(text), *(offset for mark in marks for offset in mark.span)})
    for span in map(Span._make, pairwise(cuts)):
        yield Piece(span.of(text), [mark for mark in marks if mark.span.contains(span)])


def _rewording(old: str, new: str) -> Iterator[tuple[str, str, str]]:
    """Kept, removed and added text, in turns."""
    position = 0
    for edit in edits_between(old, new):
        yield old[position : edit.span.start], edit.span.of(old), edit.replacement
        position = edit.span.end
    yield old[position:], "", ""
