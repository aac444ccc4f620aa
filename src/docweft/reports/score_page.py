"""A comparison of systems as one HTML page. The plots are laid out here, in percent of their width."""

from functools import partial
from math import isnan
from typing import NamedTuple

from docweft.metrics.comparison import Comparison, MetricInfo, SystemScores
from docweft.reports.charts import Axis
from docweft.reports.page import render_page
from docweft.reports.printing import rounded
from docweft.reports.score_cells import (
    LEVEL,
    decimals,
    document_rows,
    legend,
    short_names,
    system_rows,
    title,
)

_percent_axis = partial(Axis, start=0, end=100, steps=4)


class Dot(NamedTuple):
    at: float
    label: str
    kind: str


class PlotRow(NamedTuple):
    name: str
    note: str
    dots: list[Dot]
    whisker: tuple[float, float] | None = None


class Plot(NamedTuple):
    metric: MetricInfo
    axis: Axis
    rows: list[PlotRow]
    zero: float | None = None


def as_html(comparison: Comparison) -> str:
    divided = len(comparison.document_ids) > 1
    paired = comparison.metrics if divided and len(comparison.systems) > 1 else []
    return render_page(
        "scores.html",
        comparison=comparison,
        title=title,
        system_rows=system_rows(comparison),
        document_rows=document_rows(comparison) if divided else [],
        legend=legend(comparison),
        leads=[(one, _lead(comparison, one)) for one in comparison.metrics if one.name in comparison.leads],
        score_plots=[_score_plot(comparison, metric) for metric in comparison.metrics],
        difference_plots=[_difference_plot(comparison, metric) for metric in paired],
    )


def _lead(comparison: Comparison, metric: MetricInfo) -> str:
    *top, p_value = comparison.leads[metric.name]
    best, second = (short_names(comparison)[at] for at in top)
    first, other = (comparison.systems[at].scores[metric.name] for at in top)
    if not float(gap := rounded(abs(first - other), decimals(comparison, metric))):
        return f"{best} and {second} are level."
    if p_value is None or isnan(p_value):
        advice = "" if comparison.significance else "; --significance tests whether that is more than chance"
        return f"{best} leads {second} by {gap}{advice}."
    verb, doubt = ("beats", "") if p_value < LEVEL else ("leads", ", which may be chance")
    return f"{best} {verb} {second} by {gap}{doubt} (p = {rounded(max(p_value, 1e-4), 4)})."


def _score_plot(comparison: Comparison, metric: MetricInfo) -> Plot:
    """Each system's score, with its runs and its interval."""
    name, places = metric.name, decimals(comparison, metric)
    axis = _percent_axis(
        [
            value
            for system in comparison.systems
            for value in (system.scores[name], *system.runs.get(name, ()), *system.intervals.get(name, ()))
        ]
    )
    rows = []
    for label, system in zip(short_names(comparison), comparison.systems, strict=True):
        score, interval = system.scores[name], system.intervals.get(name)
        if isnan(score):
            rows.append(PlotRow(label, rounded(score, places), []))
            continue
        runs = enumerate(system.runs.get(name, ()), 1)
        dots = [Dot(axis.place(run), f"run {number}: {rounded(run, places)}", "run") for number, run in runs]
        dots.append(Dot(axis.place(score), rounded(score, places), "score"))
        whisker = (axis.place(interval[0]), axis.place(interval[1])) if interval else None
        rows.append(PlotRow(label, rounded(score, places), dots, whisker))
    return Plot(metric, axis, rows)


def _difference_plot(comparison: Comparison, metric: MetricInfo) -> Plot:
    """A dot for each document: how far each system is from the first on it."""
    baseline, *others = comparison.systems
    gaps = [_gaps(comparison, baseline, system, metric.name) for system in others]
    axis = _percent_axis([0, *(gap for system in gaps for _, gap in system)])
    places, sign = decimals(comparison, metric), 1 if metric.higher_is_better else -1
    rows = []
    for label, own in zip(short_names(comparison)[1:], gaps, strict=True):
        dots = [
            Dot(axis.place(gap), f"{id}: {gap:+.{places}f}", _verdict(round(sign * gap, places)))
            for id, gap in own
        ]
        kinds = [dot.kind for dot in dots]
        rows.append(PlotRow(label, f"{kinds.count('better')} : {kinds.count('worse')}", dots))
    return Plot(metric, axis, rows, zero=axis.place(0))


def _gaps(
    comparison: Comparison, baseline: SystemScores, system: SystemScores, name: str
) -> list[tuple[str, float]]:
    scores = zip(comparison.document_ids, baseline.documents[name], system.documents[name], strict=True)
    return [(id, own - theirs) for id, theirs, own in scores if not isnan(own - theirs)]


def _verdict(gain: float) -> str:
    return "better" if gain > 0 else "worse" if gain < 0 else "same"
