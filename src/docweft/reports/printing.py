"""How every view prints figures, tables and JSON."""

import json
from collections.abc import Container, Sequence
from math import isnan
from typing import Any


def rounded(value: float, places: int) -> str:
    return "n/a" if isnan(value) else f"{value:.{places}f}"


def p_value(value: float) -> str:
    return "<0.001" if value < 0.001 else rounded(value, 3)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def aligned(rows: Sequence[Sequence[str]], text_columns: Container[int] = (0,)) -> list[str]:
    """A table's lines. Text goes to the left of its column, and numbers to the right."""
    columns = [
        [cell.ljust(width) if number in text_columns else cell.rjust(width) for cell in cells]
        for number, cells in enumerate(zip(*rows, strict=True))
        for width in [max(map(len, cells))]
    ]
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def json_line(data: object) -> str:
    return json.dumps(data, ensure_ascii=False) + "\n"


def plain(value: Any) -> Any:
    """As JSON and CSV can hold it: named tuples become objects, and NaN nothing."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return None if isinstance(value, float) and isnan(value) else value
