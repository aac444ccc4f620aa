"""Paired tests against the first system, and confidence intervals, for any column of statistics.

A system with several runs is scored by their mean, and a unit is drawn or swapped in all runs at once:
runs of one system are far from independent, and treating them so would overstate the evidence.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import lcm
from typing import Literal

import numpy as np

from docweft.errors import InputError
from docweft.metrics.column import Column
from docweft.metrics.metric import Floats

Method = Literal["bootstrap", "randomisation"]
DEFAULT_TRIALS: dict[Method, int] = {"bootstrap": 1_000, "randomisation": 10_000}
MOST_TRIALS = 1_000_000
_CELLS_AT_ONCE = 1 << 20
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Significance:
    method: Method
    trials: int
    seed: int

    @classmethod
    def named(cls, name: str, trials: int | None = None, seed: int = 0) -> "Significance":
        spelled = name.lower().replace("randomization", "randomisation")
        method = next((method for method in DEFAULT_TRIALS if method == spelled), None)
        if method is None:
            raise InputError(f"unknown significance test {name!r}: choose bootstrap or randomisation")
        if trials is not None and not 1 <= trials <= MOST_TRIALS:
            raise InputError(f"--trials must be from 1 to {MOST_TRIALS:,}")
        if seed < 0:
            raise InputError("--seed cannot be negative")
        return cls(method, trials or DEFAULT_TRIALS[method], seed)

    def assess(self, column: Column) -> tuple[list[tuple[float, float]], list[float]]:
        """Each system's 95% interval, and the two-sided p-value of each but the first."""
        resampled = self._resampled(column)
        baseline = column.run_scores(0).mean()
        p_values = []
        for system in range(1, len(column.statistics)):
            observed = column.run_scores(system).mean() - baseline
            if self.method == "bootstrap":
                # Centred, the resampled differences show what chance does when there is no difference.
                by_chance = resampled[system] - resampled[0] - observed
            else:
                by_chance = self._swapped(column, system)
            p_values.append(_p_value(observed, by_chance))
        return [_interval(scores) for scores in resampled], p_values

    def _resampled(self, column: Column) -> Floats:
        """Each system's scores on sets drawn with replacement; the same sets for all (Koehn 2004)."""
        random, units = np.random.default_rng(self.seed), column.units
        trials = self.trials if self.method == "bootstrap" else DEFAULT_TRIALS["bootstrap"]
        scores = []
        for size in _batches(trials, units):
            drawn = random.integers(units, size=(size, units)) + units * np.arange(size)[:, None]
            counts = np.bincount(drawn.ravel(), minlength=size * units).reshape(size, units).astype(float)
            scores.append([column.formula(counts @ rows).mean(axis=0) for rows in column.statistics])
        return np.concatenate(scores, axis=1)

    def _swapped(self, column: Column, system: int) -> Floats:
        """Differences after swapping each unit between the two systems on the toss of a coin."""
        random = np.random.default_rng(self.seed)
        first, second = column.statistics[0], column.statistics[system]
        runs = np.arange(lcm(len(first), len(second)))
        first, second = first[runs % len(first)], second[runs % len(second)]
        gaps = second - first
        first, second = first.sum(axis=1, keepdims=True), second.sum(axis=1, keepdims=True)
        differences = []
        for size in _batches(self.trials, column.units):
            moved = random.integers(2, size=(size, column.units), dtype=bool).astype(float) @ gaps
            differences.append((column.formula(second - moved) - column.formula(first + moved)).mean(axis=0))
        return np.concatenate(differences)


def _batches(trials: int, units: int) -> Iterator[int]:
    size = max(_CELLS_AT_ONCE // max(units, 512), 1)
    return (min(size, trials - done) for done in range(0, trials, size))


def _p_value(observed: float, by_chance: Floats) -> float:
    by_chance = by_chance[~np.isnan(by_chance)]
    if np.isnan(observed) or not len(by_chance):
        return np.nan
    as_large = np.count_nonzero(np.abs(by_chance) >= abs(observed) - _ROUNDING)
    return float((as_large + 1) / (len(by_chance) + 1))


def _interval(scores: Floats) -> tuple[float, float]:
    scores = scores[~np.isnan(scores)]
    low, high = np.percentile(scores, [2.5, 97.5]) if len(scores) else (np.nan, np.nan)
    return float(low), float(high)
