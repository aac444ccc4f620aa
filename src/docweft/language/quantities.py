"""Units of measure and currencies: their names in any language, from CLDR, and how they convert."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import regex

from docweft.document import Span
from docweft.language.cldr import cldr_locale


class Unit(NamedTuple):
    dimension: str
    size: float
    """In the dimension's base unit. Currencies have none."""
    name: str
    zero: float = 0.0


# CLDR's name, the size, and the symbols that every language understands. A speed counts as its length.
_TABLE = {
    "length": "millimeter .001 mm; centimeter .01 cm; meter 1 m; kilometer 1000 km; inch .0254; "
    "foot .3048 ft; yard .9144 yd; mile 1609.34; nautical-mile 1852; speed-mile-per-hour 1609.34 mph; "
    "speed-kilometer-per-hour 1000 km/h kph; speed-knot 1852",
    "area": "square-meter 1 m² m2; square-kilometer 1e6 km² km2; hectare 1e4; acre 4046.86; "
    "square-foot .0929; square-mile 2.59e6",
    "mass": "microgram 1e-6 µg μg mcg; milligram .001 mg; gram 1 g; kilogram 1000 kg kilo kilos; tonne 1e6; "
    "ton 907185; ounce 28.35 oz; pound 453.59 lb lbs; stone 6350.3",
    "volume": "milliliter .001 ml mL; centiliter .01 cl; deciliter .1 dl; liter 1 l L; gallon 3.785; "
    "pint .52; cup .24; fluid-ounce .0296",
    "duration": "millisecond .001 ms; second 1 sec; minute 60 min; hour 3600 h; day 86400; week 604800; "
    "month 2629800; year 31557600",
    "digital": "kilobyte 1e3 kB KB; megabyte 1e6 MB; gigabyte 1e9 GB; terabyte 1e12 TB",
    "power": "watt 1 W; kilowatt 1e3 kW; megawatt 1e6 MW; gigawatt 1e9 GW",
    "frequency": "hertz 1 Hz; kilohertz 1e3 kHz; megahertz 1e6 MHz; gigahertz 1e9 GHz",
    "concentr": "percent .01 % ％; permille .001 ‰",
    "temperature": "celsius 1 °C ℃ ºC; fahrenheit .5556 °F ℉ ºF",
}
_CURRENCIES = {
    "USD CAD AUD": "$ ＄ US$",
    "MXN ARS COP": "$",
    "EUR": "€",
    "GBP EGP FKP": "£",
    "JPY": "¥ ￥",
    "CNY": "¥ ￥",
    "RUB BYN": "₽",
    "INR PKR LKR": "₹",
    "CHF XOF XAF": "",
    "SEK NOK DKK CZK": "Kč",
    "PLN": "zł",
}
"""Currencies that share a word, such as "dollar", count as one. Each with its signs."""
_UNSPACED = r"[\p{Han}\p{Hira}\p{Kana}\p{Hang}\p{Thai}]"
_SHORTEST_INFLECTED = 5


def conflict(one: frozenset[Unit], other: frozenset[Unit]) -> bool:
    """Whether two readings measure the same thing, and cannot be the same unit."""
    pairs = [(a, b) for a in one for b in other if a.dimension == b.dimension]
    return bool(pairs) and not any(a == b or (a.size and 0.85 < a.size / b.size < 1.18) for a, b in pairs)


def conversions(value: float, one: frozenset[Unit], other: frozenset[Unit]) -> list[float]:
    """What a value comes to in the other unit. A difference of temperatures has no zero to move."""
    return [
        converted
        for a in one
        for b in other
        if a.dimension == b.dimension and a.size and a.size != b.size
        for converted in {(value - a.zero) * a.size / b.size + b.zero, value * a.size / b.size}
    ]


def unit_name(units: frozenset[Unit], value: float, language: str) -> str | None:
    """As it stands after that value; None if it is unclear which unit is meant, or what it is called."""
    from babel.units import format_unit

    locale, [unit, *others] = cldr_locale(language), units
    if not locale or others:
        return None
    count = int(value) if value == int(value) else 2
    if unit.dimension == "currency":
        names = _currency_names(unit, count, language)
        words = _shared_words(names) if names[1:] else set(names)
        return f" {words.pop()}" if len(words) == 1 else None
    name = format_unit(count, unit.name, "long", format="0", locale=locale)
    return name.removeprefix(str(count)) if name.startswith(str(count)) else None


def is_symbol(text: str) -> bool:
    """Whether every language writes the unit so."""
    return any(text in symbols for _, symbols in _units())


def unit_of(text: str, number: Span, language: str) -> tuple[frozenset[Unit], Span]:
    """What the unit beside a number may be ("pounds" is two), and the number's span with it."""
    before, after, meanings = _vocabulary(language)
    match = before.search(text, max(number.start - 5, 0), number.start) or after.match(text, number.end)
    if not match:
        return frozenset(), number
    key = match["symbol"] or match["word"].lower()
    return frozenset(meanings.get(key, ())), Span(
        min(match.start(), number.start), max(match.end(), number.end)
    )


@cache
def _vocabulary(language: str) -> tuple[regex.Pattern[str], regex.Pattern[str], dict[str, set[Unit]]]:
    symbols: dict[str, set[Unit]] = defaultdict(set)
    words: dict[str, set[Unit]] = defaultdict(set)
    for unit, own_symbols in _units():
        for symbol in own_symbols:
            symbols[symbol].add(unit)
        for word in _names(unit, language):
            is_inflected = len(word) >= _SHORTEST_INFLECTED and word[-1] in "aeiouyаеиоыяь"
            words[word[:-1] if is_inflected else word].add(unit)
    signs = _any_of(sign for sign, units in symbols.items() if min(units).dimension == "currency")
    ending = rf"(?:(?<=\p{{L}}{{{_SHORTEST_INFLECTED - 1}}})\p{{Ll}}{{1,3}})?"
    after = regex.compile(
        rf"[\s-]?(?:(?P<symbol>{_any_of(symbols)})(?![\p{{Latin}}\p{{Cyrillic}}\d'’])(?! ?/)"
        rf"|(?i:(?P<word>{_any_of(words)}))(?:(?<={_UNSPACED})|{ending}(?![\p{{Latin}}\p{{Cyrillic}}'’])))"
    )
    return regex.compile(rf"(?<!\d\s?)(?P<symbol>{signs})\s?-?\Z"), after, {**words, **symbols}


def _units() -> Iterator[tuple[Unit, list[str]]]:
    for dimension, rows in _TABLE.items():
        for name, size, *symbols in map(str.split, rows.split(";")):
            full_name = name if name.startswith("speed") else f"{dimension}-{name}"
            yield Unit(dimension, float(size), full_name, 32 * (name == "fahrenheit")), symbols
    for codes, signs in _CURRENCIES.items():
        yield Unit("currency", 0, codes), [*codes.split(), *signs.split()]


def _names(unit: Unit, language: str) -> Iterator[str]:
    """In lower case, for each plural form. Short ones, such as "in" and "a", are left out."""
    from babel.units import format_unit

    if not (locale := cldr_locale(language)):
        return
    for count in {locale.plural_form(count): count for count in (100, 11, 5, 2, 1)}.values():
        if unit.dimension == "currency":
            names = [name.lower() for name in _currency_names(unit, count, language)]
            yield from (*names, *(_shared_words(names) if names[1:] else ()))
            continue
        for length in ("long", "short"):
            written = format_unit(count, unit.name, length, locale=locale)
            name = " ".join(written.removeprefix(str(count)).lower().split())
            is_clear = length == "long" or len(name) > 2 or not regex.match(r"\p{Latin}|\p{Cyrillic}$", name)
            if is_clear and str(count) not in name and any(map(str.isalpha, name)):
                yield name


def _currency_names(unit: Unit, count: int, language: str) -> list[str]:
    from babel.numbers import get_currency_name

    return [get_currency_name(code, count, cldr_locale(language)) for code in unit.name.split()]


def _shared_words(names: list[str]) -> set[str]:
    return set.intersection(*(set(regex.findall(r"\w{4,}", name)) for name in names))


def _any_of(words: Iterable[str]) -> str:
    return (
        "|".join(regex.escape(word, literal_spaces=True) for word in sorted(words, key=len, reverse=True))
        or "(?!)"
    )
