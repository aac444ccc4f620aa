"""The tightness study as tables, charts and JSON."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import isnan, nan
from statistics import stdev

import numpy as np

from docweft.analysis.statistics import Outcome
from docweft.analysis.tightness import Tightness, Version, mean_of
from docweft.discourse.tightness_profiles import BIN_EDGES
from docweft.reports import study as views
from docweft.reports.charts import Chart, Point
from docweft.reports.printing import json_line, p_value, plain, rounded
from docweft.reports.study import Section, Table

_LOST_SHOWN = 8


def _spread(version: Version) -> dict[str, float]:
    values = [value for value in version.values if not isnan(value)]
    return {
        "tightness": version.tightness,
        "deviation": stdev(values) if values[1:] else nan,
        "lowest": min(values, default=nan),
        "highest": max(values, default=nan),
    }


def _percent(share: float) -> str:
    return "n/a" if isnan(share) else f"{share:.1%}"


def _tested(test: Outcome | None) -> list[str]:
    return [rounded(test.statistic, 2), p_value(test.p_value)] if test else ["", ""]


def _summary(study: Tightness) -> Table:
    header = ["", "tightness", "deviation", "lowest", "highest", "coverage", "t", "p"]
    rows = [
        [
            one.name,
            *(rounded(value, 3) for value in _spread(one).values()),
            _percent(one.coverage),
            *_tested(one.test),
        ]
        for one in study.versions
    ]
    if study.all_systems:
        mean = mean_of([one.tightness for one in study.versions if not one.is_reference])
        rows.append(["mean of the systems", rounded(mean, 3), *[""] * 4, *_tested(study.all_systems)])
    note = "Tightness is the mean PMI in bits. Coverage is the share of word pairs that the corpus has."
    if len(study.documents) > 1 and any(one.test for one in study.versions):
        against = ", ".join(one.name for one in study.versions if one.is_reference)
        note += f"\nt and p: paired and two-sided, against {against}; t is negative for a looser text."
        return Table(f"Lexical tightness of {len(study.documents)} documents", header, rows, note)
    return Table("Lexical tightness", header[:-2], [row[:-2] for row in rows], note)


def _profiles(study: Tightness) -> Chart:
    counts = {one.name: np.sum([each.histogram for each in one.profiles], axis=0) for one in study.versions}
    middles = ((BIN_EDGES[:-1] + BIN_EDGES[1:]) / 2).tolist()
    series = {
        name: list(map(Point, middles, (100 * own / own.sum()).tolist()))
        for name, own in counts.items()
        if own.any()
    }
    return Chart("Word association profiles", "lines", "PMI, in bits", "% of word pairs", series)


def _scatter(title: str, versions: Sequence[Version], documents: Sequence[str]) -> Chart:
    series = {
        one.name: [
            Point(value, score, f"{one.name}, {document}")
            for value, score, document in zip(one.values, one.human_scores, documents, strict=False)
        ]
        for one in versions
    }
    return Chart(title, "dots", "tightness", "human score", series)


def _lost(study: Tightness) -> Table:
    rows = [
        [one.name, document, pair.lost, pair.partner, f"{pair.pmi:.2f}"]
        for one in study.versions
        for pair, document in nlargest(
            _LOST_SHOWN,
            ((pair, name) for pairs, name in zip(one.lost, study.documents, strict=False) for pair in pairs),
        )
    ]
    header = ["", "document", "lost word", "its partner", "PMI"]
    return Table(
        f"The strongest pairs of {study.versions[0].name} that were lost", header, rows, "", range(4)
    )


def sections(study: Tightness) -> Iterator[Section]:
    yield _summary(study)
    yield _profiles(study)
    rows = [
        [level, str(one.size), rounded(one.statistic, 3), p_value(one.p_value)]
        for level, one in study.correlations.items()
    ]
    yield Table("Correlation with the human scores", ["by", "n", "r", "p"], rows)
    yield _scatter("Each system's documents", study.versions, study.documents)
    yield _lost(study)
    rows = [
        [name, *(f"{rounded(one.tightness, 3)} ({_percent(one.coverage)})" for one in own)]
        for name, *own in zip(study.documents, *(version.profiles for version in study.versions), strict=True)
    ]
    yield Table(
        "Each document, with coverage", ["", *(one.name for one in study.versions)], rows, is_detail=True
    )


def as_html(study: Tightness) -> str:
    summary = (
        f"After Beigman Klebanov and Flor (2013), with word associations from {study.corpus_paragraphs:,} "
        f"paragraphs ({study.language})."
    )
    return views.as_html("Lexical tightness", summary, sections(study))


def as_json(study: Tightness) -> str:
    versions = [
        {
            "name": one.name,
            "is_reference": one.is_reference,
            **_spread(one),
            "coverage": one.coverage,
            "t_test": one.test,
            "documents": [
                {
                    "id": id,
                    "tightness": profile.tightness,
                    "coverage": profile.coverage,
                    "pairs": profile.pairs,
                    "profile": profile.histogram.tolist(),
                    "lost": one.lost[at] if one.lost else [],
                    "human_score": one.human_scores[at] if one.human_scores else None,
                }
                for at, (id, profile) in enumerate(zip(study.documents, one.profiles, strict=True))
            ],
        }
        for one in study.versions
    ]
    head = {"language": study.language, "corpus_paragraphs": study.corpus_paragraphs}
    tests = {"all_systems": study.all_systems, "correlations": study.correlations}
    return json_line(plain(head | {"profile_edges": BIN_EDGES.tolist(), "texts": versions} | tests))
