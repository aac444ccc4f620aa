"""Finds the syntax in a software message that divides it into separate texts.

    You have {n, plural, one {# file} other {# files}}.\\nRetry?
             ^^^^^^^^^^^^^^^^^      ^^^^^^^^^       ^^ ^^

It must stay in its order, so it is kept out of the sentences rather than masked within one.
"""

from collections.abc import Iterator

import regex

from docweft.document import Span

_SELECTOR = r"\s*(?:=\d+|\w+)\s*\{"
_CHOICE = regex.compile(
    rf"\{{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,(?:\s*offset:\s*\d+)?{_SELECTOR}"
)
_IN_A_BRANCH = regex.compile(
    rf"(?P<opening>{_CHOICE.pattern})|\{{[^{{}}]*\}}|(?P<next>\}}{_SELECTOR})|(?P<closing>\}}\s*\}})|(?P<count>#)"
)
_LINE_BREAKS = regex.compile(r"(?:\\[nrt])+(?![\p{Ll}\\])|(?<=[.!?:])(?:\\[nrt])+")
# Engines take the two variables of "Could not open %s: %s" for one name, or for all that there is to say.
_REASON = regex.compile(r"""(?<=(?:%[\w$()]{1,30}|\})['"”]?: )(?:%(?:\d\$|\(\w+\))?s|\{\w*\})$""")


def dividers(text: str) -> list[Span]:
    """ICU plural and select syntax, escaped line breaks that no sentence runs over, and an error's reason."""
    breaks = [Span(*match.span()) for match in _LINE_BREAKS.finditer(text)] if "\\" in text else []
    reason = [Span(*match.span())] if ": " in text and (match := _REASON.search(text)) else []
    return breaks + reason + [span for kind, span in _choice_syntax(text) if kind != "count"]


def counts(text: str) -> list[Span]:
    """Each # that stands for the number in a plural's branch."""
    return [span for kind, span in _choice_syntax(text) if kind == "count"]


def _choice_syntax(text: str) -> Iterator[tuple[str, Span]]:
    depth = position = 0
    while match := (_IN_A_BRANCH if depth else _CHOICE).search(text, position):
        kind, position = match.lastgroup if depth else "opening", match.end()
        depth += (kind == "opening") - (kind == "closing")
        if kind:
            yield kind, Span(*match.span())
