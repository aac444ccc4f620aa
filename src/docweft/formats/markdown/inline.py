"""Lays markdown-it's inline tokens, which carry no positions, back over the file."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from markdown_it.token import Token

from docweft.document import Segment, Span
from docweft.formats import limits
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.html_text import HtmlText, wants_translation
from docweft.formats.html_tree import BLOCKS, VOID, parse_html
from docweft.formats.markdown.embedded import Tag
from docweft.formats.markdown.parser import parse_inline
from docweft.formats.resources.wording import is_language
from docweft.formats.tree import add_characters

_TITLE = re.compile(r"""\s(["'])((?:(?!\1)[^\\&\n])+)\1\s*\)$""")
_TAKE_ATTRIBUTES = ("link_close", "image", "code_inline", "icon", "kept_mark")
_CONTROL = re.compile(r"if|els[a-z]*|elif|unless|for|case|when|assign|set|capture|with")
_IN_A_SENTENCE = re.compile(r"[,.;?!]|\s+[^\W\d_]")


@dataclass
class Page:
    """What the texts of one file share."""

    content: Content
    references: dict
    is_mdx: bool
    is_strict: bool
    """Whether what MDX does not allow is refused."""
    implicit_labels: dict[int, tuple[Span, Span]] = field(default_factory=dict)
    """For links like `[text]`, whose text is their label: the closing part and the text, by its end."""
    links: list[Span] = field(default_factory=list)
    """The stretches that may hold an address."""

    def shown_in(self, tag: Tag, in_file: Callable[[int], int]) -> Iterator[Segment]:
        """The segments in a tag's attributes."""
        for start, end in tag.texts:
            span = Span(in_file(start + 1), in_file(end - 1))
            words, quote = span.of(self.content.text), self.content.text[span.end]
            if is_language(words) and not re.search(r"[{\\]", words):
                setting = f"parameter{quote}" if tag.is_template else quote
                builder = PassageBuilder(self.content, collapse=True, setting=setting)
                if tag.is_template:
                    builder.text(*span)
                else:
                    add_characters(builder, span, is_html=True)
                yield from builder.worded()


class Lines:
    """Stretches of a file as the one text that the parser gets."""

    def __init__(self, text: str, spans: Sequence[Span]) -> None:
        self.spans = spans
        self.source = "\n".join(span.of(text) for span in spans)
        self._starts = [0, *(match.end() for match in re.finditer("\n", self.source))]

    def in_file(self, offset: int) -> int:
        line = bisect_right(self._starts, offset) - 1
        return self.spans[line].start + offset - self._starts[line]

    def placed(self, span: Span) -> Span:
        return Span(self.in_file(span.start), self.in_file(span.end))


class InlineText:
    """The text of one paragraph, heading or cell, given as the `lines` of the file that hold it."""

    def __init__(self, page: Page, lines: Sequence[Span], setting: str) -> None:
        self._page, self._content, self._lines = page, page.content, Lines(page.content.text, lines)
        self._builder = PassageBuilder(page.content, collapse=True, setting=setting)
        self._inside: list[Segment] = []
        self._position = 0

    def read(self) -> tuple[PassageBuilder, list[Segment]]:
        """The text, and the segments that lie inside its codes: alt text and titles."""
        tokens = _with_attributes(
            parse_inline(self._lines.source, self._page.references, is_mdx=self._page.is_mdx)
        )
        links, index = [], 0
        while index < len(tokens):
            token = tokens[index]
            if token.type == "text":
                self._add_words(self._take(self._position + len(token.content)))
            elif token.type == "link_open" and token.markup == "autolink":
                index += 2
                self._builder.atom(*self._take_whole(tokens[index]), tokens[index - 1].content)
            elif token.type == "link_open":
                links.append(self._take(self._position + 1))
                self._builder.open(*links[-1], "link")
            elif token.type == "link_close":
                self._builder.close(*(closing := self._take_whole(token)), "link")
                self._note_end(Span(links.pop().end, closing.start), token)
            elif token.type == "html_inline":
                index = self._add_html(tokens, index)
            elif token.type == "tag":
                self._add_tag(token.meta["tag"], token)
            else:
                self._add(token)
            index += 1
        return self._builder, self._inside

    def _take(self, end: int) -> Span:
        start, self._position = self._position, end
        return self._lines.placed(Span(start, end))

    def _take_whole(self, token: Token) -> Span:
        return self._take(token.meta.get("attributes_end", token.meta["end"]))

    def _add_words(self, span: Span) -> None:
        if self._page.is_strict and (brace := self._content.text.find("{", *span)) >= 0:
            raise self._content.error(brace, "an expression's { is never closed; for the sign, write \\{")
        self._builder.text(*span)

    def _add(self, token: Token) -> None:
        start = self._position
        if token.nesting:
            span = self._take(token.meta.get("end", start + len(token.markup)))
            (self._builder.open if token.nesting > 0 else self._builder.close)(
                *span, token.markup or token.tag
            )
            self._page.links += [span] * (token.tag == "wiki_alias")
            return
        span = self._take_whole(token)
        self._page.links += [span] * (token.type in ("wiki_link", "kept_mark"))
        if token.type in ("softbreak", "text_special"):
            self._builder.escaped(*span, token.content or " ")
        elif token.type == "hardbreak":
            self._builder.gap(*span)
        elif token.type == "image":
            self._builder.mark(*span)
            self._add_image(self._lines.placed(Span(start + 2, start + 2 + len(token.content))), token)
        elif token.type in ("footnote_ref", "attributes", "kept_mark") or (
            token.type == "icon" and not self._stands_as_word(start)
        ):
            self._builder.mark(*span)
        else:
            self._builder.atom(*span, token.content)

    def _stands_as_word(self, start: int) -> bool:
        """Whether what was just taken, from `start`, lies in the middle of a sentence."""
        before = self._lines.source[max(start - 2, 0) : start]
        return (
            before[:1].isalpha()
            and before[1:].isspace()
            and bool(_IN_A_SENTENCE.match(self._lines.source, self._position))
        )

    def _add_image(self, alt: Span, token: Token) -> None:
        lines = [
            Span(max(line.start, alt.start), min(line.end, alt.end))
            for line in self._lines.spans
            if line.overlaps(alt)
        ]
        if lines:
            setting = self._builder.setting.replace("block", "") + " label"
            self._inside += InlineText(self._page, lines, setting).read()[0].worded()
        self._note_end(alt, token)

    def _note_end(self, label: Span, token: Token) -> None:
        closing = Span(label.end, self._lines.in_file(token.meta["end"]))
        self._page.links.append(closing)
        if closing.of(self._content.text) in ("]", "][]"):
            self._page.implicit_labels[closing.start] = closing, label
        elif title := _TITLE.search(self._content.text, *closing):
            builder = PassageBuilder(self._content, setting=f"title{title[1]}")
            builder.text(*title.span(2))
            self._inside += builder.worded()

    def _add_tag(self, tag: Tag, token: Token) -> None:
        """A component's or a template's. Liquid's `if` and `else` are marks, as those keep their order."""
        start, span = self._position, self._take_whole(token)
        self._page.links.append(span)
        self._inside += self._page.shown_in(tag, self._lines.in_file)
        source = self._lines.source
        if not tag.is_template and tag.name in BLOCKS:
            self._builder.gap(*span, is_tab=True)
        elif tag.is_template and _CONTROL.fullmatch(tag.name):
            self._builder.mark(*span)
        elif tag.kind == "close":
            self._builder.close(*span, tag.name)
        elif tag.kind == "open" and tag.element_end(source, min(len(source), tag.end + 10_000)):
            self._builder.open(*span, tag.name)
        elif self._stands_as_word(start) and not tag.texts:
            self._builder.atom(*span, token.content)
        else:
            self._builder.mark(*span)

    def _add_html(self, tokens: list[Token], index: int) -> int:
        """Add an HTML tag, or a whole element that is not to be translated; gives the last token used."""
        tag = re.match(r"<(/?)([a-zA-Z][\w-]*)", tokens[index].content)
        span = self._take(tokens[index].meta["end"])
        name = tag[2].lower() if tag else ""
        if tag and not tag[1] and name != "br":
            [element, *_] = parse_html(self._content, span).elements()
            if not wants_translation(element, True) and (last := _closing_tag(tokens, index, name)):
                shown = "".join(token.content for token in tokens[index:last] if token.type != "html_inline")
                self._builder.atom(span.start, self._take(tokens[last].meta["end"]).end, shown)
                return last
            self._inside += HtmlText(self._content).attributes(element)
            self._page.links.append(span)
        if name == "br" or (self._page.is_mdx and name in BLOCKS):
            self._builder.gap(*span, is_tab=name != "br")
        elif not tag:
            self._builder.mark(*span)
        else:
            add = (
                self._builder.close if tag[1] else self._builder.mark if name in VOID else self._builder.open
            )
            add(*span, name)
        return index


def _with_attributes(tokens: list[Token]) -> list[Token]:
    """`{ .button }` must stay right behind its link or picture, so it becomes part of that."""
    kept: list[Token] = []
    for token in tokens:
        if token.type == "attributes" and kept and kept[-1].type in _TAKE_ATTRIBUTES:
            kept[-1].meta["attributes_end"] = token.meta["end"]
        else:
            kept.append(token)
    return kept


def _closing_tag(tokens: list[Token], index: int, name: str) -> int | None:
    """The token that ends the element opened at `index`, unless a link or emphasis crosses it."""
    depth = nesting = 0
    for later in range(index, min(index + limits.NESTING, len(tokens))):
        nesting += tokens[later].nesting
        if nesting < 0:
            break
        if tokens[later].type == "html_inline" and re.match(rf"(?i)</?{name}[\s>]", tokens[later].content):
            depth += -1 if tokens[later].content[1] == "/" else 1
            if depth == 0:
                return None if nesting else later
    return None
