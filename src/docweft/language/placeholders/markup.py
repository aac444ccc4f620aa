"""Markup that is written out inside a string: HTML, BBCode, inline Markdown, and Sphinx's roles and links."""

from collections.abc import Iterable, Iterator

import regex

from docweft.document import Span
from docweft.language.placeholders.parts import Placeholder

_VALUE = r"""(?:"[^"]{0,2000}+"|'[^']{0,2000}+'|[^\s<>]++)"""
_HTML = regex.compile(
    rf"<(?P<closing>/?)(?P<name>[A-Za-z][\w:.-]*+|\d++)"
    rf"(?:\s++(?P<attribute>[\w:.-]++\s*+=\s*+{_VALUE}|download|disabled|checked|hidden|…|\.\.\.|%\S{{1,40}}?s))*+"
    r"\s*+(?P<empty>/?)>"
)
_BBCODE = regex.compile(r"\[(?P<closing>/?)(?P<name>[a-z]{1,12})(?P<attribute>=[^\[\]]{1,500})?\](?P<empty>)")
_NO_USAGE_WORD = regex.compile("[abipu]|big|[bh]r|div|em|img|li|[ou]l|small|span|strong|su[bp]|tt|wbr")
_SHOWN_ATTRIBUTES = ("alt", "title", "placeholder", "label", "aria-label")
_DEEPEST = 50

_ROLE = regex.compile(
    r"(?P<opening>(?::(?P<role>[a-z][\w+-]{0,30}(?::[a-z][\w+-]{0,30})?):)?(?<!`)`)"
    r"(?P<words>[^`\s][^`]{0,500}?)(?P<closing>(?:\s?<(?P<target>[^`<>]{1,500})>)?`(?!`)(?P<link>__?(?![A-Za-z\d]))?)"
)
_ROLES_OF_WORDS = ("guilabel", "menuselection", "abbr", "dfn", "emphasis", "strong", "title-reference")
_LINK = regex.compile(
    r"(?P<opening>!?\[)(?:[^\[\]]|\[[^\[\]]{0,80}\]){0,500}+"
    r"""(?P<closing>\]\((?P<target>(?:[^\s()]|\([^\s()]{0,200}\)){1,2000}+)(?: "[^"]{0,200}")?\))"""
)
_EMPHASIS = regex.compile(
    r"(?<![*\\])(?P<opening>\*\*\*?|~~)(?=[^\s*~]).{1,500}?(?<=[^\s*~\\])(?P<closing>(?P=opening))(?!\*)"
    r"|(?<![A-Za-z\d*\\/.])(?P<opening>\*)(?=\p{L})[^*]{1,200}(?<=[\w.!?)])(?P<closing>\*)(?![A-Za-z\d*])"
    r"|(?<!\w)(?P<opening>__?)(?=\p{L}[^_]{0,200} )[^_]{1,200}(?<=[\w.!?)])(?P<closing>(?P=opening))(?!\w)"
)


def parse_tags(text: str) -> Iterator[Placeholder]:
    for pattern, syntax, hint in ((_HTML, "html", "<"), (_BBCODE, "bbcode", "[/")):
        matches = list(pattern.finditer(text)) if hint in text else []
        closed = {match["name"].lower() for match in matches if match["closing"]}
        for match in matches:
            span, name = Span(*match.span()), match["name"].lower()
            is_bare = not (match["attribute"] or match["empty"] or name.isdigit())
            if name not in closed and syntax == "bbcode":
                continue
            if name not in closed and is_bare and not _NO_USAGE_WORD.fullmatch(match["name"]):
                yield Placeholder(span, "usage", syntax=syntax)
                continue
            attributes = " ".join(sorted(map(_attribute, match.captures("attribute"))))
            is_paired = name in closed and not match["empty"]
            tag = Placeholder(span, "tag", name, attributes, "open" if is_paired else "", syntax=syntax)
            yield tag._replace(role="close") if match["closing"] else tag


def _attribute(written: str) -> str:
    """Without its quotation marks, and without a value that is there to be translated."""
    name, _, value = (part.strip(" \"'") for part in written.partition("="))
    return name if name.lower() in _SHOWN_ATTRIBUTES else f"{name.lower()}={value.removesuffix('/')}"


def parse_sphinx(text: str) -> Iterator[Placeholder]:
    """The words of :ref:`words <target>` are translated; in :ref:`target` there are none."""
    for match in _ROLE.finditer(text) if "`" in text else ():
        role = match["role"] or ""
        if not role and not match["link"]:
            continue
        has_words = match["target"] or role in _ROLES_OF_WORDS
        target = match["target"] or ("" if has_words else match["words"])
        if has_words:
            yield from _around_words(match, role, target, "sphinx")
        else:
            yield Placeholder(Span(*match.span()), "tag", role, target, syntax="sphinx")


def parse_markdown(text: str) -> Iterator[Placeholder]:
    for match in _LINK.finditer(text) if "](" in text else ():
        yield from _around_words(match, match["opening"], match["target"], "markdown")
    for match in _EMPHASIS.finditer(text) if "*" in text or "_" in text or "~~" in text else ():
        yield from _around_words(match, match["opening"].replace("_", "*"), "", "markdown")


def _around_words(match: regex.Match[str], name: str, target: str, syntax: str) -> Iterator[Placeholder]:
    yield Placeholder(Span(*match.span("opening")), "tag", name, target, "open", syntax=syntax)
    yield Placeholder(Span(*match.span("closing")), "tag", name, "", "close", syntax=syntax)


def paired(placeholders: Iterable[Placeholder]) -> Iterator[tuple[Placeholder, Placeholder]]:
    """The tags that enclose something, inner ones first. Of two that cross, one is left out."""
    opened: list[Placeholder] = []
    for tag in placeholders:
        if tag.kind == "tag" and tag.role == "open":
            opened = [*opened[-_DEEPEST:], tag]
        elif tag.kind == "tag" and tag.role == "close":
            depths = [
                at for at, each in enumerate(opened) if (each.syntax, each.name) == (tag.syntax, tag.name)
            ]
            if depths:
                yield opened[depths[-1]], tag
                del opened[depths[-1] :]
