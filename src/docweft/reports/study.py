"""The tables and charts of a study, as text and as a page."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any

from docweft.reports.charts import Chart


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    text_columns: Sequence[int] = (0,)
    """The others hold numbers."""
    is_detail: bool = False
    """Folded on the page, and printed only on request."""


Section = Table | Chart


def p_value(value: float) -> str:
    return "n/a" if isnan(value) else "<0.001" if value < 0.001 else f"{value:.3f}"


def as_text(sections: Iterable[Section], details: bool = False) -> str:
    blocks = []
    for table in sections:
        if isinstance(table, Table) and table.rows and (details or not table.is_detail):
            rows = [table.header, *table.rows]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            aligned = [str.ljust if at in table.text_columns else str.rjust for at in range(len(widths))]
            lines = [
                "  ".join(
                    align(cell, width) for align, cell, width in zip(aligned, row, widths, strict=True)
                ).rstrip()
                for row in rows
            ]
            blocks.append("\n".join(filter(None, [table.title, *lines, table.note])) + "\n")
    return "\n".join(blocks)


def as_html(title: str, summary: str, sections: Iterable[Section]) -> str:
    from docweft.reports.page import render_page

    shown = [one for one in sections if (one.rows if isinstance(one, Table) else one.has_values)]
    return render_page("study.html", title=title, summary=summary, sections=shown)


def as_json(data: dict[str, Any]) -> str:
    return json.dumps(_plain(data), ensure_ascii=False) + "\n"


def _plain(value: Any) -> Any:
    """Named tuples become objects, and NaN null."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return None if isinstance(value, float) and isnan(value) else value
