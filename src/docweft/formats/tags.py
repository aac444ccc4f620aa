"""Language tags as files write them."""

import re
from collections.abc import Iterable
from functools import lru_cache

_RIGHT_TO_LEFT = frozenset({"Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"})
GETTEXT_MODIFIERS = {"latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva", "valencia": "valencia"}
"""What follows the `@` in a locale such as `sr@latin`, and its subtag."""


@lru_cache(maxsize=256)
def primary(tag: str | None) -> str | None:
    """`fr` for fr, FR-ca, fr_FR or fr@euro; None for what names no language, such as `any` or `xx`."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_@.].*)?", (tag or "").strip().lower())
    if not match or match[1] in ("any", "all", "und", "mul", "zxx"):
        return None
    from langcodes import Language

    language = Language.get(match[1]).prefer_macrolanguage()
    return None if not language.is_valid() else "nb" if language.language == "no" else language.language


@lru_cache(maxsize=256)
def locale_of(tag: str | None) -> str | None:
    """The whole tag as BCP 47 writes it: `pt-BR` for pt_br or pt_BR.UTF-8, `sr-Latn` for sr@latin."""
    if not (language := primary(tag)):
        return None
    written, _, modifier = (tag or "").strip().lower().partition("@")
    subtags = [*re.split("[-_]", written.partition(".")[0])[1:], GETTEXT_MODIFIERS.get(modifier, "")]
    subtags = subtags[: next((at for at, each in enumerate(subtags) if len(each) == 1), len(subtags))]
    scripts = [each.title() for each in subtags if re.fullmatch("[A-Za-z]{4}", each)]
    regions = [each.upper() for each in subtags if re.fullmatch(r"(?!xx|zz)[a-z]{2}|\d{3}", each)]
    variants = [each for each in subtags if re.fullmatch(r"[a-z\d]{5,8}|\d[a-z\d]{3}", each)]
    from langcodes import tag_is_valid

    # Files have made-up subtags, as in en-EN or es-ES_tradnl.
    known = (each for each in (*scripts[:1], *regions[:1], *variants) if tag_is_valid(f"{language}-{each}"))
    return "-".join([language, *known])


@lru_cache(maxsize=256)
def script_of(locale: str) -> str | None:
    """The script that a locale names, or is usually written in: `Hant` for zh-TW."""
    from langcodes import Language

    return Language.get(locale).maximize().script


def is_right_to_left(locale: str) -> bool:
    return script_of(locale) in _RIGHT_TO_LEFT


def region_of(locale: str) -> str | None:
    match = re.search(r"-([A-Z]{2}|\d{3})\b", locale)
    return match[1] if match else None


def serves(offered: str, wanted: str) -> bool:
    """Whether text in one locale is what was asked for by another.

    `fr` and `fr-CA` serve each other, but not `fr-FR` and `fr-CA`, nor `zh` (Simplified) for `zh-TW`.
    """
    if primary(offered) != primary(wanted):
        return False
    regions = {region_of(offered), region_of(wanted)} - {None}
    return "-" not in wanted or (len(regions) < 2 and script_of(offered) == script_of(wanted))


def closest(wanted: str, offered: Iterable[str]) -> list[str]:
    """Those locales that serve `wanted` best: itself, else one of its region, else one with none.

    More than one is an ambiguity, as between fr-FR and fr-CA for `fr`.
    """
    ranks = {
        each: (each == wanted, region_of(each) == region_of(wanted), not region_of(each))
        for each in offered
        if serves(each, wanted)
    }
    return [each for each, rank in ranks.items() if rank == max(ranks.values())]


def closest_source(wanted: str, offered: Iterable[str]) -> list[str]:
    """For reading a source, another region will do: en-GB text is translated like en-US."""
    own = [each for each in offered if primary(each) == primary(wanted)]
    return closest(wanted, own) or list(dict.fromkeys(own))
