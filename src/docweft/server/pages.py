"""The three pages: each is its own template and script, inside one frame."""

from functools import cache
from typing import NamedTuple

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader

from docweft.formats.registry import FORMATS
from docweft.language.names import language_name

router = APIRouter(include_in_schema=False)
_templates = Environment(loader=PackageLoader("docweft.server"), autoescape=True)


class _Page(NamedTuple):
    path: str
    name: str
    title: str


_PAGES = (
    _Page("/", "review", "Review"),
    _Page("/units", "units", "Meaning units"),
    _Page("/judge", "judge", "Judge"),
)


def _show(request: Request) -> HTMLResponse:
    page = next(one for one in _PAGES if one.name == request.scope["route"].name)
    served = {locale for pair in request.app.state.service.engines.listed for locale in pair.locales}
    languages = sorted(
        ({one: language_name(one) for one in served} | _languages()).items(), key=lambda one: one[1]
    )
    template = _templates.get_template("page.html")
    return HTMLResponse(template.render(page=page, pages=_PAGES, languages=languages, formats=FORMATS))


@cache
def _languages() -> dict[str, str]:
    """CLDR's: each language with a two-letter code, and the regions and scripts that it has a name for."""
    from babel import Locale

    names = Locale("en").languages
    return {code.replace("_", "-"): name for code, name in names.items() if len(code.partition("_")[0]) == 2}


for _page in _PAGES:
    router.get(_page.path, name=_page.name)(_show)
