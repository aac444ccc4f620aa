"""What is copied as it is in any text: code, addresses, paths, names of functions and options, emoji."""

from collections.abc import Iterator
from typing import cast

import regex

from docweft.document import Span
from docweft.language.placeholders.parts import Placeholder, PlaceholderKind

# No ASCII quote, bracket or space, and no sentence punctuation at the end.
_URL_TAIL = r"""(?:[^\s<>"“”„«»()\[\]`、。，（）「」]|\([^\s()]*\))+(?<![.,;:!?'’…*])"""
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
            rf"(?<![\w/<.)\]])(?=/\.?[\w$%])(?:/\.?{_PATH_PART}){{2,}}/?",
            rf"(?<![\w./-])(?:[\w.-]{{1,80}}/){{0,12}}[\w.-]{{1,80}}\.(?:{_FILE_TYPES})\b",
        ]
    ),
    "entity": r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[0-9a-fA-F]{1,6});",
    "identifier": "|".join(
        [
            r"(?<![\w.])[A-Za-z_][\w.]{0,80}\(\)",
            r"(?<![\w.])_*[A-Za-z][A-Za-z0-9]*(?:_+[A-Za-z0-9]+)+_*|(?<!\w)__[a-z]+__(?!\w)",
            r"""(?<![^\s(\[|'"‘“„«»])(?P<option>--[a-z][a-z0-9-]*[a-z0-9])(?:=[\w-]+)?""",
            r"(?<![\w@])@[A-Za-z_]\w+",
        ]
    ),
    "emoji": r"(?:(?=\p{Emoji_Presentation}|\p{Emoji}\uFE0F|(?![©®™])\p{Extended_Pictographic})\X)+"
    r"|(?<![\w:]):(?:[a-z][a-z0-9_]{1,40}|[+-]1):(?![\w:`])",
}
_ANY = regex.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()))
# In report.txtファイル the name ends where the script changes, but in /wiki/東京 it goes on.
_UNSPACED = regex.compile(
    r"(?:[/=#]X++(*SKIP)(*FAIL)|X+)".replace("X", r"[\p{Han}\p{Hira}\p{Kana}\p{Hang}\p{Thai}ー]")
)


def find_literals(text: str) -> Iterator[Placeholder]:
    """A literal's `name` is what must stay: of `--colour=COLOUR`, the option."""
    spaced = text if text.isascii() else _UNSPACED.sub(lambda match: " " * len(match[0]), text)
    for match in _ANY.finditer(spaced):
        span = Span(*match.span())
        name = match["option"] or span.of(text).replace("\ufe0f", "")
        yield Placeholder(span, cast(PlaceholderKind, match.lastgroup), name)
