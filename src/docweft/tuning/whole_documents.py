"""Lists of whole documents, each with its model scores and statistics (Stymne et al. 2013, Figure 1)."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from docweft.metrics.metric import Metric
from docweft.search.detours import detours
from docweft.search.problem import Floats, Problem, Result, State
from docweft.tuning.lists import scales
from docweft.tuning.sampling import Sampler
from docweft.tuning.task import Attempt, Listing, Weights

_DETOUR_SIZE = 0.5
_DETOUR_STEPS_A_POSITION = 10


class TuningDocument(Protocol):
    """One document of the tuning set, as some engine offers it."""

    lines: Sequence[int]
    """Those of its example's lines that it covers."""

    def problem(self, weights: Weights) -> Problem: ...

    def draft(self, problem: Problem) -> State: ...

    def keys(self, state: State) -> Sequence[Hashable]:
        """For each line, something that settles its translation and is cheap to make."""
        ...

    def text(self, line: int, key: Hashable) -> str:
        """`line` counts within the document."""
        ...


@dataclass(frozen=True)
class WholeDocuments:
    document: TuningDocument
    metric: Metric
    sampler: Sampler
    fixed: frozenset[str]

    def __call__(self, attempt: Attempt) -> Listing:
        problem = self.document.problem(attempt.weights)
        k_list = self.sampler.k_list(problem, lambda: self.document.draft(problem), attempt)
        results = [*self._detours(replace(problem, start=k_list[-1].state), attempt), *k_list]
        sentences, statistics = self._statistics(results)
        values = np.array([[result.values[name] for name in attempt.weights] for result in results])
        unique = len(set(map(tuple, sentences[-len(k_list) :])))
        return Listing(values, statistics, [len(results)], unique, k_list[-1].state)

    def _detours(self, problem: Problem, attempt: Attempt) -> Iterable[Result]:
        others = [{**problem.weights, **other} for other in self._detour_weights(attempt)]
        steps = _DETOUR_STEPS_A_POSITION * int(problem.options.sentence_lengths.sum())
        return detours(problem, self.sampler.climbing, attempt.seed, others, steps) if others else ()

    def _detour_weights(self, attempt: Attempt) -> list[dict[str, float]]:
        """Pairs on opposite sides of the weights, and the same for every document."""
        weights, random = attempt.weights, np.random.default_rng(attempt.round_seed)
        names = [name for name in weights if name not in self.fixed]
        centre = np.array([weights[name] for name in names])
        sizes = _DETOUR_SIZE * scales(centre)
        shifts = random.normal(size=(self.sampler.settings.detours, len(names))) * sizes
        shifts[1::2] = -shifts[:-1:2]
        return [dict(zip(names, row, strict=True)) for row in (centre + shifts).tolist()]

    def _statistics(self, results: list[Result]) -> tuple[list[list[int]], Floats]:
        """Each result as numbered sentences, and its statistics. A sentence is scored only once."""
        document = self.document
        numbers: dict[tuple[int, str], int] = {}
        known: dict[tuple[int, Hashable], int] = {}

        def number(key: tuple[int, Hashable]) -> int:
            known[key] = numbers.setdefault((key[0], document.text(*key)), len(numbers))
            return known[key]

        sentences = [
            [known[key] if key in known else number(key) for key in enumerate(document.keys(result.state))]
            for result in results
        ]
        lines = [document.lines[line] for line, _ in numbers]
        return sentences, self.metric.statistics([text for _, text in numbers], lines)[sentences].sum(axis=1)
