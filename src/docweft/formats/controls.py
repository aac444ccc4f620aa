"""Control characters, which steer terminals and cut strings short in other programs."""

import re

from docweft.document import Edit, Span, Text

_CONTROL = re.compile("[\0-\b\x0e-\x1f\x7f-\x84\x86-\x9f]")


def visible(text: str) -> str:
    """With `\\u001b` for ESC and the like, which in JSON is still the same text."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def without_controls(words: str, allowed: str = "") -> str:
    return _CONTROL.sub(lambda match: match[0] * (match[0] in allowed), words)


def without_new_controls(text: Text, source: str) -> Text:
    """What an engine or a glossary brought in is taken out; the source's own stay."""
    new = [Edit(Span(*one.span()), "") for one in _CONTROL.finditer(text.plain) if one[0] not in source]
    return text.edited(new) if new else text
