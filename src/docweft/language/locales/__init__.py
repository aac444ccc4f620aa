"""What belongs to one language: a folder for each, named by its code, with one TOML file a topic.

`en/facts.toml` explains the keys for numbers and negation.
"""

import tomllib
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any


def locale_file(language: str, name: str) -> Traversable:
    return files(__name__) / language / name


@cache
def locale_table(language: str, topic: str) -> dict[str, Any]:
    """Empty for a language that has no file on the topic."""
    file = locale_file(language, f"{topic}.toml")
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


def facts(language: str) -> dict[str, Any]:
    return locale_table(language, "facts")
