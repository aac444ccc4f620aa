"""The three pages: each is its own template and script, inside one frame."""

from typing import NamedTuple

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader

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
    return HTMLResponse(_templates.get_template("page.html").render(page=page, pages=_PAGES))


for _page in _PAGES:
    router.get(_page.path, name=_page.name)(_show)
