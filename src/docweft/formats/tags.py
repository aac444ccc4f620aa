"""Language tags as files write them."""

import re
from functools import lru_cache

RIGHT_TO_LEFT = frozenset({"ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"})


@lru_cache(maxsize=256)
def primary(tag: str | None) -> str | None:
    """`fr` for fr, FR-ca, fr_FR or fr@euro; None for what names no language, such as `any` or `xx`."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_@.].*)?", (tag or "").strip().lower())
    if not match or match[1] in ("any", "all", "und", "mul", "zxx"):
        return None
    from langcodes import Language

    language = Language.get(match[1]).prefer_macrolanguage()
    return None if not language.is_valid() else "nb" if language.language == "no" else language.language
