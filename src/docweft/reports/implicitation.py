"""The implicitation study as text, JSON and HTML."""

import json
from dataclasses import asdict
from math import ceil
from typing import NamedTuple

from docweft.analysis.implicitation import OUTCOMES, RELATIONS, Case, Implicitation, Tally
from docweft.document import Span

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


Table = dict[str, list[Share]]
"""For each relation, and for all of them, each translation's share."""


def _tables(study: Implicitation) -> dict[str, Table]:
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


def as_text(study: Implicitation, cases: bool = False) -> str:
    names, lines = [tally.name for tally in study.translations], []
    for title, table in _tables(study).items():
        rows = [["", *names], *([relation, *map(str, shares)] for relation, shares in table.items())]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += [
            title,
            *("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows),
            "",
        ]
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
    return json.dumps(head | {"translations": translations}, ensure_ascii=False) + "\n"


def as_html(study: Implicitation) -> str:
    from docweft.reports.page import render_page

    tables = _tables(study)
    highest = {
        title: max(5 * ceil(max(share.percentage for row in table.values() for share in row) / 5), 5)
        for title, table in tables.items()
    }
    cases = [(tally.name, case, _marked(case)) for tally in study.translations for case in tally.cases]
    names = [tally.name for tally in study.translations]
    return render_page(
        "implicitation.html",
        study=study,
        names=names,
        tables=tables,
        highest=highest,
        cases=cases,
        relations=RELATIONS,
    )


def _marked(case: Case) -> list[tuple[str, str, str]]:
    """For the source and the target: the text before the connective, the connective, and the rest."""
    sides: list[tuple[str, Span | None]] = [(case.source, case.source_span), (case.target, case.target_span)]
    return [
        (text[: span.start], span.of(text), text[span.end :]) if span else (text, "", "")
        for text, span in sides
    ]
