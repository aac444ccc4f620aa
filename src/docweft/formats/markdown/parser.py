"""markdown-it, set up to say where its tokens end."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from docweft.formats import limits
from docweft.formats.first_release import is_first_release
from docweft.formats.markdown import blocks
from docweft.formats.markdown.embedded import TEMPLATE
from docweft.formats.markdown.spans import foreign_link, site_span

Rule = Callable[[StateInline, bool], bool]

_TEMPLATED_LINK = re.compile(r"\]\([^\s(){]*+\{[{%][^\n]{0,500}?[}%]\}[^\s()]*(?:\{\{[^\n{}]*\}\}[^\s()]*)*")
_TEMPLATED_DEFINITION = re.compile(r"(?m)^[ \t]*\[[^\]^\n]+\]:[ \t]*[^\s{]*\{[{%].*")


@cache
def _parser(is_mdx: bool, is_former: bool) -> MarkdownIt:
    """CommonMark with tables, footnotes and formulas. Blocks keep their inline text unparsed."""
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING, "is_mdx": is_mdx})
    parser.enable(["table", "strikethrough"]).disable(["code", "html_block"] if is_mdx else [])
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.use(admon_plugin if is_former else _site_syntax)
    parser.core.ruler.disable(["inline", "text_join"])
    plain = (rules_inline.text, rules_inline.emphasis.tokenize, rules_inline.strikethrough.tokenize)
    rules = zip(parser.inline.ruler.get_active_rules(), parser.inline.ruler.getRules(""), strict=True)
    for name, rule in list(rules):
        if rule not in plain:
            parser.inline.ruler.at(name, _noting_end(rule))
    return parser


def _site_syntax(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "statements", blocks.statements)
    for block in (blocks.indented_block, blocks.definition, blocks.syntax_line, blocks.tag_lines):
        parser.block.ruler.before(
            "table", block.__name__, block, {"alt": ["paragraph", "reference", "blockquote"]}
        )
    parser.block.ruler.after("reference", "loose_reference", blocks.loose_reference)
    parser.inline.ruler.after("link", "foreign_link", foreign_link)
    parser.inline.ruler.after("text", "site_span", site_span)


def _noting_end(rule: Rule) -> Rule:
    def noted(state: StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count:
            state.tokens[-1].meta = {**state.tokens[-1].meta, "end": state.pos}
        return matched

    return noted


def parse_blocks(source: str, environment: dict, *, is_mdx: bool) -> list[Token]:
    return _parser(is_mdx, is_first_release()).parse(
        _without_templates(source, _TEMPLATED_DEFINITION), environment
    )


def parse_inline(source: str, references: dict, *, is_mdx: bool) -> list[Token]:
    parser = _parser(is_mdx, is_first_release())
    return parser.inline.parse(
        _without_templates(source, _TEMPLATED_LINK), parser, {"references": references}, []
    )


def _without_templates(source: str, address: re.Pattern[str]) -> str:
    """A site fills in `{{ site.url }}` before it reads Markdown, to which the spaces would end an address."""
    if "{" not in source or is_first_release():
        return source
    return address.sub(lambda found: TEMPLATE.sub(lambda tag: "x" * len(tag[0]), found[0]), source)
