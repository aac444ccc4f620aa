"""The settings at the top of a page, of which a few are shown to the reader."""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import suppress

from docweft.document import Span
from docweft.errors import InputError
from docweft.formats.content import Content
from docweft.formats.resources.json import json_members
from docweft.formats.resources.values import Style, Value

logger = logging.getLogger(__name__)

_SHOWN = ("title", "description", "subtitle", "summary", "sidebar_label", "linktitle")
_FENCED = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\r?\n(?=\s*(?:#|[\w\"'\[][^\n]*[:=\]]))((?s:.*?))\n(?:\1|\.\.\.)[ \t]*(?:\r?\n|\Z)"
)
_TOML = re.compile(
    r"(?P<table>(?<![^\r\n])[ \t]*\[[\w\[][^\r\n,]*\][ \t]*(?![^\r\n]))|#[^\r\n]*"
    r"|(?:(?P<key>[\w.-]++)[ \t]*=[ \t]*)?"
    r'''(?P<value>"""(?:[^\\]|\\.)*?"""|\'\'\'.*?\'\'\'|"(?:[^"\\\r\n]|\\.)*+"|'[^'\r\n]*')''',
    re.DOTALL,
)


class _Basic(Style):
    special = re.compile(r"\\(?:u[0-9a-fA-F]{4}|\s+|.)|\r\n?|\n")

    def meaning(self, written: str) -> str:
        return "" if written[0] == "\\" and written[1:].isspace() else super().meaning(written)


class _Literal(Style):
    """TOML's single quotes have no escapes, so words with an apostrophe need double ones."""

    special = re.compile(r"\r\n?|\n")

    def __init__(self, width: int) -> None:
        self._width = width

    def escape(self, words: str) -> str:
        return words

    def finished(self, written: str) -> str:
        inner, quotes = written[self._width : -self._width], '"' * self._width
        return quotes + Style().escape(inner) + quotes if "'" * self._width in inner else written


def read_front_matter(content: Content) -> tuple[int, list[Value]]:
    """Where the page's body starts, and the values before it that are text."""
    text = content.text
    if fenced := _FENCED.match(text.replace(content.newline[-1], "\n")):
        span = Span(*fenced.span(2))
        return fenced.end(), list(_in_toml(text, span) if fenced[1] == "+++" else _in_yaml(content, span))
    if re.match(r'\{\s*"', text):
        with suppress(ValueError, RecursionError):
            end = json.JSONDecoder().raw_decode(text)[1]
            members = json_members(content, Span(0, end)).members
            return end, [each.value for each in members if each.value and each.name.lower() in _SHOWN]
    return 0, []


def _in_yaml(content: Content, span: Span) -> Iterator[Value]:
    from docweft.formats.resources.yaml import yaml_members

    try:
        members = yaml_members(content, span).members
    except InputError as error:  # the sites themselves only warn
        logger.warning("%s; its front matter stays as it is", error)
        return
    yield from (each.value for each in members if each.value and each.name.lower() in _SHOWN)


def _in_toml(text: str, span: Span) -> Iterator[Value]:
    for found in _TOML.finditer(text, *span):
        if found["table"]:
            return
        if (found["key"] or "").lower() in _SHOWN:
            width = 3 if found["value"].startswith(('"""', "'''")) else 1
            style = _Literal(width) if found["value"][0] == "'" else _Basic()
            yield Value.quoted(Span(*found.span("value")), style, width)
