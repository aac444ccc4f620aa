"""Chooses the parsers for a string, and puts together what they find."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial

import regex

from docweft.document import Span
from docweft.language.placeholders.braces import gettext_overlooks, parse_icu, parse_java, parse_python_braces
from docweft.language.placeholders.interpolation import (
    INTERPOLATIONS,
    LIKELY_DIRECTIVE,
    likely_arguments,
    parse_interpolation,
    parse_time_format,
)
from docweft.language.placeholders.literals import find_literals
from docweft.language.placeholders.markup import parse_markdown, parse_sphinx, parse_tags
from docweft.language.placeholders.parts import Placeholder
from docweft.language.placeholders.printf import DIALECTS, parse_printf

PARSERS: dict[str, Callable[[str], Iterator[Placeholder]]] = {
    **{dialect: partial(parse_printf, dialect=dialect) for dialect in DIALECTS},
    **{syntax: partial(parse_interpolation, syntax=syntax) for syntax in INTERPOLATIONS},
    "python-brace": parse_python_braces,
    "java": parse_java,
    "icu": parse_icu,
    "time": parse_time_format,
}
# Most sentences hold none of these, and the test is far cheaper than the search.
_HINT = regex.compile(r"[`/\\@{}%$<&_*~\[\u203c-\U0010ffff]|\(\)|--|\.\w|:[a-z+-]|''")
_TIME_FORMAT = regex.compile(r"(?<![\w%])%[-_]?[YyHIMBbAa](?![A-Za-z\d])")
_APOSTROPHE = regex.compile(r"(?<=\p{L})'[\p{L} ]")
_ICU_CHOICE = regex.compile(r"\{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal)\s*+,")
_JAVA_ONLY = regex.compile(
    r"\{\d,choice,|(?<=\p{L})''\p{L}(?=.{0,200}\{\d)|\{\d\}.{0,200}\p{L}''\p{L}|''\{\d\}''"
)


def syntaxes_of(source: str, declared: Sequence[str] = ()) -> tuple[str, ...]:
    """Those that the file declares, or else that the source shows; never one that it is not valid in."""
    return tuple(
        syntax
        for syntax in declared or _guessed(source)
        if syntax not in PARSERS or _fits(source, syntax, is_compiled="gettext" in declared)
    )


def _fits(source: str, syntax: str, *, is_compiled: bool) -> bool:
    """A file of resources does not say which of its strings are formatted: "100% free" is not."""
    found = [each for each in PARSERS[syntax](source) if not (is_compiled and gettext_overlooks(each))]
    if any(each.kind == "broken" for each in found):
        return False
    if is_compiled:
        return True
    if syntax in DIALECTS:
        return bool(found) and not any(" " in each.span.of(source) for each in found)
    return not any(each.type == "quoted" and _APOSTROPHE.match(source, each.span.start) for each in found)


def _guessed(source: str) -> Iterator[str]:
    if "%" in source and _TIME_FORMAT.search(source):
        yield "time"
    elif "%" in source:
        dialect = "python" if "%(" in source else "objc" if "%@" in source else "c"
        written = [each.span for each in parse_printf(source, dialect)]
        if all(span.of(source) == "%%" or LIKELY_DIRECTIVE.match(source, span.start) for span in written):
            yield dialect
    if "{" in source and _ICU_CHOICE.search(source):
        yield "icu"
    elif "{" in source and _JAVA_ONLY.search(source):
        yield "java"


def parse(text: str, syntaxes: tuple[str, ...], protected: tuple[str, ...] = ()) -> Sequence[Placeholder]:
    """All that the parsers find, in reading order. An argument may lie inside a tag, an address or code."""
    is_plain = not protected and not syntaxes and not _HINT.search(text)
    return () if is_plain else _parsed(text, syntaxes, protected)


@lru_cache(maxsize=1024)
def _parsed(text: str, syntaxes: tuple[str, ...], protected: tuple[str, ...]) -> tuple[Placeholder, ...]:
    found = [
        each._replace(syntax=syntax)
        for syntax in syntaxes
        if syntax in PARSERS
        for each in PARSERS[syntax](text)
    ]
    arguments = _Claims(len(text), (each for each in found if each.kind != "broken"))
    choices = [each for each in found if each.kind == "choice"]
    # The braces of a choice are no variable's, and no address runs on into them.
    for start, end in (each.span for each in choices):
        text = f"{text[:start]}{' ' * (end - start)}{text[end:]}"
    others = _Claims(len(text), ())
    found += others.free(
        Placeholder(Span(*match.span()), "protected", match[0])
        for pattern in protected
        for match in regex.finditer(pattern, text)
        if match[0].strip()
    )
    found += others.free(parse_sphinx(text))
    literals = list(find_literals(text))
    found += others.free(each for each in literals if each.kind == "code")
    found += others.free(each for each in parse_tags(text) if not arguments.holds(each.span))
    found += others.free_pairs(parse_markdown(text))
    # Within an address, %20d is a space and a letter.
    addresses = _Claims(len(text), (each for each in literals if each.kind in ("url", "path")))
    found += arguments.free(
        each
        for each in likely_arguments(text)
        if not (each.syntax in ("weak", "printf", "numbered") and addresses.touches(each.span))
        and not (each.syntax == "weak" and others.touches(each.span))
    )
    found += others.free(each for each in literals if not arguments.holds(each.span))
    return tuple(sorted(found, key=lambda each: (each.span.start, -each.span.end)))


def find_placeholders(
    text: str, syntaxes: tuple[str, ...] | None = None, protected: tuple[str, ...] = ()
) -> list[Placeholder]:
    """The outermost ones, which do not overlap. Without `syntaxes`, the text's own are guessed."""
    outermost: list[Placeholder] = []
    for each in parse(text, syntaxes_of(text) if syntaxes is None else syntaxes, protected):
        if each.kind == "broken":
            continue
        if not outermost or outermost[-1].span.end <= each.span.start:
            outermost.append(each)
        elif each.span.end > (last := outermost[-1]).span.end:
            outermost[-1] = last._replace(span=Span(last.span.start, each.span.end))
    return outermost


class _Claims:
    """The characters that some placeholders have taken."""

    def __init__(self, length: int, placeholders: Iterable[Placeholder]) -> None:
        self._taken = bytearray(length)
        for each in placeholders:
            self._take(each.span)

    def _take(self, span: Span) -> None:
        self._taken[span.start : span.end] = b"\1" * (span.end - span.start)

    def touches(self, span: Span) -> bool:
        return 1 in self._taken[span.start : span.end]

    def holds(self, span: Span) -> bool:
        return 0 not in self._taken[span.start : span.end]

    def free(self, placeholders: Iterable[Placeholder]) -> Iterator[Placeholder]:
        """Those that touch no earlier one."""
        for each in placeholders:
            if not self.touches(each.span):
                self._take(each.span)
                yield each

    def free_pairs(self, placeholders: Iterator[Placeholder]) -> Iterator[Placeholder]:
        """Of openings that are each followed by their closing, both or neither."""
        for pair in zip(placeholders, placeholders, strict=True):
            if not any(self.touches(each.span) for each in pair):
                yield from self.free(pair)
