"""Writes translated words into Markdown so that they stay words, with no more backslashes than needed."""

import re
from collections.abc import Iterable
from itertools import pairwise

from docweft.formats.content import Content
from docweft.formats.markdown.inline import Page
from docweft.formats.markdown.parser import parse_inline
from docweft.formats.passage import Piece
from docweft.formats.splicing import Part, written_out

_SPECIAL = re.compile(r"[\\`*\[\]<~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
# Addresses and template tags are read before or apart from Markdown, and a backslash would break them.
_VERBATIM = re.compile(r"(https?://[^\s*<`\[\]]+|\{\{[^{}]*\}\}|\{%[^{}]*%\})")
_BLOCK_START = re.compile(
    r"\A(?:\d{1,9}(?=[.)](?:\s|$))|(?=>|#{1,6}(?:\s|$)|[-+*](?:\s|$)|[-=][-=\s]*$|:(?:\s|::)|!!!|\?\?\?|===|///|~~~|```|\$\$|<[a-zA-Z/!?]|\[[^\]]*\]:|[*_][*_\s]*$))"
)
_TAGS = {"*": "em", "_": "em", "**": "strong", "__": "strong", "~~": "del", "==": "mark", "^^": "ins"}
_STATEMENT = re.compile(r"\A[ie](?=mport\s|xport\s)")
_SPECIAL_IN_MDX = re.compile(r"\\.|([{}<])")


def escape_words(words: str, setting: str) -> str:
    stretches = _VERBATIM.split(words)
    stretches[::2] = [_SPECIAL.sub(_escaped, stretch) for stretch in stretches[::2]]
    return _escape_setting("".join(stretches), setting)


def _escaped(sign: re.Match[str]) -> str:
    """MkDocs shows a backslash before these two."""
    return {"<": "&lt;", "&": "&amp;"}.get(sign[0]) or f"\\{sign[0]}"


def _escape_setting(words: str, setting: str) -> str:
    if setting.startswith("title"):
        return words.replace(setting[-1], f"\\{setting[-1]}")
    if "mdx" in setting:
        words = _SPECIAL_IN_MDX.sub(lambda found: _escaped(found) if found[1] else found[0], words)
    return words.replace("|", "\\|") if "cell" in setting else words


def escape_parameter(words: str, quote: str) -> str:
    """Within a shortcode or a Liquid tag, where only the double quote has an escape."""
    words = re.sub(r"(?<=[%}])(?=\})", " ", words.replace("\\", "\N{SET MINUS}"))
    return words.replace(quote, '\\"' if quote == '"' else "’")


def escape_block_start(words: str, setting: str) -> str:
    """Keep `1. `, `- ` or `# ` at the start of a line from opening a list or a heading."""
    if "atx" in setting:  # The heading's own `#` has started the line.
        return words
    if "mdx" in setting:  # the French "import de données" would be JavaScript
        words = _STATEMENT.sub(lambda match: f"&#{ord(match[0])};", words)
    return _BLOCK_START.sub(lambda match: f"{match[0]}\\", words)


def escape_heading_end(words: str) -> str:
    """A `#` there would close the heading."""
    return re.sub(r"(?<!\S)#+$", r"\\\g<0>", words)


def markdown_parts(items: Iterable[str | Piece], page: Page, setting: str) -> list[Part]:
    """The plainest way of writing words and markup that reads back as meant."""
    content = page.content
    items = _without_empty_emphasis(items, content)
    words = "".join(item for item in items if isinstance(item, str))
    emphases = {item.id for item in items if isinstance(item, Piece) and item.kind == "open"}
    has_codes = any(isinstance(item, Piece) for item in items)
    if setting.startswith("title") or "label" in setting or not (has_codes or _SPECIAL.search(words)):
        return _written(items, content, setting, escaped=True, tags=set())
    safest = _written(items, content, setting, escaped=True, tags=emphases)
    meant = _reading(safest, page)
    # Other dialects take more for a tag than CommonMark does.
    is_risky = re.search(r"</?\w", _VERBATIM.sub("", words)) or (has_codes and re.search(r"[\[\]]", words))
    for tags in (set(), _cramped(items)):
        for escaped in (True,) if is_risky else (False, True):
            parts = _written(items, content, setting, escaped=escaped, tags=tags)
            if _reading(parts, page) == meant:
                return parts
    return safest


def _cramped(items: list[str | Piece]) -> set[int]:
    """The pairs that touch a letter on their outside, as in `**l'**ai`, where asterisks may not count."""
    ids = set()
    for before, after in pairwise(items):
        if (
            isinstance(after, Piece)
            and after.kind == "open"
            and isinstance(before, str)
            and before[-1].isalnum()
        ):
            ids.add(after.id)
        if (
            isinstance(before, Piece)
            and before.kind == "close"
            and isinstance(after, str)
            and after[0].isalnum()
        ):
            ids.add(before.id)
    return ids


def _without_empty_emphasis(items: Iterable[str | Piece], content: Content) -> list[str | Piece]:
    kept: list[str | Piece] = []
    for item in items:
        last = kept[-1] if kept else ""
        is_emphasis = isinstance(item, Piece) and item.kind == "close" and item.raw.of(content.text) in _TAGS
        if is_emphasis and isinstance(last, Piece) and last.kind == "open":
            kept.pop()
        else:
            kept.append(item)
    return kept


def _written(
    items: list[str | Piece], content: Content, setting: str, *, escaped: bool, tags: set[int]
) -> list[Part]:
    """Emphasis with an id in `tags` is written as HTML, which holds next to any letter or punctuation."""
    parts: list[Part] = []
    starts_line, after_bracket = "block" in setting, False
    for item in items:
        if isinstance(item, str):
            words = escape_words(item, setting) if escaped else _escape_setting(item, setting)
            words = escape_block_start(words, setting) if starts_line else words
            parts.append(f"\\{words}" if escaped and after_bracket and words[0] in "(:" else words)
            starts_line = after_bracket = False
            continue
        raw = item.raw.of(content.text)
        if raw[:1] == "[" and parts and isinstance(parts[-1], str) and parts[-1].endswith("!"):
            parts[-1] = f"{parts[-1][:-1]}\\!"
        if item.id in tags and raw in _TAGS and item.kind in ("open", "close"):
            parts.append(f"<{'/' * (item.kind == 'close')}{_TAGS[raw]}>")
        else:
            parts.append(item.raw)
        starts_line, after_bracket = "\n" in raw and item.kind != "close", raw.endswith("]")
    if "heading" in setting and parts and isinstance(parts[-1], str):
        parts[-1] = escape_heading_end(parts[-1])
    return parts


def _reading(parts: list[Part], page: Page) -> str:
    """The parts as HTML, near enough to tell whether two ways of writing them mean the same."""
    tokens = parse_inline(written_out(parts, page.content.text), page.references, is_mdx=page.is_mdx)
    return "".join(
        token.content.replace("<", "&lt;") if token.type in ("text", "text_special")
        else token.content if token.type in ("html_inline", "tag")
        else f"<{'/' * (token.nesting < 0)}{'del' if token.tag == 's' else token.tag or token.type}>"
        for token in tokens
    )  # fmt: skip
