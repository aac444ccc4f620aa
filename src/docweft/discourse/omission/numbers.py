"""Numbers that the translation changed or lost."""

from collections.abc import Iterator
from math import inf

import regex

from docweft.discourse.phenomenon import Change, Fault, Severity
from docweft.document import Edit, LanguagePair, Span
from docweft.language.locales import facts
from docweft.language.numbers import Number, find_numbers, knows_number_words
from docweft.language.quantities import conflict, conversions

_IN_BRACKETS = regex.compile(r"(?<=\([^()\d]{0,20})")
_ONE_MARK_FOR_BOTH = regex.compile(r"(?<![\d.,])\d{1,3}([.,])\d{3}(?:\1\d{3})*\1\d{1,2}(?![.,]?\d)")
_RECAST = {7, 7.5, 10, 12, 24, 30, 60}
"""Ratios of one span of time in two units, as in two weeks and "quinze jours"."""
_ROUNDING, _MISCALCULATION = 0.15, 0.3
"""By how much a conversion may be off and pass, and from where on it is wrong."""
_MOST_NUMBERS = 300
"""Each is compared with each, so a table of more is left alone."""


def number_faults(source: str, target: str, languages: LanguagePair, sentence: int) -> Iterator[Fault]:
    given = find_numbers(source, languages.source)
    if all(number.form == "loose" for number in given) or len(given) > _MOST_NUMBERS:
        return
    for match in _ONE_MARK_FOR_BOTH.finditer(target):
        if match[0] not in source:
            message = f"“{match[0]}” has the same mark for thousands and for decimals"
            yield Fault("omission", "error", message, sentence, Span(*match.span()), rule="number-format")
    found = find_numbers(target, languages.target)
    for rule, severity, number, other in _other_quantities(given, found, target, languages.target):
        message = f"“{number.extent.of(source)}” in the source became “{other.extent.of(target)}”"
        edit = Edit(other.extent, _as_in_source(number, source, other, target))
        changes = (Change(sentence, edit),)
        yield Fault(
            "omission", severity, message, sentence, other.extent, number.extent, changes=changes, rule=rule
        )
    reads_words = all(map(knows_number_words, languages))
    new = _without_counterpart(found, given)
    lost = _without_counterpart(given, found)
    # One unit may serve several numbers, as in "1 to 4 inches".
    has_conversion = any(number.convertible for number in lost)
    converted = [
        (number, other) for number in lost for other in found if _error_of(number, other) <= _ROUNDING
    ]
    has_conversion |= bool(converted)
    lost = [number for number in lost if not any(number is one for one, _ in converted)]
    exact = [
        other
        for other in new
        if other.form != "loose" and not any(_error_of(number, other) <= _ROUNDING for number in given)
    ]
    is_one_for_one = len(exact) == sum(number.form != "loose" for number in lost)
    for number in lost:
        if number.form == "loose":
            continue
        written = number.span.of(source)
        is_converted = has_conversion or _is_aside(number, given, source, languages.source)
        if exact:
            place = number.span.start / len(source)
            other = min(exact, key=lambda other: abs(other.span.start / len(target) - place))
            exact.remove(other)
            severity = "note" if is_converted else _severity_of_change(number, other)
            if number.units and other.units and is_one_for_one and not converted:
                severity = _severity_with_units(number, other) or severity
            # Only bare digits are spelled alike in every language.
            is_bare = (
                written.isdecimal()
                and other.span.of(target).isdecimal()
                and not conflict(number.units, other.units)
            )
            changes = (Change(sentence, Edit(other.span, written)),) if is_bare else ()
            shown = (
                (number.extent, other.extent)
                if conflict(number.units, other.units)
                else (number.span, other.span)
            )
            message = f"“{shown[0].of(source)}” in the source became “{shown[1].of(target)}”"
            yield Fault(
                "omission",
                severity,
                message,
                sentence,
                other.span,
                number.span,
                changes=changes,
                rule="changed-number",
            )
        elif number.form == "digits" and number.value > 1:
            may_be_a_word = any(other.value > 1 for other in new) if reads_words else number.value <= 100
            # "2nd" may be part of a title that the other language has a word for.
            may_be_a_word |= number.value <= 12 and source[number.span.end :][:1].isalpha()
            may_be_a_word |= number.value == 100  # "100 percent sure"
            severity = "note" if is_converted or may_be_a_word else "warning"
            message = f"the number “{written}” is missing"
            yield Fault(
                "omission",
                severity,
                message,
                sentence,
                Span(0, len(target)),
                number.span,
                rule="missing-number",
            )


def _is_aside(number: Number, given: list[Number], source: str, language: str) -> bool:
    """A translator may change an example, or an amount in brackets that converts the one before it."""
    start, words = number.span.start, facts(language).get("numbers", {}).get("examples")
    if _IN_BRACKETS.match(source, start) and any(0 < start - each.span.end < 50 for each in given):
        return True
    return bool(
        words and regex.search(rf"(?i)(?:{words})[^()]{{0,40}}\Z", source[max(start - 60, 0) : start])
    )


def _other_quantities(
    given: list[Number], found: list[Number], target: str, language: str
) -> Iterator[tuple[str, Severity, Number, Number]]:
    """Numbers that kept their value, but not their unit or their sign."""
    for number in given:
        same = [other for other in found if other.value == number.value]
        if number.form == "loose" or not same:
            continue
        twins = [one for one in given if one.value == number.value]
        is_converted = any(_error_of(number, other) <= _ROUNDING for other in found)
        if not is_converted and all(conflict(one.units, other.units) for one in twins for other in same):
            yield "number-unit", "error", number, same[0]
        elif all(one.is_negative != other.is_negative for one in twins for other in same):
            is_temperature = any(unit.dimension == "temperature" for unit in number.units | same[0].units)
            words = facts(language).get("numbers", {}).get("below_zero")
            if number.is_negative and not (words and regex.search(rf"(?i)\b(?:{words})", target)):
                yield "number-sign", "warning" if words or is_temperature else "note", number, same[0]
            elif is_temperature and not number.is_negative:
                yield "number-sign", "note", number, same[0]


def _as_in_source(number: Number, source: str, other: Number, target: str) -> str:
    """The translation's own figures, with the source's sign or unit."""
    if conflict(number.units, other.units):
        before, after = (
            source[number.extent.start : number.span.start],
            source[number.span.end : number.extent.end],
        )
        return f"{before}{other.span.of(target)}{after}"
    written = other.extent.of(target)
    return f"-{written}" if number.is_negative else written[1:]


def _error_of(number: Number, other: Number) -> float:
    """By what share `other` is off as a conversion of `number`, beyond rounding to a whole."""
    values = [float(each.value) * (-1 if each.is_negative else 1) for each in (number, other)]
    slack = 0.5 * (other.value == int(other.value) and other.value > 1)
    exact = conversions(values[0], number.units, other.units) if number.units and other.units else []
    return min((max(abs(each - values[1]) - slack, 0) / (abs(each) or 1) for each in exact), default=inf)


def _severity_with_units(number: Number, other: Number) -> Severity | None:
    """Where both units are known, it shows whether a conversion was meant."""
    if number.units & other.units and number.form == other.form == "digits":
        return "error" if number.convertible else None
    if not conflict(number.units, other.units):
        return None
    return "warning" if _MISCALCULATION < _error_of(number, other) < inf else "note"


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
