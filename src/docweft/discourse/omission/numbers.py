"""Numbers that the translation changed or lost."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import inf

import regex

from docweft.discourse.phenomenon import Change, Fault, Severity
from docweft.document import Edit, LanguagePair, Span
from docweft.language.locales import facts
from docweft.language.numbers import Number, find_numbers, knows_number_words
from docweft.language.quantities import conflict, conversions, is_symbol, unit_name

_IN_BRACKETS = regex.compile(r"(?<=\([^()\d]{0,20})")
_ONE_MARK_FOR_BOTH = regex.compile(r"(?<![\d.,])\d{1,3}([.,])\d{3}(?:\1\d{3})*\1\d{1,2}(?![.,]?\d)")
_RECAST = {7, 7.5, 10, 12, 24, 30, 60}
"""Ratios of one span of time in two units, as in two weeks and "quinze jours"."""
_ROUNDING, _MISCALCULATION = 0.15, 0.3
"""By how much a conversion may be off and pass, and from where on it is wrong."""
_AFTER_A_NAME = regex.compile(r"(?<=\w \p{Lu}\p{L}{1,3} )")
_ROUGHLY = regex.compile(r"['’]?s\b|-(?:ish|something|odd)")  # the 1980s
_IN_A_WORD = regex.compile(r"(?:st|nd|rd|th)\b|-\p{L}")  # 16th, 16-year-old
_MOST_TWINS = 6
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
    if len(found) <= 2 * _MOST_NUMBERS:
        comparison = _Comparison(source, target, languages, sentence, given, found)
        yield from comparison.other_quantities()
        yield from comparison.other_values()


@dataclass
class _Comparison:
    source: str
    target: str
    languages: LanguagePair
    sentence: int
    given: list[Number]
    found: list[Number]

    def other_quantities(self) -> Iterator[Fault]:
        """Numbers that kept their value, but not their unit or their sign."""
        for number in self.given:
            same = [other for other in self.found if other.value == number.value]
            if number.form == "loose" or not same:
                continue
            other, twins = same[0], [one for one in self.given if one.value == number.value]
            pairs = list(product(twins[:_MOST_TWINS], same[:_MOST_TWINS]))
            if all(conflict(a.units, b.units) for a, b in pairs) and not self._is_converted(number):
                mended = self._with_own_unit(number, other)
                yield self._became("number-unit", "error", number.extent, other.extent, mended)
            elif all(a.is_negative != b.is_negative for a, b in pairs) and (
                severity := self._severity_of_sign(number, other)
            ):
                written = other.extent.of(self.target)
                mended = f"-{written}" if number.is_negative else written[1:]
                yield self._became("number-sign", severity, number.extent, other.extent, mended)

    def other_values(self) -> Iterator[Fault]:
        new, lost = _without_counterpart(self.found, self.given), _without_counterpart(self.given, self.found)
        converted = list(filter(self._is_converted, lost))
        # One unit may serve several numbers, as in "1 to 4 inches".
        has_conversion = bool(converted) or any(number.convertible for number in lost)
        lost = [number for number in lost if number.form != "loose" and number not in converted]
        rivals = [
            other
            for other in new
            if other.form != "loose" and all(_error_of(number, other) > _ROUNDING for number in self.given)
        ]
        reads_words, is_one_for_one = all(map(knows_number_words, self.languages)), len(rivals) == len(lost)
        for number in sorted(lost, key=lambda number: all(number.groups != other.groups for other in rivals)):
            is_free = has_conversion or self._is_aside(number) or self._may_be_recounted(number)
            may_be_unread = not reads_words and number.value <= 100
            if rivals and (is_one_for_one or not may_be_unread):
                other = min(rivals, key=partial(self._distance, number))
                rivals.remove(other)
                if number.form != other.form:
                    is_free |= _goes_on(number, self.given) or _goes_on(other, self.found)
                by_units = _severity_with_units(number, other) if is_one_for_one and not converted else None
                yield self._changed(
                    number, other, by_units or ("note" if is_free else _severity_of_change(number, other))
                )
            elif number.form == "digits" and number.value > 1:
                may_be_a_word = any(other.value > 1 for other in new) if reads_words else may_be_unread
                yield self._missing(number, is_doubtful=is_free or may_be_a_word)

    def _with_own_unit(self, number: Number, other: Number) -> str | None:
        """Never the source's word. The wrong unit shows the sense: pounds that became kilos are a weight."""
        sign = self.source[number.extent.start : number.span.start]
        figure, unit = other.span.of(self.target), self.source[number.span.end : number.extent.end]
        if not unit or is_symbol(unit.strip().lstrip("-")):
            return sign + figure + unit
        if other.scale > 1:  # Some languages need a word between: trois millions de livres.
            return None
        measured = {one.dimension for one in other.units}
        meant = frozenset(one for one in number.units if one.dimension in measured)
        name = unit_name(meant, float(number.value), self.languages.target)
        return sign + figure + name if name else None

    def _is_converted(self, number: Number) -> bool:
        return any(_error_of(number, other) <= _ROUNDING for other in self.found)

    def _is_aside(self, number: Number) -> bool:
        """A translator may change a rough figure, an example, or a conversion in brackets."""
        if number.value % 10 == 0 and _ROUGHLY.match(self.source, number.span.end):
            return True
        start, words = number.span.start, facts(self.languages.source).get("numbers", {}).get("examples")
        if _IN_BRACKETS.match(self.source, start) and any(
            0 < start - each.span.end < 50 for each in self.given
        ):
            return True
        before = self.source[max(start - 60, 0) : start]
        return bool(words and regex.search(rf"(?i)(?:{words})[^()]{{0,40}}\Z", before))

    def _may_be_recounted(self, number: Number) -> bool:
        """Counts in words get added up in a list, and parted from their scale: "six autres millions"."""
        values = {other.value for other in self.found}
        is_parted = any({number.value / scale, scale} <= values for scale in (10**3, 10**6, 10**9))
        return number.form == "words" and (is_parted or len(self.given) > 3)

    def _distance(self, number: Number, other: Number) -> tuple[bool, float]:
        apart = other.span.start / len(self.target) - number.span.start / len(self.source)
        return other.groups != number.groups, abs(apart)

    def _severity_of_sign(self, number: Number, other: Number) -> Severity | None:
        """A word may say the same, and a dash before a figure is often no minus."""
        is_temperature = any(unit.dimension == "temperature" for unit in number.units | other.units)
        if not number.is_negative:
            return "note" if is_temperature else None
        if not is_temperature and regex.search(r"\s[-–]\s", self.source[number.span.end :]):
            return "note"  # a pair of dashes
        if words := facts(self.languages.target).get("numbers", {}).get("below_zero"):
            return None if regex.search(rf"(?i)\b(?:{words})", self.target) else "warning"
        return "warning" if is_temperature else "note"

    def _changed(self, number: Number, other: Number, severity: Severity) -> Fault:
        if conflict(number.units, other.units):
            return self._became("changed-number", severity, number.extent, other.extent, None)
        # Only bare digits are spelled alike in every language.
        written = number.span.of(self.source)
        is_bare = written.isdecimal() and other.span.of(self.target).isdecimal()
        return self._became("changed-number", severity, number.span, other.span, written if is_bare else None)

    def _became(self, rule: str, severity: Severity, own: Span, span: Span, mended: str | None) -> Fault:
        message = f"“{own.of(self.source)}” in the source became “{span.of(self.target)}”"
        changes = (Change(self.sentence, Edit(span, mended)),) if mended else ()
        return Fault("omission", severity, message, self.sentence, span, own, changes=changes, rule=rule)

    def _missing(self, number: Number, *, is_doubtful: bool) -> Fault:
        """The other language may have words for "2nd", "100 percent sure" or "Euro 2012"."""
        is_ordinal = bool(_IN_A_WORD.match(self.source, number.span.end)) and number.value < 100
        is_in_name = bool(_AFTER_A_NAME.match(self.source, number.span.start))
        is_doubtful |= number.value == 100 or is_ordinal or is_in_name
        message, whole = f"the number “{number.span.of(self.source)}” is missing", Span(0, len(self.target))
        severity: Severity = "note" if is_doubtful else "warning"
        return Fault("omission", severity, message, self.sentence, whole, number.span, rule="missing-number")


def _goes_on(number: Number, numbers: list[Number]) -> bool:
    """A count in words may be part of an amount: "two dozen", "two thirds", "two and a half billion"."""
    gaps = (other.span.start - number.span.end for other in numbers if other.form == "loose")
    return number.form == "words" and any(0 < gap <= len(" and a ") for gap in gaps)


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
    # A scale that only the translation has was likely in the source too, in a spelling that is not known.
    if other.convertible or (
        number.scale == 1 < other.scale and other.value / (number.value or 1) in (10**6, 10**9)
    ):
        return "note"
    smaller, larger = sorted((float(number.value), float(other.value)))
    if number.form == other.form == "digits":
        hours = {each // 1 for each in number.readings and (number.value, *number.readings)}
        is_hour = number.groups[1:] in ((15,), (30,), (45,)) and other.value in hours  # 5:30 as 5時半
        return "note" if is_hour else "error"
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
