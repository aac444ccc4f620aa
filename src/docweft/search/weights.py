"""Feature weights, and the TOML file that holds them."""

import json
import math
import tomllib
from collections.abc import Mapping
from pathlib import Path

from docweft.errors import InputError
from docweft.formats import read_text

FORMAT_VERSION = 2
_FIRST_DEFAULTS = {
    **{"term_consistency": 6.9, "term_sense": 5.2, "term_fit": 6.4, "term_whole": 0.35, "term_known": 7.4},
    **{
        "name_kept": 20.0,
        "term_settled": 11.5,
        "terms_apart": 6.0,
        "context_sense": 10.0,
        "context_echo": 2.5,
    },
    **{"formality": 50.0, "gender": 40.0, "pronoun": 6.5, "connective_sense": 2.0, "tense_narrativity": 0.0},
    **{"agreement": 1.4, "engine": 1.0, "engine_veto": 100.0, "requirements_met": 1000.0},
}
"""What version 1 gave the features of an engine that drafts whole sentences."""
Note = str | int | float | bool


def read_weights(path: Path) -> dict[str, float]:
    try:
        content = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not a TOML file: {error}") from error
    if content.get("format") not in (1, FORMAT_VERSION) or not isinstance(content.get("weights"), dict):
        raise InputError(f"{path} needs the line `format = {FORMAT_VERSION}` and then a `[weights]` table")
    for name, weight in content["weights"].items():
        if type(weight) not in (int, float) or not math.isfinite(weight):
            raise InputError(f"{path}: the weight of `{name}` is not a number")
    weights = {name: float(weight) for name, weight in content["weights"].items()}
    return weights if content["format"] == FORMAT_VERSION else _from_first_version(weights)


def _from_first_version(weights: dict[str, float]) -> dict[str, float]:
    """Weights add to the decision model, so what is kept is how far they were moved from their defaults.

    A phrase-based engine has its own `agreement`, which means what it did. The two rules are gates now.
    """
    is_revising = weights.keys() <= {
        *_FIRST_DEFAULTS,
        "connective_implicit",
        "suggestion_probability",
        "tightness",
    }
    defaults = _FIRST_DEFAULTS | ({} if is_revising and len(weights) > 1 else {"agreement": 0.0})
    kept = (name for name in weights if name not in ("engine_veto", "requirements_met"))
    return {
        name: round(weights[name] - defaults[name], 9) if name in defaults else weights[name] for name in kept
    }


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
