"""How many plural forms a language has in gettext, and which number takes which."""

import gettext
import re
from typing import NamedTuple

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


class Plurals(NamedTuple):
    header: str
    forms: int
    singular: int | None
    """The form for one thing; None where a single form serves all numbers."""


def parse_plurals(header: str) -> Plurals | None:
    """None for a template's `nplurals=INTEGER`, or anything else that is no rule."""
    match = re.match(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+)", header)
    try:
        return match and Plurals(
            header, int(match[1]), gettext.c2py(match[2])(1) if match[1] != "1" else None
        )
    except (ValueError, ZeroDivisionError):
        return None


def plurals_of(locale: str) -> Plurals:
    rules = (
        rule
        for key in (locale, locale.partition("_")[0])
        for keys, rule in _RULES.items()
        if key in keys.split()
    )
    return parse_plurals(next(rules, "")) or Plurals("nplurals=2; plural=(n != 1);", 2, 0)
