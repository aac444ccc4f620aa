"""The tables and charts of a study, as text and as a page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from docweft.reports.charts import Chart
from docweft.reports.printing import aligned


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


def as_text(sections: Iterable[Section], details: bool = False) -> str:
    tables = (
        one for one in sections if isinstance(one, Table) and one.rows and (details or not one.is_detail)
    )
    return "\n".join(
        "\n".join(filter(None, [one.title, *aligned([one.header, *one.rows], one.text_columns), one.note]))
        + "\n"
        for one in tables
    )


def as_html(
    title: str, summary: str, sections: Iterable[Section], template: str = "study.html", **values: object
) -> str:
    """Another `template` extends `study.html`, and gets the `values`."""
    from docweft.reports.page import render_page

    shown = [one for one in sections if (one.rows if isinstance(one, Table) else one.has_values)]
    return render_page(template, title=title, summary=summary, sections=shown, **values)
