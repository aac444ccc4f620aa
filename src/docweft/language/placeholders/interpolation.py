"""The syntaxes that only put a value in the place of a name, and the search for any syntax's arguments."""

import re
from collections.abc import Iterator
from itertools import count

import regex

from docweft.document import Span
from docweft.language.placeholders.parts import Placeholder, broken

_PATTERNS = {
    "i18next": re.compile(
        r"\{\{-?\s*+(?P<name>[^{},]*?[^{},\s])\s*+(?:,[^{}]*+)?\}\}|(?P<nested>\$t\([^()]*+\))|(?P<broken>\{\{)"
    ),
    "rails": re.compile(
        r"(?P<escape>%%(?=[{<]))|%\{(?P<name>\w++)\}|%<(?P<formatted>\w++)>[-+ #0\d.]*+[a-zA-Z]"
        r"|(?P<broken>%\{)"
    ),
    "qt": re.compile(r"%L?(?P<name>\d\d?|n)"),
    "kde": re.compile(r"%(?P<name>[1-9]\d?)"),
    "shell": re.compile(
        r"\$(?P<name>[A-Za-z_]\w*+)|\$\{(?P<braced>[A-Za-z_]\w*+)\}|(?P<broken>\$)", re.ASCII
    ),
}
INTERPOLATIONS = tuple(_PATTERNS)

# "50%off" and "5%s" are not formats; "%dpx" is.
_LIKELY_DIRECTIVE = (
    r"(?<!\d)%(?:\d+\$|\(\w+\))?[-+0#',]?(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh?|ll?|j|(?<!\d %)z)?"
    r"(?:[sd@]|[iufgxXcer](?![\p{Ll}&&\p{Latin}])|<PRI\w+>)"
)
LIKELY_DIRECTIVE = regex.compile(_LIKELY_DIRECTIVE, regex.V1)
_ANY = regex.compile(
    "|".join(
        [
            r"(?P<template>\{\{\{?[^{}]{1,200}\}\}\}?|\{%[^{}]{1,200}%\})",
            r"(?P<braces>[$%#]?\{(?:[\w.$\[\]-]{0,80})(?:[:!][^{}\s]{0,40})?"
            r"(?:,-?\d+(?::\w+)?|, ?(?:number|date|time)(?:, ?[^{},\s]{1,40})?)?\})",
            r"(?P<weak>\$\(\w+\)|\$[A-Z_][A-Z0-9_]+|%[A-Za-z_][A-Za-z0-9_]+%(?![A-Za-z])|\[\[[\w.]+\]\]"
            r"|\{[^{}\s]{1,80}\}|\\[nrt]|(?<![^\s(]):[a-z][a-z_]++(?![:`\p{Latin}]))",
            rf"(?P<printf>{_LIKELY_DIRECTIVE})",
            r"(?P<numbered>(?<![A-Za-z\d%])%\d(?![\dA-Za-z]))",
        ]
    ),
    regex.V1,
)
_TIME_FIELD = re.compile(r"%[-_0^EO]?[A-Za-z]")


def parse_interpolation(text: str, syntax: str) -> Iterator[Placeholder]:
    for match in _PATTERNS[syntax].finditer(text):
        span = Span(*match.span())
        if match.lastgroup == "broken":
            yield broken(span, f"{match[0]} starts no valid variable")
        elif match.lastgroup == "escape":
            yield Placeholder(span, "escape")
        else:
            yield Placeholder(span, "variable", match[match.lastgroup or 0])


def parse_time_format(text: str) -> Iterator[Placeholder]:
    """strftime's fields are kept from an engine, but a translator may choose others."""
    return (Placeholder(Span(*match.span()), "escape") for match in _TIME_FIELD.finditer(text))


def likely_arguments(text: str) -> Iterator[Placeholder]:
    """What looks like an argument in some syntax. `syntax` names the look; a `weak` one may well be text."""
    positions = {"printf": count(1), "braces": count()}
    for match in _ANY.finditer(text):
        look, name, type = match.lastgroup or "", match[0].replace(" ", ""), ""
        is_unnamed = name == "{}"
        if look == "printf" and "(" not in name:
            number, _, type = name[1:].rpartition("$")
            name, is_unnamed = number, not number
        name = str(next(positions[look])) if is_unnamed else name
        yield Placeholder(Span(*match.span()), "variable", name, type, syntax=look, is_unnamed=is_unnamed)
