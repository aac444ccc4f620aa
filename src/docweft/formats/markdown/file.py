"""Reads a page's text, and writes it back. Code, formulas, templates and addresses stay as they are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Self, cast

from markdown_it.token import Token

from docweft.document import Code, Edit, Segment, Span, Text
from docweft.errors import InputError
from docweft.formats import limits
from docweft.formats.content import Content
from docweft.formats.html_text import HtmlText
from docweft.formats.html_tree import parse_html
from docweft.formats.interleaving import joined, without_marks
from docweft.formats.markdown import anchors
from docweft.formats.markdown.escaping import (
    escape_block_start,
    escape_heading_end,
    escape_parameter,
    escape_words,
    markdown_parts,
)
from docweft.formats.markdown.front_matter import read_front_matter
from docweft.formats.markdown.inline import InlineText, Lines, Page
from docweft.formats.markdown.parser import parse_blocks
from docweft.formats.passage import Passage
from docweft.formats.protocol import Request
from docweft.formats.resources.values import Value
from docweft.formats.revising import Room, line_around
from docweft.formats.splicing import Change, Part, SplicedFile, insertion, written_out
from docweft.formats.tags import locale_of
from docweft.formats.tree import escape_markup

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_LANGUAGE = re.compile(r"""^lang(?:uage)?\s*[:=]\s*["']?([\w-]+)""", re.MULTILINE)
_TASK = re.compile(r"\[[ xX]\]\s+")
_CALLOUT = re.compile(r"\[![\w-]+(?:\|[^\]]*)?\][+-]?\s*")
_LEAD = re.compile(r"[\s>]*(?:(?P<item>[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?[\s>]*)*(?:#+\s+)?")
_WHOLE_COMPONENT = re.compile(r"<([A-Z][\w.]*)[\s>].*</\1>\s*$")


class MarkdownFile(SplicedFile):
    """A page with `import` or `export` lines is read as MDX, as Docusaurus does."""

    is_mdx = False
    heading_id = re.compile(r"\s\\?\{(?::|\s*(?:/\*\s*)?#)[^{}]*\}$")

    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        start, values = read_front_matter(content)
        self._values: dict[Segment, Value] = {
            segment: value for value in values for segment in value.read(content).worded()
        }
        self.segments += self._values
        self._declared = _LANGUAGE.search(content.text, 0, start)
        self.language = self._declared and locale_of(self._declared[1])
        self._body = Lines(
            content.text, [Span(*line.span(1)) for line in _LINE.finditer(content.text, start)]
        )
        self._lines = self._body.spans
        self._headings: dict[Segment, Token] = {}
        self._anchored: list[Segment] = []
        self._cell_end = 0
        self.find_anchor: anchors.Finder = lambda page, anchor: None
        tokens = self._parse()
        for index, token in enumerate(tokens):
            if token.level >= limits.NESTING - 1 and token.map:
                message = f"lists or quotations are nested deeper than the limit of {limits.NESTING}"
                raise content.error(self._lines[token.map[0]].start, message)
            if token.type == "inline" and token.content and token.map:
                self._add_inline(token, tokens[index - 1])
            elif token.type == "html_block" and token.map:
                self._add_html(token)
            elif token.type == "site_syntax":
                self._add_syntax(token)

    def _parse(self) -> list[Token]:
        found: dict = {"is_strict": self.is_mdx}
        try:
            tokens = parse_blocks(self._body.source, found, is_mdx=self.is_mdx)
            if is_mdx := not self.is_mdx and "has_statements" in found:
                tokens = parse_blocks(self._body.source, found := {}, is_mdx=True)
        except RecursionError as error:
            raise InputError(f"{self.content.name}: lists or quotations are nested too deeply") from error
        references = found.get("references", {})
        self._page = Page(self.content, references, self.is_mdx or is_mdx, self.is_mdx)
        for first, last in (each["map"] for each in references.values()):
            self._page.links.append(Span(self._lines[first].start, self._lines[last - 1].end))
        self.is_mkdocs = "is_mkdocs" in found
        return tokens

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

    def _add_inline(self, token: Token, parent: Token) -> None:
        text, line = self.content.text, self._lines[_first_line(token)]
        if parent.type in ("th_open", "td_open"):
            written = token.content.replace("|", "\\|")
            start = text.find(written, max(line.start, self._cell_end), line.end)
            if start >= 0:
                self._cell_end = start + len(written)
                self._add_text([Span(start, self._cell_end)], "cell")
        elif parent.type == "heading_open":
            *lines, last = self._held_in(token)
            explicit_id = self.heading_id.search(text, *last)
            added = self._add_text(
                [*lines, Span(last.start, explicit_id.start()) if explicit_id else last],
                "block heading" + " atx" * parent.markup.startswith("#"),
            )
            self._headings |= dict.fromkeys(added, parent)
            self._anchored += [] if explicit_id else added
        else:
            self._add_paragraph(self._held_in(token))

    def _add_paragraph(self, lines: list[Span]) -> None:
        """A callout's title, and a component that fills its line, are texts of their own."""
        text = self.content.text
        if marker := _CALLOUT.match(text, *lines[0]):
            self._add_text([Span(marker.end(), lines.pop(0).end)], "inline")
        elif marker := _TASK.match(text, *lines[0]):
            lines[0] = Span(marker.end(), lines[0].end)
        run: list[Span] = []
        for line in [*lines, Span(0, 0)]:
            is_component = _WHOLE_COMPONENT.match(text, *line) and not (
                run and _ends_in_a_word(run[-1].of(text))
            )
            if line.start < line.end and not is_component:
                run.append(line)
                continue
            if run:
                self._add_text(run, "block")
            if is_component:
                self._add_text([line], "inline")
            run = []

    def _add_syntax(self, token: Token) -> None:
        for title in token.meta.get("titles", ()):
            span = self._body.placed(title)
            self._add_text([span], "inline label" if self.content.text[span.start - 1] == "[" else "inline")
        for tag in token.meta.get("tags", ()):
            self.segments += self._page.shown_in(tag, self._body.in_file)
        if "span" in token.meta:
            self._page.links.append(self._body.placed(token.meta["span"]))

    def _add_text(self, lines: list[Span], setting: str) -> list[Segment]:
        dialect = "markdown mdx" if self._page.is_mdx else "markdown"
        builder, inside = InlineText(self._page, lines, f"{dialect} {setting}").read()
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
                root = parse_html(self.content, span)
            except InputError:
                continue  # Markdown allows a block to end inside a tag; such a block stays as it is.
            self.segments += HtmlText(self.content).segments(root)
            self._page.links += (link.opening for link in root.find("a"))

    def escape(self, words: str, setting: str) -> str:
        if setting.startswith("parameter"):
            return escape_parameter(words, setting[-1])
        if _is_markdown(setting):
            return escape_words(words, setting)
        return escape_markup(words, setting)

    def parts(self, passage: Passage, text: Text) -> list[Part]:
        if not _is_markdown(passage.setting):
            return super().parts(passage, text)
        return list(map(self._labelled, markdown_parts(passage.render(text), self._page, passage.setting)))

    def _replacing(self, translations: Mapping[Segment, Text]) -> Iterator[Change]:
        for segment, text in translations.items():
            passage = cast(Passage, segment.locator)
            if value := self._values.get(segment):
                yield Change(value.span, [value.translated(self.content, passage, text)])
            else:
                yield Change(passage.extent, self.parts(passage, text))
                yield from self._labelling_image(passage)

    def translating(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        yield from self._replacing(translations)
        own = self.moved_anchors(translations)
        yield from anchors.following(
            self.content.text,
            self._page.links,
            lambda page, anchor: self.find_anchor(page, anchor) if page else own.get(anchor),
        )
        if self._declared:
            yield Change(Span(*self._declared.span(1)), [language])

    def moved_anchors(self, translations: Mapping[Segment, Text]) -> anchors.Moved:
        old = [heading.text.plain for heading in self._anchored]
        new = [translations.get(heading, heading.text).plain for heading in self._anchored]
        return anchors.moved_anchors(old, new, is_mkdocs=self.is_mkdocs)

    def interleaving(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        """A paragraph or heading is followed by its translation. Cells and titles hold both."""
        for segment, text in translations.items():
            passage = cast(Passage, segment.locator)
            if "block" not in passage.setting or self.content.text.startswith("<", passage.extent.start):
                yield from self._replacing({segment: joined(segment.text, text)})
                continue
            heading, newline = self._headings.get(segment), self.content.newline
            first = self._lines[
                self.content.line_at(passage.extent.start) - self.content.line_at(self._lines[0].start)
            ]
            lead = self.content.text[first.start : passage.extent.start]
            lead = re.sub(r"#+\s*$", "", lead) if heading else lead
            indent = re.sub(r"[^\s>]", " ", lead)
            words = written_out(self.parts(passage, without_marks(text)), self.content.text)
            blank = newline + indent.rstrip() + newline + indent
            if heading and heading.map:
                yield insertion(
                    self._lines[heading.map[1] - 1].end, blank, "#" * int(heading.tag[1]), " ", words
                )
            else:  # dialects indent an item's second paragraph differently, so there it is only a new line
                yield insertion(
                    passage.extent.end, blank if indent == lead else f"  {newline}{indent}", words
                )

    def editing(self, segment: Segment, edits: Sequence[Edit]) -> Iterator[Change]:
        passage = self.editable(segment)
        if value := self._values.get(segment):
            yield value.editing(self.content, passage, edits)
            return
        changes = list(super().editing(segment, edits))
        for span, [words] in changes:
            before = self.content.text[line_around(self.content.text, span.start).start : span.start]
            if "block" in passage.setting and (
                span.start == passage.extent.start or not before.strip("> \t")
            ):
                words = escape_block_start(str(words), passage.setting)
            if "heading" in passage.setting and span.end == passage.extent.end:
                words = escape_heading_end(str(words))
            yield Change(span, [words])
        for piece in passage.pieces:
            closing, label = self._page.implicit_labels.get(piece.raw.start, (None, None))
            if (
                closing
                and label
                and piece.kind == "close"
                and any(label.contains(each.span) for each in changes)
            ):
                yield Change(closing, [self._labelled(closing)])
        yield from self._labelling_image(passage)

    def rewriting(self, segment: Segment, text: Text) -> Iterator[Change]:
        return self._replacing({segment: text})

    def lent(self, segment: Segment, code: Code) -> str | None:
        pieces = (piece for piece in self.editable(segment).markup[code.kind, code.id] if not piece.is_text)
        return written_out((self._labelled(piece.raw) for piece in pieces), self.content.text)

    def room_for(
        self, source: Self, model: Segment, previous: Segment | None, following: Segment | None
    ) -> Room | None:
        """An item joins a neighbouring item; any other block stands between blank lines."""
        if not (lead := source._lead(model)):
            return None
        text, newline, setting = self.content.text, self.content.newline, source.editable(model).setting
        heading = source._headings.get(model)
        marks = lead[0] if not heading or "#" in lead[0] else f"{lead[0]}{'#' * int(heading.tag[1])} "
        above, below = (one and self._lead(one) for one in (previous, following))
        blank = newline + re.sub(r"[^>]", "", marks) * bool(above and ">" in above[0]) + newline
        is_on_top = not previous or previous in self._values
        if below and (is_on_top or (lead["item"] and below["item"] and not (above and above["item"]))):
            return Room(below.start(), marks, newline if lead["item"] and below["item"] else blank, setting)
        if is_on_top or not previous:
            return Room(len(text), newline + marks, newline, setting)
        end = line_around(text, self.editable(previous).extent.end).end
        if lead["item"] and above and above["item"]:
            return Room(end, newline + marks, "", setting)
        if (token := self._headings.get(previous)) and token.map:
            end = self._lines[token.map[1] - 1].end
        elif not above:  # the table or the HTML goes on to a blank line
            end = cast(re.Match[str], re.compile(r"\r?\n[ \t]*\r?\n|\s*\Z").search(text, end)).start()
        return Room(
            end, blank + marks, newline * bool(re.compile(r"\r?\n[ \t]*\S").match(text, end)), setting
        )

    def _lead(self, segment: Segment) -> re.Match[str] | None:
        """The marks with which a block's line begins. A cell, a title or a value has none."""
        passage, text = self.editable(segment), self.content.text
        start = line_around(text, passage.extent.start).start
        return _LEAD.fullmatch(text, start, passage.extent.start) if "block" in passage.setting else None

    def _labelled(self, part: Part) -> Part:
        """`[text]` finds its address by its text, so with other words it becomes `[words][text]`."""
        if isinstance(part, str) or part.start == part.end or part.start not in self._page.implicit_labels:
            return part
        closing, label = self._page.implicit_labels[part.start]
        name = re.sub(r"\s*\n[ \t>]*", " ", label.of(self.content.text))
        return f"][{name}]{self.content.text[closing.end : part.end]}"

    def _labelling_image(self, passage: Passage) -> Iterator[Change]:
        found = self._page.implicit_labels.get(passage.extent.end + len(passage.margins[1]))
        if found and "label" in passage.setting:
            yield Change(found[0], [self._labelled(found[0])])


class MdxFile(MarkdownFile):
    is_mdx = True


def link_pages(pages: Mapping[Path, MarkdownFile], translations: Mapping[Segment, Text]) -> None:
    """Prepare pages that are translated together, so that their links to each other's headings follow."""
    by_folder = {folder: anchors.built_by_mkdocs(folder) for folder in {path.parent for path in pages}}
    is_mkdocs = any(page.is_mkdocs for page in pages.values())
    for path, page in pages.items():
        page.is_mkdocs = is_mkdocs if by_folder[path.parent] is None else bool(by_folder[path.parent])
    site = anchors.Site({path: page.moved_anchors(translations) for path, page in pages.items()})
    for path, page in pages.items():
        page.find_anchor = partial(site.anchor, path)


def _first_line(token: Token) -> int:
    return token.map[0] if token.map else 0


def _is_markdown(setting: str) -> bool:
    return setting.startswith(("markdown", "title"))


def _ends_in_a_word(line: str) -> bool:
    return line.rstrip()[-1:].isalnum()
