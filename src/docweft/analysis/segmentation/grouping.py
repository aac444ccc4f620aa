"""Sets aside implausible annotators, and groups the others by how many units they found."""

from collections.abc import Mapping
from statistics import pvariance

from docweft.analysis.segmentation.annotations import Annotations
from docweft.analysis.statistics import kolmogorov_smirnov_apart, shapiro_wilk

_LEVEL = 0.05
_SMALLEST_GROUP = 3
# The paper's limits, and the sizes of its texts (table 1; the English one is their mean).
_FEWEST_BOUNDARIES, _MOST_UNITS = 30, 250
_WORDS, _CHARACTERS = 569, 856


def outliers(text: Annotations) -> list[str]:
    """By the paper's limits, in proportion to the text."""
    scale = text.mass / (_CHARACTERS if text.by_character else _WORDS)
    return [
        name
        for name in text.boundaries
        if not _FEWEST_BOUNDARIES * scale <= text.units(name) <= _MOST_UNITS * scale
    ]


def by_granularity(units: Mapping[str, int]) -> list[list[str]]:
    """The coarsest first. A group whose counts are not normal is cut where that leaves least variance."""
    names = sorted(units, key=units.__getitem__)
    counts = [units[name] for name in names]
    cuts = [
        cut
        for cut in range(_SMALLEST_GROUP, len(names) - _SMALLEST_GROUP + 1)
        if counts[cut - 1] < counts[cut] and kolmogorov_smirnov_apart(cut, len(names) - cut).p_value < _LEVEL
    ]
    if not cuts or not shapiro_wilk(counts).p_value < _LEVEL:
        return [names]
    cut = min(cuts, key=lambda at: sum(len(part) * pvariance(part) for part in (counts[:at], counts[at:])))
    parts = ({name: units[name] for name in part} for part in (names[:cut], names[cut:]))
    return [group for part in parts for group in by_granularity(part)]
