"""Names the texts of a study."""

from collections.abc import Mapping
from os import PathLike

from docweft.api.analysing.texts import TextInput, Translations


def named_texts(texts: Translations, role: str) -> dict[str, TextInput]:
    """A file goes by its path, and a list of segments by its role and number."""
    if isinstance(texts, Mapping):
        return dict(texts)
    named: dict[str, TextInput] = {}
    for number, text in enumerate([texts] if isinstance(texts, str | PathLike) else texts, 1):
        name = str(text) if isinstance(text, str | PathLike) else f"{role} {number}"
        named[f"{name} ({number})" if name in named else name] = text
    return named
