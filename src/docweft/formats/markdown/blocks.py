"""markdown-it rules for the blocks that site generators add.

Each leaves a `site_syntax` token, whose `meta` has the stretches of the source that are shown as text:
`titles` in Markdown, and `tags` with attributes.
"""

import re

from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock

from docweft.document import Span
from docweft.formats.markdown.embedded import Tag, expression_end, jsx_at, statements_end, template_at

_OPENS_INDENTED = re.compile(
    r'(?:(?:!!!|\?\?\?\+?) ?[\w-][\w -]*+|===[!+]{0,2} +(?="))(?:"(?P<title>.*)")?[ \t]*$'
)
_DEFINITION = re.compile(r":[ \t]+(?=\S)")
_LINES = [
    re.compile(pattern)
    for pattern in (
        r":{3,}[ \t]*[\w-]*\[(?P<title>.*)\][ \t]*(?:\{.*\}[ \t]*)?$",
        r":{3,}[ \t]*(?:[\w-]++|\{[\w-]+\})[ \t]+(?P<title>[^\s{].*)",
        r":{3,}",
        r"/{3,}[ \t]*(?:html\b.*|[\w-]+[ \t]*(?:\|[ \t]*(?P<title>.*))?)?$",
        r"\*\[[^\]]+\]:[ \t]*(?P<title>.*)",
        r";*-+8<-+[ \t]+\S",
        r"(?:\[\[?_?TOC_?\]\]?|\{:[^{}]*\}|\{[ \t]*[.#][\w-][^{}]*\})[ \t]*$",
    )
]
_OPTIONS = re.compile(r"\n[ \t]+[\w-]+:(?:[ \t][^\n]*)?(?:\n[ \t]+\S[^\n]*)*")
_KEPT_BETWEEN = {"<!--": "-->", "%%": "%%", "--8<--": "--8<--"}
_STATEMENT = re.compile(
    r"""import\s+(?:[\w*\s,]*\{|(?:[\w*\s,]+\sfrom\s+)?["'][^"'\s]+["'];?$)"""
    r"|export\s+(?:[{*]|default\s+\w+\s*(?:[({;]|\w+\s*\(|$)|(?:const|let|var|class|(?:async\s+)?function)\s+[\w{\[]+\s*[=({,])"
)
_LOOSE_REFERENCE = re.compile(r"\[([^\[\]]+)\]:[ \t]*(?:\w+:\S|\.{0,2}/|.*\.\w{2,4}$).*")
_SPACES = re.compile(r"[ \t]*")


def _line(state: StateBlock, number: int) -> Span:
    return Span(state.bMarks[number] + state.tShift[number], state.eMarks[number])


def _titles(match: re.Match[str]) -> list[Span]:
    return [Span(*match.span("title"))] if match.groupdict().get("title") else []


def _keep(state: StateBlock, first: int, last: int, end: int, **meta: object) -> None:
    state.line = first + 1
    while state.line < last and state.eMarks[state.line - 1] < end:
        state.line += 1
    token = state.push("site_syntax", "", 0)
    token.map, token.meta = [first, state.line], meta


def _nested(state: StateBlock, first: int, last: int, indent: int) -> None:
    state.push("container_open", "", 1).map = [min(first, last - 1), last]
    outer, state.blkIndent = state.blkIndent, indent
    state.md.block.tokenize(state, first, last)
    state.blkIndent = outer
    state.push("container_close", "", -1)


def indented_block(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """An admonition or a tab of MkDocs: `!!! note "Title"`, and what is indented below it."""
    line = _line(state, first)
    if state.is_code_block(first) or not (opening := _OPENS_INDENTED.match(state.src, *line)):
        return False
    if not silent:
        state.env["is_mkdocs"] = True
        _keep(state, first, last, line.end, titles=_titles(opening))
        _nested(state, first + 1, last, state.sCount[first] + 4)
    return True


def definition(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """Like a list's item, with a colon for its bullet."""
    if state.is_code_block(first) or not (marker := _DEFINITION.match(state.src, *_line(state, first))):
        return False
    if not silent:
        before = state.tShift[first], state.sCount[first]
        state.tShift[first] += len(marker[0])
        state.sCount[first] += len(marker[0].expandtabs(4))
        _nested(state, first, last, state.sCount[first])
        state.tShift[first], state.sCount[first] = before
    return True


def syntax_line(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """`:::tip Title`, `/// details | Title`, an abbreviation, a snippet or a table of contents."""
    line = _line(state, first)
    if state.is_code_block(first) or not state.src.startswith(tuple(":/*;-[{"), *line):
        return False
    if not (found := next(filter(None, (pattern.match(state.src, *line) for pattern in _LINES)), None)):
        return False
    if not silent:
        takes_options = found[0][0] == "/" or state.src.startswith("::: ", line.start)
        options = _OPTIONS.match(state.src, line.end) if takes_options else None
        is_deeper = options and state.sCount[first + 1] > state.sCount[first]
        _keep(state, first, last, options.end() if options and is_deeper else line.end, titles=_titles(found))
    return True


def loose_reference(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """A link's definition that only some dialects take, such as one with `javascript:` or a space in it."""
    found = not state.is_code_block(first) and _LOOSE_REFERENCE.match(state.src, *_line(state, first))
    if found:
        _keep(state, first, last, found.end())
        reference = {"href": "", "title": "", "map": [first, first + 1]}
        state.env.setdefault("references", {}).setdefault(normalizeReference(found[1]), reference)
    return bool(found)


def statements(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """In MDX, whatever starts with `import` or `export`; elsewhere, what can only be JavaScript."""
    line = _line(state, first)
    if state.level or state.sCount[first] or not state.src.startswith(("import ", "export "), *line):
        return False
    if not state.env.get("is_strict") and not _STATEMENT.match(state.src, *line):
        return False
    state.env["has_statements"] = True
    _keep(state, first, last, statements_end(state.src, line.start))
    return True


def tag_lines(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """Lines that hold nothing but tags, expressions and comments, with any code between two such tags."""
    position = _line(state, first).start
    if state.is_code_block(first) or not state.src.startswith(tuple("<{%-"), position):
        return False
    tags: list[Tag] = []
    start = position
    while position < len(state.src) and state.src[position] != "\n":
        if not (tag := _tag_at(state, position)) or (tag.kind == "value" and silent):
            return False
        tags.append(tag)
        end = _closed(state, tag) if tag.holds_code else None
        position = _SPACES.match(state.src, end or tag.end).end()  # type: ignore[union-attr]
    # A value may be the first word of a paragraph.
    if all(tag.kind == "value" for tag in tags) and "\n" not in state.src[start:position]:
        return False
    if not silent:
        _keep(state, first, last, position, tags=tags, span=Span(start, position))
    return True


def _closed(state: StateBlock, tag: Tag) -> int | None:
    unclosed = state.env.setdefault("unclosed", set())
    end = None if tag[:1] + tag[-1:] in unclosed else tag.element_end(state.src, len(state.src))
    if end is None:
        unclosed.add(tag[:1] + tag[-1:])
    return end


def _tag_at(state: StateBlock, start: int) -> Tag | None:
    text, is_mdx = state.src, state.md.options.get("is_mdx")
    for opening, closing in _KEPT_BETWEEN.items():
        if text.startswith(opening, start) and (is_mdx or opening != "<!--"):
            end = text.find(closing, start + len(opening))
            return Tag("", "empty", end + len(closing)) if end >= 0 else None
    if tag := template_at(text, start, len(text)):
        return tag
    if text[start] == "{":
        closed = expression_end(text, start, len(text)) if is_mdx else None
        return Tag("", "empty" if text.startswith("{/*", start) else "value", closed) if closed else None
    tag = jsx_at(text, start, len(text))
    holds_markdown = tag and re.search(r"\smarkdown[\s=>]", text[start : tag.end])
    return tag if tag and (is_mdx or tag.is_component or holds_markdown) else None
