"""How each language writes numbers and negation: one TOML file a language. `en.toml` explains the keys."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def facts(language: str) -> dict[str, Any]:
    """Empty for a language that has no file."""
    file = files(__name__) / f"{language}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
