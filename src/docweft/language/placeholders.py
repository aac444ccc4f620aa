"""Finds the parts of running text that must reach the translation exactly as they are."""

from typing import Literal, NamedTuple, cast

import regex

from docweft.document import Span

PlaceholderKind = Literal["code", "url", "email", "path", "variable", "tag", "entity", "identifier", "emoji"]


class Placeholder(NamedTuple):
    span: Span
    kind: PlaceholderKind


# No ASCII quote, bracket or space, and no sentence punctuation at the end.
_URL_TAIL = r"""(?:[^\s<>"“”«»()\[\]]|\([^\s()]*\))+(?<![.,;:!?'’…])"""
_PATH_PART = r"[\w$%~@+-]+(?:\.[\w-]+)*"
_FILE_TYPES = (
    "txt|md|rst|pdf|docx?|xlsx?|pptx?|od[tsp]|csv|tsv|json|ya?ml|toml|ini|cfg|conf|xml|html?|css|js|ts|py|sh"
    "|exe|dll|log|zip|gz|tar|png|jpe?g|gif|svg|mp[34]"
)
_PATTERNS: dict[PlaceholderKind, str] = {
    "code": r"``[^`]{1,500}``|`[^`\s](?:[^`]{0,500}[^`\s])?`",
    "url": rf"\b(?:[a-z][a-z0-9+]{{1,15}}://|www\.|mailto:){_URL_TAIL}",
    "email": r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",
    "path": "|".join(
        [
            rf"(?:\b[A-Za-z]:|\\|%\w+%)(?:\\(?:{_PATH_PART}(?: {_PATH_PART}){{0,2}}(?=\\)|{_PATH_PART}))+\\?",
            rf"(?<![\w/<.)\]])(?:~|\.\.?)(?:/\.?{_PATH_PART})+/?",
            rf"(?<![\w/<.)\]])(?:/\.?{_PATH_PART}){{2,}}/?",
            rf"(?<![\w./-])(?:[\w.-]{{1,80}}/){{0,12}}[\w.-]{{1,80}}\.(?:{_FILE_TYPES})\b",
        ]
    ),
    "variable": "|".join(
        [
            r"\{\{\{?[^{}]{1,200}\}\}\}?|\{%[^{}]{1,200}%\}",
            r"[$%#]?\{[^{}\s]{0,80}(?:, ?[^{},\s]{1,40}){0,2}\}",
            r"\$\(\w+\)|\$[A-Z_][A-Z0-9_]+\b|%[A-Za-z_]\w+%|\[\[[\w.]+\]\]",
            # "50%off" and "5%s" are not formats; "%dpx" is.
            r"(?<!\d)%(?:\d+\$|\(\w+\))?[-+0#]?\d*(?:\.\d+)?(?:hh?|ll?|(?<!\d %)z)?"
            r"(?:[sd@]|[iufgxXcer](?!\p{L}))",
            r"(?<![\w%])%\d\b|\\[nrt]|(?<![^\s(]):[a-z][a-z_]+\b(?!:)",
        ]
    ),
    "tag": r"""</?(?:[A-Za-z][\w:.-]*|\d+)(?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]+))*\s*/?>""",
    "entity": r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[0-9a-fA-F]{1,6});",
    "identifier": "|".join(
        [
            r"(?<![\w.])[A-Za-z_][\w.]{0,80}\(\)",
            r"(?<![\w.])_*[A-Za-z][A-Za-z0-9]*(?:_+[A-Za-z0-9]+)+_*",
            r"(?<![^\s(\[])--[a-z][a-z0-9-]*[a-z0-9](?:=[\w-]+)?",
            r"(?<![\w@])@[A-Za-z_]\w+",
        ]
    ),
    "emoji": r"(?:(?=\p{Emoji_Presentation}|\p{Emoji}\uFE0F|(?![©®™])\p{Extended_Pictographic})\X)+"
    r"|(?<![\w:]):(?:[a-z][a-z0-9_]{1,40}|[+-]1):(?![\w:])",
}
_ANY = regex.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
# Most sentences hold none of these, and the test is far cheaper than the search.
_HINT = regex.compile(r"[`/\\@{%$<&_\[\u203c-\U0010ffff]|\(\)|--|\.\w|:[a-z+-]")


def find_placeholders(text: str) -> list[Placeholder]:
    if not _HINT.search(text):
        return []
    return [
        Placeholder(Span(*match.span()), cast(PlaceholderKind, match.lastgroup))
        for match in _ANY.finditer(text)
    ]
