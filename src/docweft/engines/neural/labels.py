"""How OPUS-MT names languages: in target tokens such as `>>srp_Latn<<`, and in `source_lang`."""

import re
from collections.abc import Iterable
from functools import cache

from docweft.formats.tags import locale_of, region_of, script_of

_OWN_CODES = {"pob": "pt-BR", "pb": "pt-BR", "jap": "ja", "kor_Hang": "ko", "cnr": "sr-ME", "prs": "fa-AF"}
"""Where it departs from ISO 639, or a code implies a region."""


@cache
def label_locale(label: str) -> str | None:
    name = label.strip("<>")
    code, _, rest = name.partition("_")
    return locale_of(_OWN_CODES.get(name) or f"{_OWN_CODES.get(code, code)}_{rest}")


def names(label: str, language: str) -> bool:
    return (label_locale(label) or "").partition("-")[0] == language


def best_label(locale: str, labels: Iterable[str]) -> str | None:
    """One of the locale's language and script: of its region, else of none; and naming the script."""
    from langcodes import Language

    language = locale.partition("-")[0]
    own_codes = (language, Language.get(language).to_alpha3())

    def rank(label: str) -> tuple[bool, ...]:
        offered = label_locale(label) or ""
        region, code = region_of(offered), label.strip("<>").partition("_")[0]
        return region == region_of(locale), not region, f"{script_of(locale)}" in offered, code in own_codes

    fitting = (one for one in labels if names(one, language))
    return max(
        (one for one in fitting if script_of(label_locale(one)) == script_of(locale)), key=rank, default=None
    )


def may_cover(declared: str, language: str) -> bool:
    """False only if a model's `source_lang` or `target_lang` plainly names other languages.

    It may be a list (`ces+slk`), a macrolanguage (`hbs`), a family (`zle`) or a name of its own (`ROMANCE`).
    """
    from iso639 import Lang, is_language

    codes = [code for code in re.split("[+_]", declared) if re.fullmatch("[a-z]{2,3}", code)]
    macrolanguage = Lang(language).macro() if is_language(language) else None
    wider = ("mul", macrolanguage.pt1, macrolanguage.pt3) if macrolanguage else ("mul",)
    return not codes or any(
        names(code, language)
        or code in wider
        or not label_locale(code)
        or (is_language(code) and bool(Lang(code).pt5))
        for code in codes
    )
