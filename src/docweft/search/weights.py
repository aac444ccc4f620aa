"""Feature weights, and the TOML file that holds them."""

import json
import math
import tomllib
from collections.abc import Mapping
from pathlib import Path

from docweft.errors import InputError
from docweft.formats import read_text

FORMAT_VERSION = 1
Note = str | int | float | bool


def read_weights(path: Path) -> dict[str, float]:
    try:
        content = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not a TOML file: {error}") from error
    if content.get("format") != FORMAT_VERSION or not isinstance(content.get("weights"), dict):
        raise InputError(f"{path} needs the line `format = {FORMAT_VERSION}` and then a `[weights]` table")
    for name, weight in content["weights"].items():
        if type(weight) not in (int, float) or not math.isfinite(weight):
            raise InputError(f"{path}: the weight of `{name}` is not a number")
    return {name: float(weight) for name, weight in content["weights"].items()}


def weights_text(weights: Mapping[str, float], notes: Mapping[str, Note] | None = None) -> str:
    """The file's content. `notes` say how the weights came about; nothing reads them."""
    tables = {"weights": {name: float(weight) for name, weight in weights.items()}, "notes": notes}
    lines = [f"format = {FORMAT_VERSION}"]
    for title, table in tables.items():
        if table:
            lines += ["", f"[{title}]", *(f"{_key(name)} = {_value(value)}" for name, value in table.items())]
    return "\n".join(lines) + "\n"


def _key(name: str) -> str:
    return name if name.isascii() and name.replace("-", "_").isidentifier() else _value(name)


def _value(value: Note) -> str:
    return json.dumps(value, ensure_ascii=False)


def with_weights(defaults: Mapping[str, float], given: Mapping[str, float]) -> dict[str, float]:
    """`defaults`, overridden. A name that is not among them is refused: the weights suit another engine."""
    if unknown := [name for name in given if name not in defaults]:
        raise InputError(f"no feature is named {', '.join(unknown)}; there are {', '.join(defaults)}")
    return {**defaults, **given}
