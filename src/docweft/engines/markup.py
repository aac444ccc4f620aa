"""Moses's way to write suggestions into a source text: `<n translation="a||b" prob="0.5||0.5">word</n>`."""

import re
from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from xml.sax.saxutils import unescape

from docweft.document import Edit, Span, apply_edits
from docweft.engines.protocol import Choice, Suggestion
from docweft.errors import InputError

_SEPARATOR = "||"
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*("[^"]*"|'[^']*')""")
_OPENING = re.compile(rf"<(?P<name>\w+)(?P<attributes>(?:\s+{_ATTRIBUTE.pattern})+)\s*>")
_ATTEMPT = re.compile(r"<\w+\s(?:[^<>]*\s)?translation\s*=")
_QUOTES = {"&quot;": '"', "&apos;": "'", "&#x27;": "'", "&#39;": "'", "&#124;": "|"}


class Marked(NamedTuple):
    """A text without its markup. `removals` take the tags out of the original, as for `Text.edited`."""

    text: str
    suggestions: tuple[Suggestion, ...]
    removals: tuple[Edit, ...]


def parse_markup(text: str) -> Marked:
    """Read every element that has a `translation` attribute. Any other tag or entity is ordinary text."""
    suggestions: list[Suggestion] = []
    removals: list[Edit] = []
    removed = position = 0
    while attempt := _ATTEMPT.search(text, position):
        opening = _OPENING.match(text, attempt.start())
        if not opening:
            raise InputError(f"cannot read the markup at {text[attempt.start() :][:60]!r}")
        closing = f"</{opening['name']}>"
        end = text.find(closing, opening.end())
        inner = text[opening.end() : end]
        if end < 0 or not inner.strip() or _ATTEMPT.search(inner):
            raise InputError(f"{opening[0]} must be followed by plain words and {closing}")
        removed += len(opening[0])
        start = opening.end() - removed + len(inner) - len(inner.lstrip())
        suggestions.append(Suggestion(Span(start, start + len(inner.strip())), _choices(opening)))
        position = end + len(closing)
        removals += [Edit(Span(*opening.span()), ""), Edit(Span(end, position), "")]
        removed += len(closing)
    return Marked(apply_edits(text, removals), tuple(suggestions), tuple(removals))


def markup_around(span: Span, choices: Sequence[Choice], *, probabilities: bool) -> list[Edit]:
    """The two insertions that wrap a span in its suggestion."""
    texts = _SEPARATOR.join(
        escape(choice.text, quote=False).replace('"', "&quot;").replace("|", "&#124;") for choice in choices
    )
    attributes = f'translation="{texts}"'
    if probabilities:
        shares = _SEPARATOR.join(f"{choice.probability:.4g}" for choice in choices)
        attributes += f' prob="{shares}"'
    return [Edit(Span(span.start, span.start), f"<n {attributes}>"), Edit(Span(span.end, span.end), "</n>")]


def _choices(opening: re.Match[str]) -> tuple[Choice, ...]:
    attributes = {name: value[1:-1] for name, value in _ATTRIBUTE.findall(opening["attributes"])}
    texts = [unescape(text.strip(), _QUOTES) for text in attributes.get("translation", "").split(_SEPARATOR)]
    if not all(texts):
        raise InputError(f"{opening[0]} has an empty translation")
    if "prob" not in attributes:
        return tuple(Choice(text) for text in texts)
    try:
        probabilities = [float(number) for number in attributes["prob"].split(_SEPARATOR)]
    except ValueError:
        probabilities = []
    if len(probabilities) != len(texts) or not all(0 <= number <= 1 for number in probabilities):
        raise InputError(f"{opening[0]} needs one probability from 0 to 1 for each translation")
    return tuple(map(Choice, texts, probabilities))
