"""Numbers that the translation changed or lost."""

from collections.abc import Iterator

import regex

from docweft.discourse.phenomenon import Change, Fault, Severity
from docweft.document import Edit, LanguagePair, Span
from docweft.language.numbers import Number, find_numbers, knows_number_words

_AFTER_AN_AMOUNT = regex.compile(r"(?<=\d[^()]{0,30}\([^()\d]{0,20})")
_ONE_MARK_FOR_BOTH = regex.compile(r"(?<![\d.,])\d{1,3}([.,])\d{3}(?:\1\d{3})*\1\d{1,2}(?![.,]?\d)")
_RECAST = {7, 7.5, 10, 12, 24, 30, 60}
"""Ratios of one span of time in two units, as in two weeks and "quinze jours"."""


def number_faults(source: str, target: str, languages: LanguagePair, sentence: int) -> Iterator[Fault]:
    given = find_numbers(source, languages.source)
    if all(number.form == "loose" for number in given):
        return
    for match in _ONE_MARK_FOR_BOTH.finditer(target):
        if match[0] not in source:
            message = f"“{match[0]}” has the same mark for thousands and for decimals"
            yield Fault("omission", "error", message, sentence, Span(*match.span()))
    found = find_numbers(target, languages.target)
    reads_words = all(map(knows_number_words, languages))
    new = _without_counterpart(found, given)
    exact = [number for number in new if number.form != "loose"]
    lost = _without_counterpart(given, found)
    # One unit may serve several numbers, as in "1 to 4 inches".
    has_conversion = any(number.convertible for number in lost)
    for number in lost:
        if number.form == "loose":
            continue
        written = number.span.of(source)
        # An amount in brackets after another is a conversion for the source's readers.
        is_converted = has_conversion or bool(_AFTER_AN_AMOUNT.match(source, number.span.start))
        if exact:
            place = number.span.start / len(source)
            other = min(exact, key=lambda other: abs(other.span.start / len(target) - place))
            exact.remove(other)
            may_be_scaled = not reads_words and max(number.value, other.value) >= 10_000
            severity = "note" if is_converted or may_be_scaled else _severity_of_change(number, other)
            # Only bare digits are spelled alike in every language.
            is_bare = written.isdecimal() and other.span.of(target).isdecimal()
            changes = (Change(sentence, Edit(other.span, written)),) if is_bare else ()
            message = f"“{written}” in the source became “{other.span.of(target)}”"
            yield Fault("omission", severity, message, sentence, other.span, number.span, changes=changes)
        elif number.form == "digits" and number.value > 1:
            may_be_a_word = any(other.value > 1 for other in new) if reads_words else number.value <= 100
            # "2nd" may be part of a title that the other language has a word for.
            may_be_a_word |= number.value <= 12 and source[number.span.end :][:1].isalpha()
            may_be_a_word |= number.value == 100  # "100 percent sure"
            severity = "note" if is_converted or may_be_a_word else "warning"
            message = f"the number “{written}” is missing"
            yield Fault("omission", severity, message, sentence, Span(0, len(target)), number.span)


def _severity_of_change(number: Number, other: Number) -> Severity:
    if other.convertible:
        return "note"
    smaller, larger = sorted((float(number.value), float(other.value)))
    if number.form == other.form == "digits":
        return "error"
    # Words may spell the start of the figure, and go on "and a half": "las dos y media" is 2:30.
    words, digits = (number, other) if number.form == "words" else (other, number)
    if len(digits.groups) > 1 and digits.groups[0] == words.value:
        return "note"
    return "note" if larger / max(smaller, 1) in _RECAST else "warning"


def _without_counterpart(numbers: list[Number], others: list[Number]) -> list[Number]:
    regrouped = {group for other in others if _is_regrouped(other, numbers) for group in other.groups}
    return [
        number
        for number in numbers
        if not any(number.equals(other) or _share_a_scale(number, numbers, other, others) for other in others)
        and not _is_regrouped(number, others)
        and not (len(number.groups) == 1 and number.groups[0] in regrouped)
    ]


def _share_a_scale(number: Number, numbers: list[Number], other: Number, others: list[Number]) -> bool:
    """In "3 to 5 million" one word serves two numbers, so a side may lack it where the other has it."""
    if not number.groups or number.groups != other.groups or 1 not in (number.scale, other.scale):
        return False
    scale = number.scale * other.scale
    return all(any(scale in (each.scale, each.value) for each in side) for side in (numbers, others))


def _is_regrouped(number: Number, others: list[Number]) -> bool:
    """Whether a time, a date or a list has the same digits with other marks between them."""
    size = len(number.groups)
    if number.scale > 1 or size < 2:
        return False
    groups = [group for other in others for group in other.groups]
    if not _is_date(number):
        return any(tuple(groups[at : at + size]) == number.groups for at in range(len(groups)))
    if dates := list(filter(_is_date, others)):
        return any(_day_month_year(date) == _day_month_year(number) for date in dates)
    # The month may have become a name.
    missing = [group for group in number.groups if group % 100 not in (each % 100 for each in groups)]
    return len(missing) <= 1 and all(group <= 12 for group in missing)


def _is_date(number: Number) -> bool:
    return len(number.groups) == 3 and min(number.groups) > 0 and sorted(number.groups)[1] <= 31


def _day_month_year(date: Number) -> list[int]:
    """In no particular order, which differs by country, and without the century."""
    return sorted(group % 100 for group in date.groups)
