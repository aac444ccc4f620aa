"""The segmentation study as tables, charts and JSON."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from docweft.analysis.segmentation.study import BASELINES, Segmentation
from docweft.reports import study as views
from docweft.reports.charts import Chart, Point
from docweft.reports.printing import json_line, p_value, plain, rounded
from docweft.reports.study import Section, Table

_BINS = 20


def _phrase_types(study: Segmentation) -> dict[str, int]:
    return dict(Counter(unit.phrase_type for unit in study.agreed if unit.phrase_type).most_common())


def _within(study: Segmentation) -> Table:
    header = ["", "annotators", "units", f"{study.mass_unit} a unit", "Shapiro-Wilk p", "S", "random S"]
    rows = [
        [
            *(one.name, str(len(one.annotators)), f"{one.mean_units:.1f}", f"{one.unit_length:.1f}"),
            *(p_value(one.normality.p_value), rounded(one.similarity, 3), rounded(one.baseline, 3)),
        ]
        for one in study.groups
    ]
    note = (
        f"S: the mean over pairs. Random S: the same for {BASELINES} random segmentations as fine as theirs."
    )
    if study.outliers:
        fate = (
            "counted; see --drop-outliers" if study.outliers[0] in study.groups[0].annotators else "dropped"
        )
        note += f"\nOutliers ({fate}): {', '.join(study.outliers)}"
    return Table("Segmentation similarity", header, rows, note)


def _histograms(study: Segmentation) -> Iterator[Chart]:
    counts = [study.units[name] for name in study.groups[0].annotators]
    width = (max(counts) - min(counts)) // _BINS + 1
    bins = Counter(count - count % width for count in counts)
    points = [
        Point(start, number, f"{number} with {start} to {start + width - 1}")
        for start, number in bins.items()
    ]
    yield Chart("Units found by each annotator", "bars", "units", "annotators", {"": points}, bar_width=width)
    points = [Point(at, count, f"{count} after {at}") for at, count in enumerate(study.votes) if count]
    yield Chart("Boundaries by position", "bars", f"{study.mass_unit} before it", "annotators", {"": points})


def sections(study: Segmentation) -> Iterator[Section]:
    yield _within(study)
    rows = [
        [
            "-".join(one.groups),
            p_value(one.difference.p_value),
            f"{one.similarity:.3f}",
            f"{one.baseline:.3f}",
        ]
        for one in study.across
    ]
    yield Table("Across groups", ["", "Kolmogorov-Smirnov p", "S", "random S"], rows)
    yield from _histograms(study)
    rows = [[kind, str(count)] for kind, count in _phrase_types(study).items()]
    yield Table(f"Units that {study.agreement:.0%} of annotators or more agree on", ["phrase", "units"], rows)
    rows = [[str(unit.paragraph), unit.phrase_type or "", unit.text] for unit in study.agreed]
    yield Table("The agreed units", ["paragraph", "phrase", "unit"], rows, "", (1, 2), is_detail=True)
    groups = {name: group.name for group in study.groups for name in group.annotators}
    rows = [[name, groups.get(name, "dropped"), str(count)] for name, count in study.units.items()]
    yield Table("Annotators", ["", "group", "units"], rows, "", (0, 1), is_detail=True)


def as_html(study: Segmentation) -> str:
    summary = (
        f"{len(study.votes):,} {study.mass_unit} ({study.language}), after Williams, Banchs and Li (2013)."
    )
    return views.as_html("Meaning units", summary, sections(study))


def as_json(study: Segmentation) -> str:
    head = {"similarity": study.similarity, "baseline": study.groups[0].baseline}
    return json_line(plain(head | asdict(study) | {"phrase_types": _phrase_types(study)}))
