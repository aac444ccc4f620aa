"""A metric is statistics that add up over segments, and a formula on their sum."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from docweft.metrics.references import References

Floats = NDArray[np.float64]
Comparer = Callable[[str], Sequence[float]]
"""From a translation of one segment to its statistics."""


class Metric(ABC):
    """Prepares each segment's references once, then compares any number of hypotheses with them."""

    width: ClassVar[int]
    """The number of statistics."""
    higher_is_better: ClassVar[bool] = True
    pools_references: ClassVar[bool] = False
    """Whether a segment's statistics depend on the other segments' references."""

    def __init__(self, references: References) -> None:
        self.references = references

    def statistics(self, hypotheses: Sequence[str], segments: ArrayLike | None = None) -> Floats:
        """One row a hypothesis. `segments` says which segment each translates; by default, all in order."""
        indices = np.arange(self.references.segments) if segments is None else np.asarray(segments, np.int64)
        if len(indices) != len(hypotheses):
            raise ValueError(f"{len(hypotheses)} hypotheses for {len(indices)} segments")
        asked: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for row, (segment, hypothesis) in enumerate(zip(indices.tolist(), hypotheses, strict=True)):
            asked[segment][hypothesis].append(row)
        rows = np.empty((len(hypotheses), self.width))
        for segment, distinct in asked.items():
            compare = self._comparer(self.references.of(segment))
            for hypothesis, places in distinct.items():
                rows[places] = compare(hypothesis)
        return rows

    @abstractmethod
    def _comparer(self, references: Sequence[str]) -> Comparer: ...

    @staticmethod
    @abstractmethod
    def score(statistics: Floats) -> Floats:
        """The formula, over the last axis of an array of any shape."""

    @abstractmethod
    def settings(self) -> str:
        """The part of the signature that is particular to the metric."""

    @property
    def _case(self) -> str:
        return "case:lc" if self.references.lowercase else "case:mixed"


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    """The quotient, or 0 where the denominator is 0."""
    return np.divide(numerator, np.where(np.equal(denominator, 0), np.inf, denominator))
