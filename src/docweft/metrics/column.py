"""One metric's statistics for all the systems that are compared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from docweft.metrics.metric import Floats


@dataclass(frozen=True)
class Column:
    name: str
    higher_is_better: bool
    settings: str
    formula: Callable[[Floats], Floats]
    """Over the last axis. NaN where there is nothing to measure."""
    statistics: Sequence[Floats]
    """For each system, shape (runs, units, statistics); a unit is a segment or a document."""

    @property
    def units(self) -> int:
        return self.statistics[0].shape[1]

    def run_scores(self, system: int) -> Floats:
        return self.formula(self.statistics[system].sum(axis=1))

    def unit_scores(self, system: int) -> Floats:
        return self.formula(self.statistics[system]).mean(axis=0)

    def grouped(self, starts: Sequence[int]) -> "Column":
        """With the units from each start to the next summed into one."""
        return replace(self, statistics=[np.add.reduceat(rows, starts, axis=1) for rows in self.statistics])


def row_by_row(formula: Callable[[Sequence[float]], float], statistics: Floats) -> Floats:
    """Applies a formula written for one row of statistics over the last axis."""
    rows = statistics.reshape(-1, statistics.shape[-1]).tolist()
    return np.array([formula(row) for row in rows], np.float64).reshape(statistics.shape[:-1])
