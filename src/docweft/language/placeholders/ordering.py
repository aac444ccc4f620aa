"""Which argument is a message's count, and how arguments are numbered once their order has changed."""

import re
from collections.abc import Sequence

from docweft.document import Edit, Span
from docweft.language.placeholders.parts import Placeholder

_COUNT = re.compile(
    r"#|%(?:\d+\$|\(\w+\))?[',]?\d*[ljz]*(?:[diu]|<PRI[diu]\w+>)|%L?n"
    r"|\W+(?:n|\w*(?i:count|num|total|amount)\w*)(?:\W+|\)s|, ?number\})"
)


def is_count(argument: str) -> bool:
    return bool(_COUNT.fullmatch(argument))


def numbering(text: str, arguments: Sequence[Placeholder], names: Sequence[str]) -> list[Edit]:
    """Gives unnamed arguments their positions in the source: `%d … %s` becomes `%2$d … %1$s`."""
    edits, stars = [], 0
    for at, (argument, name) in enumerate(zip(arguments, names, strict=True)):
        start, written = argument.span.start + 1, argument.span.of(text)
        if written[0] == "{":
            edits.append(Edit(Span(start, start), name.partition(".")[0].partition("[")[0]))
            continue
        # The arguments of %*d share their span, and the width comes first.
        if arguments[at + 1 : at + 2] and arguments[at + 1].span == argument.span:
            start += [index for index, mark in enumerate(written) if mark == "*"][stars]
            stars += 1
        else:
            stars = 0
        edits.append(Edit(Span(start, start), f"{name}$"))
    return edits
