"""The result of scoring. A value is NaN where there was nothing to measure."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import isnan
from typing import Literal, NamedTuple

from docweft import __version__
from docweft.metrics.column import Column
from docweft.metrics.corpus import Corpus
from docweft.metrics.significance import Significance

Unit = Literal["document", "segment"]


class MetricInfo(NamedTuple):
    name: str
    higher_is_better: bool
    signature: str


class Lead(NamedTuple):
    """The two best systems on a metric, by their places in the comparison."""

    best: int
    runner_up: int
    p_value: float | None


@dataclass
class SystemScores:
    """Every field but the name is keyed by metric."""

    name: str
    scores: dict[str, float] = field(default_factory=dict)
    """On the whole set; the mean, if there are several runs."""
    documents: dict[str, list[float]] = field(default_factory=dict)
    runs: dict[str, list[float]] = field(default_factory=dict)
    deviations: dict[str, float] = field(default_factory=dict)
    """Sample standard deviation over the runs. Like `runs`, empty for a single run."""
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)
    p_values: dict[str, float] = field(default_factory=dict)
    """Against the first system."""


@dataclass
class Comparison:
    systems: list[SystemScores]
    document_ids: list[str]
    segments: int
    significance: Significance | None
    metrics: list[MetricInfo] = field(default_factory=list)
    leads: dict[str, Lead] = field(default_factory=dict)

    @classmethod
    def of(cls, corpus: Corpus, significance: Significance | None) -> "Comparison":
        systems = [SystemScores(name) for name in corpus.systems]
        return cls(systems, corpus.document_ids, corpus.segments, significance)

    @property
    def unit(self) -> Unit:
        """What the significance test resamples."""
        return "document" if len(self.document_ids) > 1 else "segment"

    def add(self, column: Column, by_document: Column) -> None:
        """Fill in one metric. The units of `column` are resampled."""
        for index, system in enumerate(self.systems):
            runs = column.run_scores(index)
            system.scores[column.name] = float(runs.mean())
            system.documents[column.name] = by_document.unit_scores(index).tolist()
            if len(runs) > 1:
                system.runs[column.name] = runs.tolist()
                system.deviations[column.name] = float(runs.std(ddof=1))
        signature = [column.settings]
        if (test := self.significance) and column.units > 1:
            self._record(column.name, *test.assess(column))
            signature.append(f"{test.method}:{test.trials}|unit:{self.unit}|seed:{test.seed}")
        self._note_lead(column)
        signature.append(f"docweft:{__version__}")
        self.metrics.append(MetricInfo(column.name, column.higher_is_better, "|".join(signature)))

    def _note_lead(self, column: Column) -> None:
        scores = {at: one.scores[column.name] for at, one in enumerate(self.systems)}
        known = (at for at in scores if not isnan(scores[at]))
        if len(top := sorted(known, key=scores.__getitem__, reverse=column.higher_is_better)[:2]) < 2:
            return
        p_value = self.systems[max(top)].p_values.get(column.name)
        if self.significance and p_value is not None and min(top):
            both = replace(column, statistics=[column.statistics[at] for at in top])
            [p_value] = self.significance.assess(both)[1]
        self.leads[column.name] = Lead(top[0], top[1], p_value)

    def _record(self, name: str, intervals: Sequence[tuple[float, float]], p_values: Sequence[float]) -> None:
        for system, interval in zip(self.systems, intervals, strict=True):
            system.intervals[name] = interval
        for system, p_value in zip(self.systems[1:], p_values, strict=True):
            system.p_values[name] = p_value
