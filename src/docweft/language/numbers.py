"""Finds the numbers in a text and reads their values, however the language spells them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from typing import Literal

import regex

from docweft.document import Edit, Span, apply_edits
from docweft.language.cldr import month_names, scale_words
from docweft.language.locales import facts, locale_table
from docweft.language.quantities import Unit, unit_of

_NUMERAL = regex.compile(
    r"(?P<grouped>[1-9]\d{0,2}(?:[ \u00a0\u202f\u2009'’]\d{3}(?!\d))+(?:[.,]\d+)?)"
    r"|\d\d?/\d\d?/\d\d(?:\d\d)?(?!\d)|\d{4}-\d\d-\d\d(?!\d)"
    r"|(?P<clock>(?<!\d:)(?:[01]?\d|2[0-4])(?::|\s?h\s?)[0-5]\d(?![\d:]))"
    r"|\d{1,30}(?:[.,]\d{1,30}){0,12}"
)
# The unit may follow the end of a range, as in "6-8 p.m."
_HOUR = regex.compile(
    r"(?:\s?(?:[-–]|\p{L}{1,5})\s?\d\d?(?:[:.]\d\d)?)?"
    r"\s?(?:[ap]\.?\s?m\b|h\b|heures?\b|horas\b|uhr\b|o['’]clock)",
    regex.IGNORECASE,
)
_ROMAN = regex.compile(r"\b(?=[IVX])(X{0,3})(IX|IV|V?I{0,3})(?=(?:e|er|ème|º)?\b)(?<=[IVX])")
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_IN_A_NAME = regex.compile(r"(?<=[a-z]|[A-Z]{2})\d(?![.,]?\d)|\dx\d(?!\d)")  # m2, MP3, 4x4
# A dash after a word or a number joins them; one that starts a line or has a mate is punctuation.
_MINUS = regex.compile(r"(?:(?<=(?<!\d\S{0,3})\s|[(\[=:\p{Han}\p{Hira}\p{Kana}])[-–]|^-|[−－])\p{Sc}?\Z")
_LINK = regex.compile(r" \p{L}{1,2}[ '’]")  # millions d'euros
_NOWHERE = Span(0, 0)
_WORD_GOES_ON = regex.compile(r"\p{L}|-et-")
_NEXT_WORD = regex.compile(r"[\s-]?(°?\p{L}+)")


@dataclass(frozen=True, slots=True)
class Number:
    """`loose` is for words such as "dozen" or "third", which a translation need not keep as numbers."""

    span: Span
    value: Decimal
    form: Literal["digits", "words", "loose"]
    readings: frozenset[Decimal] = frozenset()
    """Other values that it may rightly become: 17 for 5 p.m., 80 for the 1980s."""
    groups: tuple[int, ...] = ()
    """Its runs of digits: 5 and 30 for 5:30."""
    scale: int = 1
    """The factor of a word after the digits, such as "million". It is part of `value`."""
    convertible: bool = False
    """Whether its unit is one that translators convert, such as miles."""
    is_negative: bool = False
    """Whether it has a minus sign, which is no part of `value`."""
    units: frozenset[Unit] = frozenset()
    """What its unit may be."""
    extent: Span = _NOWHERE
    """`span` with the sign and the unit."""

    def equals(self, other: "Number") -> bool:
        return self.value == other.value or self.value in other.readings or other.value in self.readings


def find_numbers(text: str, language: str) -> list[Number]:
    """In reading order. Number words are found in the languages that have a file of facts."""
    reader = _reader(language)
    numerals = list(reader.signed_numerals(text))
    rest = _without(text, numerals)
    for number in (reader.numeral(match, rest) for match in _NUMERAL.finditer(rest)):
        last = numerals[-1] if numerals else None
        is_rest = last and last.scale == 1000 and rest[last.span.end : number.span.start] == " "
        if last and is_rest and number.value < 1000 * number.scale:  # 2 mil 600 millones
            span, value = Span(last.span.start, number.span.end), last.value * number.scale + number.value
            number = replace(numerals.pop(), span=span, value=value, groups=(), scale=number.scale * 1000)
        elif last and last.scale > number.scale > 1 and rest[last.span.end : number.span.start] == " ":
            span = Span(last.span.start, number.span.end)  # 1 million 200 thousand
            number = replace(numerals.pop(), span=span, value=last.value + number.value, groups=())
        numerals.append(number)
    words = [*reader.number_words(_without(text, numerals)), *reader.months(text)]
    romans = [
        Number(Span(*match.span()), Decimal(10 * len(match[1]) + _ROMAN_UNITS.index(match[2])), "loose")
        for match in _ROMAN.finditer(text)
    ]
    numbers = sorted([*numerals, *words, *romans], key=lambda number: number.span)
    return [_as_quantity(number, text, language) for number in numbers]


def _without(text: str, numbers: list[Number]) -> str:
    return apply_edits(text, [Edit(each.span, "#" * len(each.span.of(text))) for each in numbers])


def _as_quantity(number: Number, text: str, language: str) -> Number:
    units, extent = unit_of(text, number.span, language)
    if not units and number.scale > 1 and (link := _LINK.match(text, number.span.end)):
        units, extent = unit_of(text, Span(number.span.start, link.end()), language)
        extent = extent if units else number.span
    start = number.span.start
    minus = _MINUS.search(text, max(start - 2, 0), start) if number.form == "digits" else None
    extent = Span(min(extent.start, minus.start()), extent.end) if minus else extent
    return replace(number, is_negative=bool(minus), units=units, extent=extent)


def knows_number_words(language: str) -> bool:
    return "numbers" in facts(language)


class _Reader:
    def __init__(self, language: str) -> None:
        known = facts(language).get("numbers", {})
        self._decimal_marks = known.get("decimal_marks", ".,")
        self._compounds = known.get("compounds", False)
        self._converted_units = set(known.get("converted_units", "").split())
        self._cardinals, self._abbreviations, loose = (
            {word: int(value) for value, words in known.get(name, {}).items() for word in words.split()}
            for name in ("cardinals", "abbreviations", "loose")
        )
        numerals = locale_table(language, "numerals")
        self._signs, tenths = (
            {sign: int(value) for value, signs in numerals.get(name, {}).items() for sign in signs}
            for name in ("signs", "abbreviations")
        )
        self._abbreviations |= tenths
        sign, figure = (
            f"[{''.join(self._signs)}]" if self._signs else "(?!)",
            r"\d{1,9}(?:,\d{3})*(?:\.\d{1,9})?",
        )
        filler = f"[{numerals['fillers']}]?" if "fillers" in numerals else ""
        self._signed = regex.compile(
            rf"(?<![\d.,])(?! )(?:(?: ??(?P<part>{figure}) ?{filler})?(?P<part>{sign})){{1,20}}"
            rf"(?P<part>\d{{1,4}}(?:,\d{{3}})?)?"
        )
        self._months = {name: number for number, name in month_names(language)}
        self._month = regex.compile(rf"\b(?:{_any_of(list(map(regex.escape, self._months)))})\b")
        self._values = loose | self._cardinals
        end = "" if self._compounds else r"\b"
        joiner = f"(?:(?:{_any_of(known.get('joiners', '').split())})[ -]?)?"
        word = f"(?P<word>{_any_of(list(self._values))}){end}"
        scale = _any_of([word for word, value in self._cardinals.items() if value >= 1000])
        self._run = regex.compile(rf"\b{word}(?:[ -]?{joiner}{word})*", regex.IGNORECASE)
        if not self._cardinals and not self._signs:
            stems = scale_words(language)
            self._values |= stems
            scale, end = _any_of(list(stems)), r"(?:(?<=\p{L}{4})\p{L}{0,3})?\b"
        self._scales = regex.compile(rf"(?:[\s-]?{joiner}(?P<word>{scale}){end}){{1,2}}", regex.IGNORECASE)

    def months(self, text: str) -> Iterator[Number]:
        """Another language may write October as 10."""
        for match in self._month.finditer(text):
            yield Number(Span(*match.span()), Decimal(self._months[match[0]]), "loose")

    def signed_numerals(self, text: str) -> Iterator[Number]:
        """1億2000万 is 120 million. Signs without digits are often part of a word, and so are loose."""
        for match in self._signed.finditer(text) if self._signs else ():
            total = group = current = Decimal(0)
            for part in match.captures("part"):
                value = Decimal(self._signs[part] if part in self._signs else part.replace(",", ""))
                if part not in self._signs or value < 10:
                    current = current * 10 + value
                elif value < 10_000:
                    group, current = group + (current or 1) * value, Decimal(0)
                else:
                    total = (
                        ((total + group + current) or 1) * value
                        if value > total
                        else total + (group + current) * value
                    )
                    group = current = Decimal(0)
            whole = total + group + current
            # The last sign may belong to the next word, as in 5千米, kilometres.
            last = self._signs.get(match[0][-1])
            readings = {whole / last} if last in (100, 1000) else set()
            readings |= {whole * self._abbreviations.get(text[match.end() : match.end() + 1], 1)}
            form: Literal["digits", "loose"] = "digits" if match[0][0].isdecimal() else "loose"
            yield Number(Span(*match.span()), whole, form, frozenset(readings), scale=10_000)

    def numeral(self, match: regex.Match[str], text: str) -> Number:
        span, groups = Span(*match.span()), tuple(map(int, regex.findall(r"\d+", match[0])))
        value, *others = self._values_of(match[0], groups)
        if match["clock"] or (value < 25 and len(groups) <= 2 and _HOUR.match(text, span.end)):
            value = groups[0] + Decimal(groups[1]) / 100 if match["clock"] else value
            others = [(value + 12) % 24]
            if len(groups) == 2:
                others.append(value * 100)  # 0530
        if len(groups) == 1 and text[span.start - 1 : span.start] == ".":
            others.append(Decimal(f"0.{groups[0]:0{len(match[0])}}"))
        if regex.fullmatch(r"0\d[0-5]\d", match[0]):  # 0430 is a time of day
            others, groups = [value / 100], (groups[0] // 100, groups[0] % 100)
        if len(groups) == 1 and 1900 <= value < 2100:
            others.append(value % 100)
        scale = 1
        if scales := self._scales.match(text, span.end):
            span = Span(span.start, scales.end())
            for word in scales.captures("word"):
                scale *= self._value_of(word)
        readings = {other * scale for other in others}
        following = match[1].lower() if (match := _NEXT_WORD.match(text, span.end)) else ""
        if factor := self._abbreviations.get(following[:1] if self._signs else following):
            readings |= {reading * factor for reading in (value * scale, *readings)}
        convertible = following in self._converted_units or text[span.end : span.end + 1] in tuple("'\"′″")
        number = Number(span, value * scale, "digits", frozenset(readings), groups, scale, convertible)
        return replace(number, form="loose") if _IN_A_NAME.match(text, span.start) else number

    def _values_of(self, digits: str, groups: tuple[int, ...]) -> list[Decimal]:
        """The value by this language's marks first; 1,500 has a second one in a text that ignores them."""
        marks = regex.findall(r"[.,]", digits)
        whole = Decimal(regex.sub(r"\D", "", digits))
        if not marks:
            return [whole]
        *first, last = regex.split(r"[.,]", digits)
        fraction = whole.scaleb(-len(last))
        if len(marks) > 1:
            return [whole if marks[0] == marks[-1] else fraction]
        if len(last) != 3 or len(first[0]) > 3 or groups[0] == 0:
            return [fraction]
        return [fraction, whole] if marks[0] == self._decimal_marks[0] else [whole, fraction]

    def number_words(self, text: str) -> Iterator[Number]:
        for run in self._run.finditer(text):
            pieces = [Span(*span) for span in run.spans("word")]
            start = 0
            for end in range(1, len(pieces) + 1):
                if end == len(pieces) or not self._goes_on(text, pieces[end - 1], pieces[end]):
                    yield self._composed(text, pieces[start:end])
                    start = end

    def _goes_on(self, text: str, last: Span, following: Span) -> bool:
        """Twenty-five is one number; "two or three", "five six" and "ten and twenty" are two."""
        before, after = self._value_of(last.of(text)), self._value_of(following.of(text))
        between = text[last.end : following.start]
        if " " not in between and "-" not in between:
            return True
        if after in (100, 1000) or after >= 10**6:
            return not between.strip(" -") and before != after
        return before >= 20 and (before % 10 ** len(str(after)) == 0 or (before in (60, 80) and after < 20))

    def _composed(self, text: str, pieces: list[Span]) -> Number:
        values = [self._value_of(piece.of(text)) for piece in pieces]
        total = current = 0
        for value in values:
            if value == 100:
                current = (current or 1) * 100
            elif value >= 1000:
                total = ((total + current) or 1) * value if value > total else total + (current or 1) * value
                current = 0
            else:
                current += value
        span = Span(pieces[0].start, pieces[-1].end)
        number = Number(span, Decimal(total + current), "words", frozenset(map(Decimal, values[:1])))
        is_plain = all(_key(piece.of(text)) in self._cardinals for piece in pieces)
        # "One" is mostly an article or a pronoun, and "million" alone is rarely exact.
        is_vague = len(values) == 1 and (values[0] <= 1 or values[0] in (100, 1000) or values[0] >= 10**6)
        if is_plain and not is_vague and not _WORD_GOES_ON.match(text, span.end):
            following = match[1].lower() if (match := _NEXT_WORD.match(text, span.end)) else ""
            return replace(number, readings=frozenset(), convertible=following in self._converted_units)
        return replace(number, form="loose")

    def _value_of(self, word: str) -> int:
        # Matching in any case also finds spellings such as "ſix", which lower() does not undo.
        return self._values.get(_key(word), 1)


@cache
def _reader(language: str) -> _Reader:
    return _Reader(language)


def _key(word: str) -> str:
    return word.lower().replace(" ", "_").replace("-", "_")


def _any_of(words: list[str]) -> str:
    return "|".join(word.replace("_", "[ -]") for word in sorted(words, key=len, reverse=True)) or "(?!)"
