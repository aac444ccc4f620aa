"""Language codes and names, as users and files write them."""

from collections.abc import Iterable

import langcodes

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.tags import primary

UNSPACED = frozenset({"ja", "th", "zh"})
"""Languages that write no space between words."""


def language_code(name: str) -> str:
    """`fr` for fr, FR, fra, fr-CA or fr_FR."""
    if (code := primary(name)) and langcodes.tag_is_valid(name.strip()):
        return code
    raise InputError(f"unknown language {name!r}; use an ISO 639 code such as en, fr or pt-BR")


def declared_language(names: Iterable[str | None], option: str) -> str | None:
    """The one language that some files declare. `option` is what settles it if they differ."""
    codes = sorted({language_code(name) for name in names if name})
    if len(codes) > 1:
        raise InputError(f"the files declare several languages ({', '.join(codes)}); choose with {option}")
    return codes[0] if codes else None


def language_pair(source: str, target: str) -> LanguagePair:
    pair = LanguagePair(language_code(source), language_code(target))
    if pair.source == pair.target:
        raise InputError(f"the source and target languages are both {pair.source}; see --from and --to")
    return pair
