"""Finds the other languages that pages embed: JSX, JavaScript, Hugo's shortcodes and Liquid's tags."""

import re
from typing import Literal, NamedTuple

from docweft.document import Span
from docweft.formats import limits

_JAVASCRIPT = re.compile(
    r""""(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`|/\*.*?\*/|(?<![:\w])//[^\n]*"""
    r"|(?P<open>\{)|(?P<close>\})|(?P<blank>\n[ \t]*(?=\n))",
    re.DOTALL,
)
_JSX_NAME = re.compile(r"<(/?)([A-Za-z][\w.:-]*+|(?=>))")
_JSX_PART = re.compile(
    r"""\s*+(?:(?P<end>/?>)|(?P<name>[\w:@#.-]++)(?:\s*=\s*(?:(?P<value>"[^"]*"|'[^']*')|(?=\{)|[^\s>]+))?|(?=\{))"""
)
TEMPLATE = re.compile(
    r"\{\{[<%].{0,3000}?[>%]\}\}|\{%.{0,3000}?%\}|\{#\s.{0,3000}?#\}|\{\{.{0,1000}?\}\}", re.DOTALL
)
_TEMPLATE_NAME = re.compile(r"\{(?:\{[<%#]|[%#])-?\s*(/(?!\*)|end)?\s*([\w/.-]*)")
_PARAMETER = re.compile(r"""([\w-]+)\s*[=:]\s*("(?:[^"\\]|\\.)*+"|'[^']*')""")
_SHOWN = frozenset(
    re.findall(
        r"\S+",
        "alt aria-label caption content description header heading label placeholder subtitle summary text "
        "title tooltip",
    )
)
"""The attributes that components and shortcodes show to the reader."""
_HOLD_CODE = frozenset(
    re.findall(
        r"\S+", "chart code codeblock comment highlight katex math mermaid plantuml pre script style svg"
    )
)


class Tag(NamedTuple):
    name: str
    kind: Literal["open", "close", "empty", "value"]
    """A `value`, such as `{{ site.name }}`, reads as a word."""
    end: int
    texts: tuple[Span, ...] = ()
    """The values of its attributes that are shown, with their quotes."""
    is_template: bool = False

    @property
    def is_component(self) -> bool:
        return not self.is_template and self.name[:1].isupper() and not self.name.isupper()

    @property
    def holds_code(self) -> bool:
        return self.kind == "open" and self.name.lower() in _HOLD_CODE

    def element_end(self, text: str, end: int) -> int | None:
        """Where the tag that closes it ends."""
        name = re.escape(self.name)
        pattern = rf"\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}|\{{%-?\s*end{name}\s*-?%\}}"
        found = re.compile(pattern if self.is_template else rf"</{name}\s*>").search(text, self.end, end)
        return found and found.end()


def expression_end(text: str, start: int, end: int) -> int | None:
    """Where the braces that open at `start` close."""
    depth = 0
    for token in _JAVASCRIPT.finditer(text, start, end):
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if not 0 < depth <= limits.NESTING:
            return None if depth else token.end()
    return None


def statements_end(text: str, start: int) -> int:
    """Imports and exports end at the first blank line that is outside braces."""
    depth, first_blank = 0, None
    for token in _JAVASCRIPT.finditer(text, start):
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if token.lastgroup == "blank":
            first_blank = first_blank or token.start()
            if depth <= 0:
                return token.start()
        if depth > limits.NESTING:
            break
    return first_blank if depth > 0 and first_blank else len(text)


def jsx_at(text: str, start: int, end: int) -> Tag | None:
    if not (opening := _JSX_NAME.match(text, start, end)):
        return None
    position = opening.end()
    texts: list[Span] = []
    while part := _JSX_PART.match(text, position, end):
        position = part.end()
        if part["end"]:
            kind: Literal["open", "close", "empty"] = "empty" if part["end"] == "/>" else "open"
            return Tag(opening[2], "close" if opening[1] else kind, position, tuple(texts))
        if part["value"] and part["name"] in _SHOWN:
            texts.append(Span(*part.span("value")))
        elif text.startswith("{", position):
            if not (closed := expression_end(text, position, end)):
                return None
            position = closed
    return None


def template_at(text: str, start: int, end: int) -> Tag | None:
    if not (whole := TEMPLATE.match(text, start, end)):
        return None
    if not (opening := _TEMPLATE_NAME.match(text, *whole.span())):
        return Tag("", "value", whole.end(), is_template=True)
    name = opening[2]
    texts = tuple(
        Span(*parameter.span(2))
        for parameter in _PARAMETER.finditer(text, opening.end(), whole.end())
        if parameter[1] in _SHOWN or (name, parameter[1]) == ("tab", "name")
    )
    is_empty = whole[0][:-3].rstrip().endswith("/")
    return Tag(name, "close" if opening[1] else "empty" if is_empty else "open", whole.end(), texts, True)
