"""Formulas for measures whose statistics are a part and its whole. NaN says that the whole is empty."""

from collections.abc import Sequence
from math import nan


def share(statistics: Sequence[float]) -> float:
    part, whole = statistics
    return part / whole if whole else nan


def percentage(statistics: Sequence[float]) -> float:
    return 100 * share(statistics)
