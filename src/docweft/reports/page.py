"""Renders the templates of self-contained HTML pages. Each extends `page.html`."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from docweft.formats.controls import visible
from docweft.runtime.warnings import warnings_so_far


def render_page(template: str, **values: object) -> str:
    """Every value is escaped, so users' text stays text."""
    return visible(_environment().get_template(template).render(warnings=warnings_so_far(), **values))


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("docweft.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
