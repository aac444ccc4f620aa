"""The implicitation study as text, JSON and HTML."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple

from docweft.analysis.implicitation import OUTCOMES, RELATIONS, Case, Implicitation, Tally
from docweft.document import Span
from docweft.reports import study as views
from docweft.reports.charts import Chart, Point
from docweft.reports.printing import json_line
from docweft.reports.study import Section, Table

_ALL = "All"
_CONTEXT = 60
"""Characters on either side of a connective, in the text view."""


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def percentage(self) -> float:
        return 100 * self.part / self.whole if self.whole else 0.0

    def __str__(self) -> str:
        return f"{self.part} of {self.whole} ({self.percentage:.1f}%)" if self.whole else "-"


def _shares(study: Implicitation) -> dict[str, dict[str, list[Share]]]:
    """By title: for each relation, and for all of them, each translation's share."""

    def left(tally: Tally, relation: str | None, *outcomes: str) -> Share:
        return Share(sum(tally.count(one, relation) for one in outcomes), tally.count(None, relation))

    def added(tally: Tally, relation: str | None) -> Share:
        return Share(*(one[relation] if relation else one.total() for one in (tally.added, tally.own)))

    rows, tallies = [*RELATIONS, None], study.translations
    return {
        "Left implicit": {row or _ALL: [left(one, row, "zero") for one in tallies] for row in rows},
        "Implicit, or aligned to words in no dictionary": {
            row or _ALL: [left(one, row, "zero", "other words") for one in tallies] for row in rows
        },
        "Added, of the translation's connectives": {
            row or _ALL: [added(one, row) for one in tallies] for row in rows
        },
    }


def _sections(study: Implicitation) -> Iterator[Section]:
    names = [tally.name for tally in study.translations]
    for title, shares in _shares(study).items():
        series = {
            name: [
                Point(at, row[column].percentage, f"{name}, {relation}: {row[column]}")
                for at, (relation, row) in enumerate(shares.items())
            ]
            for column, name in enumerate(names)
        }
        yield Chart(title, "bars", "", "%", series, list(shares))
        rows = [[relation, *map(str, row)] for relation, row in shares.items()]
        yield Table(title, ["", *names], rows, is_detail=True)


def as_text(study: Implicitation, cases: bool = False) -> str:
    lines = [views.as_text(_sections(study), details=True)]
    for tally in study.translations if cases else ():
        for case in tally.cases:
            lines.append(f"{tally.name}:{case.segment}: {case.outcome}: {case.connective} ({case.relation})")
            for before, marked, after in _marked(case):
                lines.append(
                    f"    {before[-_CONTEXT:]}[{marked}]{after[:_CONTEXT]}" if marked else f"    {before}"
                )
    return "\n".join(lines).rstrip("\n") + "\n"


def as_json(study: Implicitation) -> str:
    translations = [
        {
            "name": tally.name,
            "connectives": tally.count(),
            "implicit": tally.count("zero"),
            "added": tally.added.total(),
            "relations": {
                relation: {outcome: tally.outcomes[relation][outcome] for outcome in OUTCOMES}
                | {"in translation": tally.own[relation], "added": tally.added[relation]}
                for relation in RELATIONS
            },
            "cases": list(map(asdict, tally.cases)),
        }
        for tally in study.translations
    ]
    head = {"from": study.languages.source, "to": study.languages.target, "segments": study.segments}
    return json_line(head | {"translations": translations})


def as_html(study: Implicitation) -> str:
    summary = (
        f"{' to '.join(study.languages)}; {study.segments} segments with {study.translations[0].count()} "
        "connectives, each under its majority relation. The method is Meyer and Webber's (2013)."
    )
    return views.as_html(
        "Implicitation of connectives",
        summary,
        _sections(study),
        "implicitation.html",
        languages=study.languages,
        names=[tally.name for tally in study.translations],
        relations=RELATIONS,
        cases=[(tally.name, case, _marked(case)) for tally in study.translations for case in tally.cases],
    )


def _marked(case: Case) -> list[tuple[str, str, str]]:
    """For the source and the target: the text before the connective, the connective, and the rest."""
    sides: list[tuple[str, Span | None]] = [(case.source, case.source_span), (case.target, case.target_span)]
    return [
        (text[: span.start], span.of(text), text[span.end :]) if span else (text, "", "")
        for text, span in sides
    ]
