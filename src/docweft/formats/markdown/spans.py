"""A markdown-it rule for what site generators add within a line."""

import re

from markdown_it.rules_inline import StateInline

from docweft.formats.markdown.embedded import expression_end, jsx_at, template_at

_PAGE = r"[^\[\]|\n]"
_KINDS = {
    "attributes": r"\{(?::|(?=[ \t]*(?:[.#][\w-]|[\w-]+=)))[^{}\n]{1,500}(?<!#)\}",
    "kept_mark": rf"!\[\[{_PAGE}[^\[\]\n]{{0,300}}\]\]|%%.{{1,3000}}?%%(?<!\d%%)|(?<=\s)\^[\w-]+$",
    "wiki_link": rf"\[\[(?P<page>{_PAGE}{{1,300}})\]\](?![(\[])",
    "wiki_alias": rf"\[\[{_PAGE}{{1,300}}\|(?P<alias>[^\[\]]{{1,500}})\]\](?![(\[])",
    "keys": r"(?<![\w+])\+\+(?:[\w-]+|\"[^\"]+\")(?:\+(?:[\w-]+|\"[^\"]+\"))*+\+\+",
    "icon": r"(?<![\w:]):[a-z][a-z\d]*+(?:-[a-z\d]++)++:",
    "formula": r"\\\\\(.{1,2000}?\\\\\)|\\\\\[.{1,2000}?\\\\\]"
    r"|\\[(\[](?=(?:(?!\\[)\]]).){0,200}?(?:[\^=]|\\[a-zA-Z])).{1,2000}?\\[)\]]",
    "hashtag": r"(?<!\S)#[^\W\d][\w/-]*",
    "mark": r"(?<![\w=])==(?P<marked>[^\s=].{0,1000}?)(?<=\S)==",
    "ins": r"(?<![\w^])\^\^(?P<inserted>[^\s^].{0,1000}?)(?<=\S)\^\^",
}
_ANY = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.DOTALL)
_ENCLOSED = {"wiki_alias": "alias", "mark": "marked", "ins": "inserted"}
_FOREIGN_LINK = re.compile(
    r"(?<![\w\]])\[(?P<text>[^\[\]]{1,500})\]\[(?P<label>(?!\d+\]|\^)[^\[\]\n]{0,200})\]"
)
_LONGEST_CODE = 3000


def site_span(state: StateInline, silent: bool) -> bool:
    text, start, end = state.src, state.pos, state.posMax
    if text[start] not in "{<![%^+:#=\\":
        return False
    if (found := _ANY.match(text, start, end)) and found.lastgroup:
        if not silent and found.lastgroup in _ENCLOSED:
            _enclose(state, found.lastgroup, *found.span(_ENCLOSED[found.lastgroup]))
        elif not silent:
            state.push(found.lastgroup, "", 0).content = found["page"] or found[0]
        state.pos = found.end()
        return True
    return text[start] in "{<" and _embedded(state, silent)


def foreign_link(state: StateInline, silent: bool) -> bool:
    """`[text][label]`, where another file or the site defines the label."""
    if not (found := _FOREIGN_LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent and found["label"]:
        _enclose(state, "a", *found.span("text"))
    elif not silent:
        state.push("kept_word", "", 0).content = found["text"]
    state.pos = found.end()
    return True


def _enclose(state: StateInline, kind: str, start: int, end: int) -> None:
    state.push("site_open", kind, 1).meta = {"end": start}
    outer_end, state.pos, state.posMax = state.posMax, start, end
    state.md.inline.tokenize(state)
    state.posMax = outer_end
    state.push("site_close", kind, -1)


def _embedded(state: StateInline, silent: bool) -> bool:
    text, start, end = state.src, state.pos, state.posMax
    is_mdx = state.md.options.get("is_mdx")
    tag = template_at(text, start, end) or jsx_at(text, start, end)
    if tag and not tag.is_template and not tag.is_component and not (is_mdx and "{" in text[start : tag.end]):
        return False  # plain HTML
    kind = "tag"
    if tag:
        is_code = tag.holds_code or (tag.name, tag.kind) == ("raw", "open")
        closed = tag.element_end(text, min(end, tag.end + _LONGEST_CODE)) if is_code else None
        kind, stop = "kept_word" if closed or tag.kind == "value" else kind, closed or tag.end
    elif is_mdx and text[start] == "{" and (closed := expression_end(text, start, end)):
        kind, stop = "kept_mark" if text.startswith("{/*", start) else "kept_word", closed
    else:
        return False
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = text[start:stop], {"tag": tag}
    state.pos = stop
    return True
