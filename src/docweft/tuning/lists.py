"""What an optimiser sees: model scores and metric statistics of each document's translations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from docweft.metrics.metric import ratio
from docweft.search.problem import Floats
from docweft.search.ragged import offsets_of, rows_of

Rows = NDArray[np.int64]


def scales(weights: Floats) -> Floats:
    """What counts as a large change in each weight. It is above 0, so that a weight can change its sign."""
    return (np.abs(weights) + (np.abs(weights).mean() or 1)) / 2


@dataclass(frozen=True)
class Lists:
    """Unit `u` has the rows `offsets[u]` to `offsets[u + 1]`, and at least one."""

    offsets: Rows
    values: Floats
    """A column for each weight that is tuned."""
    constants: Floats
    """The weighted sum of the other features."""
    statistics: Floats
    formula: Callable[[Floats], Floats]
    """The metric of summed statistics, from 0 to 100."""
    is_anchored: bool = False
    """Whether the constants set the scale of the weights."""

    @cached_property
    def units(self) -> NDArray[np.int32]:
        return rows_of(self.offsets)

    @cached_property
    def spreads(self) -> Floats:
        """How far each feature's values lie apart in a list, on average over the lists where they do."""
        firsts = self.offsets[:-1]
        gaps = np.maximum.reduceat(self.values, firsts) - np.minimum.reduceat(self.values, firsts)
        return ratio(gaps.sum(axis=0), (gaps > 1e-9).sum(axis=0))

    def model_scores(self, weights: Floats) -> Floats:
        return self.values @ weights + self.constants

    def chosen(self, weights: Floats) -> Rows:
        """Each unit's row with the highest model score; the first in a tie."""
        scores = self.model_scores(weights)
        best = np.flatnonzero(scores == np.maximum.reduceat(scores, self.offsets[:-1])[self.units])
        return best[np.searchsorted(best, self.offsets[:-1])]

    def score(self, weights: Floats) -> float:
        return float(self.formula(self.statistics[self.chosen(weights)].sum(axis=0)))

    def merits(self, weights: Floats) -> Floats:
        """The whole set's metric with each row in place of its unit's chosen one.

        Unlike a unit's own BLEU, this needs no smoothing and does not favour short translations.
        """
        chosen = self.statistics[self.chosen(weights)]
        return self.formula((chosen.sum(axis=0) - chosen)[self.units] + self.statistics)


class Pool:
    """Every round's lists, merged. A row is a translation's values, its constant and its statistics."""

    def __init__(self, features: int, formula: Callable[[Floats], Floats], is_anchored: bool) -> None:
        self._features, self._formula, self._is_anchored = features, formula, is_anchored
        self._tables: list[Floats] = []

    def __len__(self) -> int:
        return sum(map(len, self._tables))

    def merge(self, tables: Sequence[Floats]) -> None:
        """Takes one table for each unit."""
        earlier = self._tables or [table[:0] for table in tables]
        self._tables = [_distinct(np.vstack(pair)) for pair in zip(earlier, tables, strict=True)]

    def lists(self) -> Lists:
        rows, width = np.vstack(self._tables), self._features
        offsets = offsets_of([len(table) for table in self._tables])
        # The line search reads the values a column at a time.
        values = np.asfortranarray(rows[:, :width])
        return Lists(
            offsets,
            values,
            rows[:, width].copy(),
            rows[:, width + 1 :].copy(),
            self._formula,
            self._is_anchored,
        )


def _distinct(table: Floats) -> Floats:
    """Rounded, since running sums reach the same value by different ways."""
    rounded = table.round(4) + 0.0
    _, firsts = np.unique(rounded.view(f"V{rounded[0].nbytes}"), return_index=True)
    return table[np.sort(firsts)]
