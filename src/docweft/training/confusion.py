"""A confusion matrix, and the figures that the papers derive from theirs."""

from collections import Counter
from dataclasses import dataclass
from math import nan
from statistics import fmean
from typing import NamedTuple


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float
    support: int


@dataclass(frozen=True)
class Confusion:
    counts: Counter[tuple[str, str]]
    """By the right label and the guessed one."""

    @property
    def accuracy(self) -> float:
        return sum(self.counts[label, label] for label in self.labels) / self.counts.total()

    @property
    def kappa(self) -> float:
        """Cohen's."""
        right, guessed = self._totals(0), self._totals(1)
        chance = sum(right[label] * guessed[label] for label in right) / self.counts.total() ** 2
        return (self.accuracy - chance) / (1 - chance) if chance < 1 else nan

    @property
    def labels(self) -> list[str]:
        """The most frequent first."""
        return list(dict.fromkeys(label for side in (0, 1) for label, _ in self._totals(side).most_common()))

    @property
    def by_label(self) -> dict[str, Scores]:
        right, guessed = self._totals(0), self._totals(1)
        return {
            label: Scores(
                hits / (guessed[label] or 1),
                hits / (right[label] or 1),
                2 * hits / (right[label] + guessed[label]),
                right[label],
            )
            for label in self.labels
            for hits in [self.counts[label, label]]
        }

    @property
    def mean(self) -> Scores:
        """Each label counts alike."""
        precision, recall, f1, _ = map(fmean, zip(*self.by_label.values(), strict=True))
        return Scores(precision, recall, f1, self.counts.total())

    def _totals(self, side: int) -> Counter[str]:
        return Counter(pair[side] for pair in self.counts.elements())
