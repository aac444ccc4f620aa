"""Language codes and names, as users and files write them."""

import re
from collections.abc import Iterable

import langcodes

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.tags import locale_of


def language_locale(name: str) -> str:
    """`fr-CA` for fr-ca, fra-CA or fr_CA.UTF-8."""
    if (locale := locale_of(name)) and langcodes.tag_is_valid(re.split("[.@]", name.strip())[0]):
        return locale
    raise InputError(f"unknown language {name!r}; use an ISO 639 code such as en, fr or pt-BR")


def language_code(name: str) -> str:
    """`fr` for fr, FR, fra, fr-CA or fr_FR."""
    return language_locale(name).partition("-")[0]


def declared_language(locales: Iterable[str | None], option: str) -> str | None:
    """The one locale that some files declare, or else their one language. `option` settles a difference."""
    declared = set(filter(None, locales))
    codes = sorted({locale.partition("-")[0] for locale in declared})
    if len(codes) > 1:
        raise InputError(f"the files declare several languages ({', '.join(codes)}); choose with {option}")
    return min(declared) if len(declared) == 1 else next(iter(codes), None)


def narrowed(target: str, declared: Iterable[str | None]) -> str:
    """The locale that bilingual files declare, if it says more than the user did: fr-CA for `--to fr`."""
    wanted, [own, *others] = language_locale(target), set(declared)
    return own if own and not others and own.startswith(f"{wanted}-") else wanted


def language_pair(source: str, target: str) -> LanguagePair:
    pair = LanguagePair(language_locale(source), language_locale(target))
    if pair.source == pair.target:
        raise InputError(f"the source and target languages are both {pair.source}; see --from and --to")
    return pair
