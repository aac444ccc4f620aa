"""A comparison of systems as text, JSON, CSV or LaTeX."""

import json
from collections.abc import Callable
from dataclasses import asdict
from math import nan

from docweft.formats.spreadsheet import write_delimited
from docweft.metrics.comparison import Comparison, MetricInfo, SystemScores
from docweft.reports.printing import aligned, plain
from docweft.reports.score_cells import LEVEL, Cell, document_rows, legend, system_rows, title

_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[*"}  # After a row's end, they would be its options.
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " "}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def as_text(comparison: Comparison, per_document: bool = False) -> str:
    titles = [title(metric) for metric in comparison.metrics]
    rows = [["system", *titles]]
    for name, cells in system_rows(comparison):
        rows.append([name, *(f"{c.value} ± {c.deviation}" if c.deviation else c.value for c in cells)])
        if any(cell.interval for cell in cells):
            rows.append(["", *(cell.interval for cell in cells)])
        if any(cell.p_value for cell in cells):
            rows.append(["", *(c.p_value and f"{'* ' * c.significant}p = {c.p_value}" for c in cells)])
    blocks = [aligned(rows), legend(comparison)]
    if per_document:
        rows = [[id, name, *(cell.value for cell in cells)] for id, name, cells in document_rows(comparison)]
        blocks.append(aligned([["document", "system", *titles], *rows], (0, 1)))
    blocks.append(aligned([[title(metric), metric.signature] for metric in comparison.metrics], (0, 1)))
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def as_json(comparison: Comparison, per_document: bool = False) -> str:
    systems = []
    for system in comparison.systems:
        entry = {key: value for key, value in vars(system).items() if value and key != "documents"}
        if per_document:
            entry["documents"] = [
                {"id": id, "scores": {name: scores[index] for name, scores in system.documents.items()}}
                for index, id in enumerate(comparison.document_ids)
            ]
        systems.append(entry)
    result = {
        "systems": systems,
        "signatures": {metric.name: metric.signature for metric in comparison.metrics},
    }
    if test := comparison.significance:
        result["significance"] = asdict(test) | {"unit": comparison.unit, "baseline": systems[0]["name"]}
    return json.dumps(plain(result), indent=2) + "\n"


def as_csv(comparison: Comparison, per_document: bool = False) -> str:
    """One row a score, unrounded. The document is empty for the whole set."""
    rows: list[list[object]] = [
        ["system", "document", "metric", "score", "deviation", "low", "high", "p_value", "signature"]
    ]
    for system in comparison.systems:
        for metric in comparison.metrics:
            rows.append([system.name, "", metric.name, *_figures(system, metric.name), metric.signature])
            if per_document:
                for id, score in zip(comparison.document_ids, system.documents[metric.name], strict=True):
                    rows.append([system.name, id, metric.name, score, *[nan] * 4, metric.signature])
    return write_delimited(plain(rows))


def _figures(system: SystemScores, name: str) -> list[float]:
    interval = system.intervals.get(name, (nan, nan))
    return [system.scores[name], system.deviations.get(name, nan), *interval, system.p_values.get(name, nan)]


def as_latex(comparison: Comparison, per_document: bool = False) -> str:
    """`tabular`s for the booktabs package, with the best scores in bold."""
    rows = [([name], cells) for name, cells in system_rows(comparison)]
    lines = _tabular(["System"], comparison.metrics, rows)
    if per_document:
        rows = [([id, name], cells) for id, name, cells in document_rows(comparison)]
        lines += ["", *_tabular(["Document", "System"], comparison.metrics, rows)]
    if any(system.p_values for system in comparison.systems):
        lines.append(f"% * differs from the first system at p < {LEVEL}")
    lines += [f"% {title(metric)}: {metric.signature}" for metric in comparison.metrics]
    return "\n".join(lines) + "\n"


def _tabular(
    labels: list[str], metrics: list[MetricInfo], rows: list[tuple[list[str], list[Cell]]]
) -> list[str]:
    def line(names: list[str], cells: list[Cell]) -> str:
        return " & ".join([*(name.translate(_LATEX_ESCAPES) for name in names), *map(_latex, cells)]) + r" \\"

    return [
        rf"\begin{{tabular}}{{{'l' * len(labels)}{'r' * len(metrics)}}}",
        r"\toprule",
        line([*labels, *map(title, metrics)], []),
        r"\midrule",
        *(line(names, cells) for names, cells in rows),
        r"\bottomrule",
        r"\end{tabular}",
    ]


def _latex(cell: Cell) -> str:
    text = rf"\textbf{{{cell.value}}}" if cell.best else cell.value
    if cell.deviation:
        text += rf" $\pm$ {cell.deviation}"
    return text + r"\rlap{$^{*}$}" * cell.significant


VIEWS: dict[str, Callable[[Comparison, bool], str]] = {
    "text": as_text,
    "json": as_json,
    "csv": as_csv,
    "latex": as_latex,
}
