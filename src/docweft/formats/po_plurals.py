"""How many plural forms a language has in gettext, and which number takes which."""

import gettext
import re
from functools import cache
from typing import NamedTuple, cast

from docweft.document import PluralForm

_FEW = "n%10>=2 && n%10<=4 && (n%100<12 || n%100>14)"
_RULES = {
    "id ja km ko lo ms my th vi zh": "nplurals=1; plural=0;",
    "am fr ln oc pt_BR tl": "nplurals=2; plural=(n > 1);",
    "is mk": "nplurals=2; plural=(n%10!=1 || n%100==11);",
    "be bs hr ru sr uk": f"nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : {_FEW} ? 1 : 2);",
    "pl": f"nplurals=3; plural=(n==1 ? 0 : {_FEW} ? 1 : 2);",
    "cs sk": "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);",
    "lt": "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);",
    "lv": "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2);",
    "ro": "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);",
    "ga": "nplurals=3; plural=(n==1 ? 0 : n==2 ? 1 : 2);",
    "sl": "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);",
    "ar": "nplurals=6; plural=(n<3 ? n : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);",
}
_COUNTS = range(1001)
_OFTEN = 5
"""gettext tries those counts, and lets a form that takes fewer of them than this leave the number out."""
_SPELLED_OUT = 12
"""An engine may write a count up to this as a word."""


class Plurals(NamedTuple):
    header: str
    counts: tuple[tuple[int, ...], ...]
    """For each form, the counts that take it."""

    @property
    def forms(self) -> int:
        return len(self.counts)

    def serves_one(self, index: int) -> bool:
        """False where a single form serves all numbers."""
        return 1 < self.forms > index and 1 in self.counts[index]

    def form(self, index: int, *, is_singular: bool, within: range = _COUNTS) -> PluralForm:
        """`within` are the counts that an entry's `range:` flag allows."""
        counts = self.counts[index] if index < self.forms else ()
        example = 1 if is_singular else min(counts, key=lambda n: (n <= _SPELLED_OUT, n < 2, n), default=2)
        is_single = within is not _COUNTS and sum(count in within for count in counts) < 2
        return PluralForm(example, needs_count=len(counts) >= _OFTEN and not is_single)


@cache
def parse_plurals(header: str) -> Plurals | None:
    """None for a template's `nplurals=INTEGER`, or anything else that gettext would not take as a rule."""
    forms, rule = re.search(r"nplurals=\s*(\d\d?)\b", header), re.search(r"(?<!n)plural=([^;]+)", header)
    if not forms or not rule:
        return None
    try:
        chosen = list(map(gettext.c2py(rule[1]), _COUNTS))
    except (ValueError, ZeroDivisionError):
        return None
    if not all(0 <= index < int(forms[1]) for index in chosen):
        return None
    counts = (tuple(n for n in _COUNTS if chosen[n] == index) for index in range(int(forms[1])))
    return Plurals(header, tuple(counts))


def plurals_of(locale: str) -> Plurals:
    """The rule that gettext's users know, or else Babel's."""
    language = locale.partition("_")[0]
    rules = (rule for key in (locale, language) for keys, rule in _RULES.items() if key in keys.split())
    return cast(Plurals, parse_plurals(next(rules, None) or _babels_rule(language)))


def _babels_rule(language: str) -> str:
    from babel import localedata
    from babel.messages.plurals import get_plural

    return f"{get_plural(language)}" if localedata.exists(language) else "nplurals=2; plural=(n != 1);"
