"""What belongs to one language: a folder for each, named by its code, with one file a topic.

Facts and word lists are TOML, and rules that are code are modules. Both are found by their names, so what
docweft does for a language follows from what its folder holds. See `docs/adding-a-language.md`.
"""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent


def locale_file(language: str, name: str) -> Path:
    return _FOLDER / language / name


@cache
def locale_has(language: str, name: str) -> bool:
    return locale_file(language, name).is_file()


def languages_with(name: str) -> list[str]:
    """Those whose folder has a file of this name."""
    return sorted(file.parent.name for file in _FOLDER.glob(f"*/{name}"))


@cache
def locale_table(language: str, topic: str) -> dict[str, Any]:
    """Empty for a language that has no file on the topic."""
    file = locale_file(language, f"{topic}.toml")
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


@cache
def locale_words(language: str, topic: str, key: str) -> frozenset[str]:
    """A list of words, which the files write as one string with spaces."""
    return frozenset(locale_table(language, topic).get(key, "").split())


@cache
def locale_module(language: str, topic: str) -> Any:
    """None for a language that has no code on the topic."""
    return import_module(f"{__name__}.{language}.{topic}") if locale_has(language, f"{topic}.py") else None


def facts(language: str) -> dict[str, Any]:
    """Numbers and negation; `en/facts.toml` explains the keys."""
    return locale_table(language, "facts")


def trait(language: str, name: str) -> Any:
    """None unless the language's `traits.toml` says otherwise; `en/traits.toml` explains the keys."""
    return locale_table(language, "traits").get(name)


def languages_that(name: str) -> list[str]:
    """Those that have a trait."""
    return [language for language in languages_with("traits.toml") if trait(language, name)]


def has_listed_forms(language: str) -> bool:
    """Tables of forms, that is, in place of rules that read a parse."""
    return not locale_has(language, "grammar.py")


def lacks_word_spaces(language: str) -> bool:
    return bool(trait(language, "unspaced") or trait(language, "spaces_phrases"))
