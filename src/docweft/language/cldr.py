"""What Unicode's locale data says of a language's numbers, units and quotation marks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, cast

from docweft.formats.tags import region_of, script_of
from docweft.language.locales import locale_file

if TYPE_CHECKING:
    from babel import Locale


class QuotationMarks(NamedTuple):
    """Each is an opening and a closing mark."""

    outer: str
    inner: str


@cache
def cldr_locale(language: str) -> Locale | None:
    from babel import Locale, localedata

    return Locale(language) if localedata.exists(language) else None


def writes_percent_first(language: str) -> bool:
    """As Turkish does: %8."""
    locale = cldr_locale(language)
    return bool(locale and locale.percent_formats[None].pattern.startswith("%"))


@cache
def quotation_marks(locale: str) -> QuotationMarks | None:
    """Babel lacks these, so they lie in a table that `experiments/quotation_marks.py` writes."""
    lines = locale_file(".", "quotation-marks.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if line[0] != "#")
    known = {tag: QuotationMarks(outer, inner) for outer, inner, tags in rows for tag in tags.split()}
    language, script, region = locale.partition("-")[0], script_of(locale), region_of(locale)
    tags = f"{language}-{script}-{region}", f"{language}-{region}", f"{language}-{script}", language
    return next((known[tag] for tag in tags if tag in known), None)


def month_names(language: str) -> Iterator[tuple[int, str]]:
    """Those that are words, as they stand in a date and alone."""
    locale = cldr_locale(language)
    for context in ("format", "stand-alone") if locale else ():
        months = cast("Locale", locale).months[context]["wide"]
        yield from ((number, name) for number, name in months.items() if name.isalpha())


def scale_words(language: str) -> dict[str, int]:
    """The stems of "thousand", "million" and the like, and their abbreviations."""
    locale, words = cldr_locale(language), {}
    for length in ("long", "short") if locale else ():
        for patterns in cast("Locale", locale).compact_decimal_formats.get(length, {}).values():
            for size, pattern in patterns.items():
                if found := re.fullmatch(r"0\s([^\W\d]{3,})(?:'?\.'?)?", pattern.pattern):
                    words[found[1][:-1].lower() if found[1][5:] else found[1].lower()] = int(size)
    return words
