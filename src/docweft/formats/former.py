"""The readers that cut a file otherwise in 0.1.0. See `first_release`."""

import re
from collections.abc import Hashable

from markdown_it.token import Token

from docweft.document import Span
from docweft.formats.bilingual import bilingual_segment
from docweft.formats.content import Content
from docweft.formats.markdown.file import MarkdownFile
from docweft.formats.po import PoFile
from docweft.formats.po_syntax import Entry, Field
from docweft.formats.protocol import Request

_MARKER = re.compile(r"\[[ xX]\]\s+|\[![A-Za-z]+\][+-]?\s*")
_DIRECTIVE = re.compile(r":{3,}|\[\[?_?TOC_?\]\]?$|\{:[^{}]*\}$")
_DEFINITION = re.compile(r":[ \t]+(?=\S)")


class Markdown(MarkdownFile):
    """Without front matter, and with a site's syntax taken for words."""

    heading_id = re.compile(r"\s\{[#.:][^{}]*\}$")

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        del self.segments[: len(self._values)]

    def _add_inline(self, token: Token, parent: Token) -> None:
        if parent.type != "admonition_title_open" or not token.map:
            super()._add_inline(token, parent)
        elif title := re.compile(r'"(.+)"').search(self.content.text, *self._lines[token.map[0]]):
            self._add_text([Span(*title.span(1))], "inline")

    def _add_paragraph(self, lines: list[Span]) -> None:
        text = self.content.text
        if marker := _MARKER.match(text, *lines[0]):
            lines[0] = Span(marker.end(), lines[0].end)
        runs: list[list[Span]] = [[]]
        for line in lines:
            if definition := _DEFINITION.match(text, *line):
                runs.append([Span(definition.end(), line.end)])
            elif line.start < line.end and not _DIRECTIVE.match(text, *line):
                runs[-1].append(line)
            else:
                runs.append([])
        for run in filter(None, runs):
            self._add_text(run, "block")


class Po(PoFile):
    """With the plural forms that an entry has, and not those that its language needs."""

    def _add(self, entry: Entry, inspector: object) -> None:
        singular, plural = entry.fields["msgid"], entry.fields.get("msgid_plural")
        rule = self._plurals
        one = next(filter(rule.serves_one, range(rule.forms)), None) if rule else 0
        targets: list[Field | None] = list(entry.translations)
        targets += [None] * bool(plural and len(targets) == 1 and one is not None)
        for index, target in enumerate(targets):
            ids: dict[Hashable, int] = {}
            source = self._read(plural if plural and index != one else singular, ids)
            own, at = self._read(target, ids) if target else None, (target or singular).span.start
            self.segments.append(bilingual_segment(source, own, at=at))
