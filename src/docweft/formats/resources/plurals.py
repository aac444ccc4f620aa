"""The plural categories of a locale, from CLDR."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from docweft.document import PluralForm

if TYPE_CHECKING:
    from babel import Locale

CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_COUNTS = (5, *range(1, 200), 0)
"""In the order in which they are liked as examples."""
_FRACTION_LIKE = 2
"""Where fractions have a form of their own, as in Russian, it is nearest to that of two."""


class Rule(NamedTuple):
    category_of: Callable[[float], str]
    forms: dict[str, PluralForm]
    """By category, in CLDR's order."""
    above_one: dict[str, int]
    """For each category, a count that English has in the plural, if it serves any."""
    required: frozenset[str]
    """Without those that only millions or fractions take, which most files leave to `other`."""


@cache
def locale_data(locale: str) -> "Locale | None":
    """None for a language that CLDR does not know."""
    from babel import Locale, UnknownLocaleError

    for tag in (locale, locale.partition("-")[0]):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(tag, sep="-")
    return None


@cache
def rule_of(locale: str, *, ordinal: bool = False) -> Rule | None:
    if not (known := locale_data(locale)):
        return None
    category_of = known.ordinal_form if ordinal else known.plural_form
    forms, above_one, required = {}, {}, {"other"}
    for category in CATEGORIES:
        if counts := [count for count in _COUNTS if category_of(count) == category]:
            forms[category] = PluralForm(counts[0], needs_count=len(counts) > 2)
            above_one[category] = next((count for count in counts if count > 1), counts[0])
            required.add(category)
        elif category == "other" or category in category_of.tags:
            is_for_fractions = category_of(1.5) == category
            forms[category] = PluralForm(_FRACTION_LIKE if is_for_fractions else _COUNTS[0], needs_count=True)
    return Rule(category_of, forms, above_one, frozenset(required))
