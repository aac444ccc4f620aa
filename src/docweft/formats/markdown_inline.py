"""Lays markdown-it's inline tokens, which carry no positions, back over the file."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from docweft.document import Segment, Span
from docweft.formats import limits
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.html_text import HtmlText, wants_translation
from docweft.formats.html_tree import VOID, parse_html

Rule = Callable[[StateInline, bool], bool]

_TITLE = re.compile(r"""\s(["'])((?:(?!\1)[^\\&\n])+)\1\s*\)$""")


@cache
def markdown_parser() -> MarkdownIt:
    """CommonMark with tables, footnotes, formulas and admonitions. Blocks keep their inline text unparsed."""
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True).use(admon_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.core.ruler.disable(["inline", "text_join"])
    rules = zip(parser.inline.ruler.get_active_rules(), parser.inline.ruler.getRules(""), strict=True)
    for name, rule in list(rules):
        if rule not in (
            rules_inline.text,
            rules_inline.emphasis.tokenize,
            rules_inline.strikethrough.tokenize,
        ):
            parser.inline.ruler.at(name, _noting_end(rule))
    return parser


def _noting_end(rule: Rule) -> Rule:
    def noted(state: StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count:
            state.tokens[-1].meta = {**state.tokens[-1].meta, "end": state.pos}
        return matched

    return noted


class InlineText:
    """The text of one paragraph, heading or cell, given as the `lines` of the file that hold it."""

    def __init__(self, content: Content, lines: Sequence[Span], references: dict, setting: str) -> None:
        self._content, self._lines, self._references = content, lines, references
        self._source = "\n".join(line.of(content.text) for line in lines)
        self._starts = [0, *(match.end() for match in re.finditer("\n", self._source))]
        self._builder = PassageBuilder(content, collapse=True, setting=setting)
        self._inside: list[Segment] = []
        self._position = 0
        self.implicit_labels: dict[Span, Span] = {}
        """For links like `[text]`, whose text is their label: the closing part, and where the text is."""
        self.link_ends: list[Span] = []

    def read(self) -> tuple[PassageBuilder, list[Segment]]:
        """The text, and the segments that lie inside its codes: alt text and titles."""
        parser = markdown_parser()
        tokens = parser.inline.parse(self._source, parser, {"references": self._references}, [])
        links, index = [], 0
        while index < len(tokens):
            token = tokens[index]
            if token.type == "text":
                self._builder.text(*self._take(self._position + len(token.content)))
            elif token.type == "link_open" and token.markup == "autolink":
                index += 2
                self._builder.atom(*self._take(tokens[index].meta["end"]), tokens[index - 1].content)
            elif token.type == "link_open":
                links.append(self._take(self._position + 1))
                self._builder.open(*links[-1], "link")
            elif token.type == "link_close":
                self._close_link(links.pop(), self._take(token.meta["end"]))
            elif token.type == "html_inline":
                index = self._add_tag(tokens, index)
            else:
                self._add(token)
            index += 1
        return self._builder, self._inside

    def _in_file(self, offset: int) -> int:
        line = bisect_right(self._starts, offset) - 1
        return self._lines[line].start + offset - self._starts[line]

    def _take(self, end: int) -> Span:
        start, self._position = self._position, end
        return Span(self._in_file(start), self._in_file(end))

    def _add(self, token: Token) -> None:
        if token.nesting:
            add = self._builder.open if token.nesting > 0 else self._builder.close
            add(*self._take(self._position + len(token.markup)), token.markup)
            return
        start = self._position
        span = self._take(token.meta["end"])
        if token.type in ("softbreak", "text_special"):
            self._builder.escaped(*span, token.content or " ")
        elif token.type == "hardbreak":
            self._builder.gap(*span)
        elif token.type == "image":
            self._builder.mark(*span)
            self._add_image(span, Span(start + 2, start + 2 + len(token.content)))
        elif token.type == "footnote_ref":
            self._builder.mark(*span)
        else:
            self._builder.atom(*span, token.content)

    def _add_image(self, image: Span, label: Span) -> None:
        alt = Span(self._in_file(label.start), self._in_file(label.end))
        lines = [
            Span(max(line.start, alt.start), min(line.end, alt.end))
            for line in self._lines
            if line.overlaps(alt)
        ]
        if lines:
            setting = self._builder.setting.replace("block", "") + " label"
            self._inside += InlineText(self._content, lines, self._references, setting).read()[0].worded()
        self._note_end(alt, Span(alt.end, image.end))

    def _close_link(self, opening: Span, closing: Span) -> None:
        self._builder.close(*closing, "link")
        self._note_end(Span(opening.end, closing.start), closing)

    def _note_end(self, label: Span, closing: Span) -> None:
        self.link_ends.append(closing)
        if closing.of(self._content.text) in ("]", "][]"):
            self.implicit_labels[closing] = label
        elif title := _TITLE.search(self._content.text, *closing):
            builder = PassageBuilder(self._content, setting=f"title{title[1]}")
            builder.text(*title.span(2))
            self._inside += builder.worded()

    def _add_tag(self, tokens: list[Token], index: int) -> int:
        """Add an HTML tag, or a whole element that is not to be translated; gives the last token used."""
        tag = re.match(r"<(/?)([a-zA-Z][\w-]*)", tokens[index].content)
        span = self._take(tokens[index].meta["end"])
        name = tag[2].lower() if tag else ""
        if name == "br":
            self._builder.gap(*span)
        elif not tag:
            self._builder.mark(*span)
        elif tag[1]:
            self._builder.close(*span, name)
        else:
            [element, *_] = parse_html(self._content, span).elements()
            if not wants_translation(element, True) and (last := _closing_tag(tokens, index, name)):
                shown = "".join(token.content for token in tokens[index:last] if token.type != "html_inline")
                self._builder.atom(span.start, self._take(tokens[last].meta["end"]).end, shown)
                return last
            self._inside += HtmlText(self._content).attributes(element)
            (self._builder.mark if name in VOID else self._builder.open)(*span, name)
        return index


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
