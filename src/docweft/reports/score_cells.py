"""How scores are named, rounded and marked, in every view."""

from math import isnan
from os.path import commonprefix
from typing import NamedTuple

from docweft.metrics.catalogue import METRICS
from docweft.metrics.comparison import Comparison, MetricInfo, SystemScores
from docweft.reports.printing import rounded

LEVEL = 0.05
_TITLES = {
    "chrf": "chrF",
    "meteor": "METEOR-ex",
    "rouge_l": "ROUGE-L",
    **{name: name.upper() for name in ("bleu", "ter", "nist", "ulc", "hhi", "ltcr", "ttr", "ovix")},
}


class Cell(NamedTuple):
    """A score, ready to print. What does not apply is empty."""

    value: str
    best: bool = False
    deviation: str = ""
    interval: str = ""
    p_value: str = ""
    significant: bool = False


def title(metric: MetricInfo) -> str:
    return _TITLES.get(metric.name, metric.name)


def short_names(comparison: Comparison) -> list[str]:
    """The systems' names without the folder that all their paths lie in."""
    names = [system.name for system in comparison.systems]
    paths = [name for name in names if "/" in name or "\\" in name]
    shared = commonprefix(paths) if len(paths) > 1 else ""  # noqa: RUF071 (either system's separators)
    folder = shared[: max(shared.rfind("/"), shared.rfind("\\")) + 1]
    short = [name.removeprefix(folder) or name for name in names]
    return short if len(set(short)) == len(short) else names


def decimals(comparison: Comparison, metric: MetricInfo) -> int:
    """Four for a metric that stays small, else two."""
    scores = [system.scores[metric.name] for system in comparison.systems]
    return 2 if metric.name in METRICS or any(abs(score) > 2 for score in scores) else 4


def system_rows(comparison: Comparison) -> list[tuple[str, list[Cell]]]:
    """Each system's name and its cell for each metric."""
    columns = []
    for metric in comparison.metrics:
        places = decimals(comparison, metric)
        cells = _ranked([system.scores[metric.name] for system in comparison.systems], metric, places)
        pairs = zip(cells, comparison.systems, strict=True)
        columns.append([_detailed(cell, system, metric.name, places) for cell, system in pairs])
    return [(name, cells) for name, *cells in zip(short_names(comparison), *columns, strict=True)]


def document_rows(comparison: Comparison) -> list[tuple[str, str, list[Cell]]]:
    """A document's id, a system's name and its cells, for each document and system."""
    places = [decimals(comparison, metric) for metric in comparison.metrics]
    names, rows = short_names(comparison), []
    for index, document in enumerate(comparison.document_ids):
        columns = [
            _ranked([system.documents[metric.name][index] for system in comparison.systems], metric, digits)
            for metric, digits in zip(comparison.metrics, places, strict=True)
        ]
        rows += [(document, name, cells) for name, *cells in zip(names, *columns, strict=True)]
    return rows


def legend(comparison: Comparison) -> list[str]:
    """Sentences that explain the marks in the table of systems."""
    sentences = []
    if any(system.deviations for system in comparison.systems):
        sentences.append("± is the standard deviation over runs.")
    if (test := comparison.significance) and comparison.systems[0].intervals:
        units = len(comparison.document_ids) if comparison.unit == "document" else comparison.segments
        sentences.append(f"Brackets are 95% intervals, from resampling {units:,} {comparison.unit}s.")
        if len(comparison.systems) > 1:
            method = "paired bootstrap" if test.method == "bootstrap" else "approximate randomisation"
            sentences.append(f"* differs from the first system at p < {LEVEL} ({method}).")
    return sentences


def _ranked(scores: list[float], metric: MetricInfo, places: int) -> list[Cell]:
    """Marks the best as printed, unless all are equal."""
    known = {round(score, places) for score in scores if not isnan(score)}
    best = (max if metric.higher_is_better else min)(known) if len(known) > 1 else None
    return [Cell(rounded(score, places), round(score, places) == best) for score in scores]


def _detailed(cell: Cell, system: SystemScores, name: str, places: int) -> Cell:
    if isnan(system.scores[name]):
        return cell
    if name in system.deviations:
        cell = cell._replace(deviation=rounded(system.deviations[name], places))
    if name in system.intervals:
        low, high = system.intervals[name]
        cell = cell._replace(interval=f"[{rounded(low, places)}, {rounded(high, places)}]")
    if name in system.p_values:
        p_value = system.p_values[name]
        cell = cell._replace(p_value=rounded(max(p_value, 1e-4), 4), significant=p_value < LEVEL)
    return cell
