"""Markdown. Front matter, code, formulas and link targets stay as they are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import cast
from urllib.parse import unquote

from markdown_it.token import Token

from docweft.document import Edit, Segment, Span, Text
from docweft.errors import InputError
from docweft.formats import limits
from docweft.formats.content import Content
from docweft.formats.html_text import HtmlText
from docweft.formats.html_tree import parse_html
from docweft.formats.markdown_escaping import escape_block_start, escape_words, markdown_parts
from docweft.formats.markdown_inline import InlineText, markdown_parser
from docweft.formats.passage import Passage
from docweft.formats.protocol import Request
from docweft.formats.splicing import Change, Part, SplicedFile
from docweft.formats.tags import locale_of
from docweft.formats.tree import escape_markup

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\r?\n(?=\s*(?:#|[\w\"'\[][^\n]*[:=\]]))(?s:.*?)\n(?:\1|\.\.\.)[ \t]*(?:\r?\n|\Z)"
)
_LANGUAGE = re.compile(r"""^lang(?:uage)?\s*[:=]\s*["']?([\w-]+)""", re.MULTILINE)
_TASK_OR_ALERT = re.compile(r"\[[ xX]\]\s+|\[![A-Za-z]+\][+-]?\s*")
_HEADING_ID = re.compile(r"\s\{[#.:][^{}]*\}$")
_DIRECTIVE = re.compile(r":{3,}|\[\[?_?TOC_?\]\]?$|\{:[^{}]*\}$")
_DEFINITION = re.compile(r":[ \t]+(?=\S)")
_ANCHOR = re.compile(r"\]\(#([^\s)]+)")


class MarkdownFile(SplicedFile):
    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        front = _FRONT_MATTER.match(content.text.replace(content.newline[-1], "\n"))
        start = front.end() if front else 0
        self._declared = _LANGUAGE.search(content.text, 0, start)
        self.language = self._declared and locale_of(self._declared[1])
        self._lines = [
            Span(*line.span(1))
            for line in re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)").finditer(content.text, start)
        ]
        environment: dict = {}
        try:
            tokens = markdown_parser().parse(content.text[start:], environment)
        except RecursionError as error:
            raise InputError(f"{content.name}: lists or quotations are nested too deeply") from error
        self._references = environment.get("references", {})
        self._implicit_labels: dict[Span, Span] = {}
        self._link_ends: list[Span] = []
        self._headings: list[Segment] = []
        self._cell_end = 0
        for index, token in enumerate(tokens):
            if token.level >= limits.NESTING - 1 and token.map:
                message = f"lists or quotations are nested deeper than the limit of {limits.NESTING}"
                raise content.error(self._lines[token.map[0]].start, message)
            if token.type == "inline" and token.content and token.map:
                self._add_inline(token, tokens[index - 1].type)
            elif token.type == "html_block" and token.map:
                self._add_html(token)

    def _held_in(self, token: Token) -> list[Span]:
        """Where each line of a block's text is, without the marks of the lists and quotations around it."""
        spans = []
        for number, held in enumerate(token.content.removesuffix("\n").split("\n"), start=_first_line(token)):
            held = held.lstrip(" \t")
            start = self.content.text.rfind(held, *self._lines[number])
            spans.append(
                Span(start, start + len(held)) if start >= 0 else Span(*[self._lines[number].end] * 2)
            )
        return spans

    def _add_inline(self, token: Token, parent: str) -> None:
        text, line = self.content.text, self._lines[_first_line(token)]
        if parent in ("th_open", "td_open"):
            written = token.content.replace("|", "\\|")
            start = text.find(written, max(line.start, self._cell_end), line.end)
            if start >= 0:
                self._cell_end = start + len(written)
                self._add_text([Span(start, self._cell_end)], "cell")
        elif parent == "admonition_title_open":
            if title := re.compile(r'"(.+)"').search(text, *line):
                self._add_text([Span(*title.span(1))], "inline")
        elif parent == "heading_open":
            *lines, last = self._held_in(token)
            explicit_id = _HEADING_ID.search(text, *last)
            added = self._add_text(
                [*lines, Span(last.start, explicit_id.start()) if explicit_id else last], "block heading"
            )
            self._headings += [] if explicit_id else added
        else:
            self._add_paragraph(self._held_in(token))

    def _add_paragraph(self, lines: list[Span]) -> None:
        if marker := _TASK_OR_ALERT.match(self.content.text, *lines[0]):
            lines[0] = Span(marker.end(), lines[0].end)
        run: list[Span] = []
        for line in [*lines, Span(0, 0)]:
            if definition := _DEFINITION.match(self.content.text, *line):
                if run:
                    self._add_text(run, "block")
                run = [Span(definition.end(), line.end)]
            elif line.start < line.end and not _DIRECTIVE.match(self.content.text, *line):
                run.append(line)
            elif run:
                self._add_text(run, "block")
                run = []

    def _add_text(self, lines: list[Span], setting: str) -> list[Segment]:
        inline = InlineText(self.content, lines, self._references, f"markdown {setting}")
        builder, inside = inline.read()
        self._implicit_labels |= inline.implicit_labels
        self._link_ends += inline.link_ends
        added = builder.worded()
        self.segments += [*added, *inside]
        return added

    def _add_html(self, token: Token) -> None:
        lines = self._held_in(token)
        # Inside a quotation the lines are not one stretch of the file, so each is read alone.
        is_quoted = ">" in self.content.text[self._lines[_first_line(token)].start : lines[0].start]
        if is_quoted and re.match(r"(?i)\s*<(?:pre|script|style|textarea|!--)", token.content):
            return
        for span in lines if is_quoted else [Span(lines[0].start, lines[-1].end)]:
            try:
                self.segments += HtmlText(self.content).segments(parse_html(self.content, span))
            except InputError:
                continue  # Markdown allows a block to end inside a tag; such a block stays as it is.

    def escape(self, words: str, setting: str) -> str:
        return escape_words(words, setting) if _is_markdown(setting) else escape_markup(words, setting)

    def parts(self, passage: Passage, text: Text) -> list[Part]:
        if not _is_markdown(passage.setting):
            return super().parts(passage, text)
        return markdown_parts(passage.render(text), self.content, self._references, passage.setting)

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        for change in super().translating(translations, language):
            yield Change(change.span, [self._labelled(part) for part in change.parts])
        for segment in translations:
            yield from self._labelling_image(cast(Passage, segment.locator))
        yield from self._following_headings(translations)
        if self._declared:
            yield Change(Span(*self._declared.span(1)), [language])

    def editing(self, segment: Segment, edits: Sequence[Edit]) -> Iterator[Change]:
        passage = self.editable(segment)
        changes = list(super().editing(segment, edits))
        for span, [words] in changes:
            starts_block = span.start == passage.extent.start and "block" in passage.setting
            yield Change(span, [escape_block_start(str(words)) if starts_block else words])
        for piece in passage.pieces:
            label = self._implicit_labels.get(piece.raw)
            if label and any(label.contains(change.span) for change in changes):
                yield Change(piece.raw, [self._labelled(piece.raw)])
        yield from self._labelling_image(passage)

    def _labelled(self, part: Part) -> Part:
        """`[text]` finds its address by its text, so with other words it becomes `[words][text]`."""
        label = self._implicit_labels.get(part) if isinstance(part, Span) else None
        if not label:
            return part
        return "][" + re.sub(r"\s*\n[ \t>]*", " ", label.of(self.content.text)) + "]"

    def _labelling_image(self, passage: Passage) -> Iterator[Change]:
        end = passage.extent.end + len(passage.margins[1])
        for closing in (Span(end, end + 1), Span(end, end + 3)):
            if "label" in passage.setting and closing in self._implicit_labels:
                yield Change(closing, [self._labelled(closing)])

    def _following_headings(self, translations: Mapping[Segment, Text]) -> Iterator[Change]:
        """Keep links to the file's own headings working."""
        old = _slugs([heading.text.plain for heading in self._headings])
        new = _slugs([translations.get(heading, heading.text).plain for heading in self._headings])
        moved = {before: after for before, after in zip(old, new, strict=True) if before != after}
        for closing in self._link_ends:
            anchor = _ANCHOR.match(self.content.text, *closing)
            if anchor and (slug := moved.get(unquote(anchor[1]).lower())):
                yield Change(Span(*anchor.span(1)), [slug])


def _first_line(token: Token) -> int:
    return token.map[0] if token.map else 0


def _is_markdown(setting: str) -> bool:
    return setting.startswith(("markdown", "title"))


def _slugs(headings: list[str]) -> Iterator[str]:
    """The anchors that GitHub gives to headings."""
    seen: dict[str, int] = {}
    for heading in headings:
        slug = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        yield f"{slug}-{seen[slug]}" if slug in seen else slug
        seen[slug] = seen.get(slug, 0) + 1
