"""Lists of whole documents, each with its model scores and statistics (Stymne et al. 2013, Figure 1)."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from docweft.metrics.metric import Metric
from docweft.search.detours import detours
from docweft.search.problem import Floats, Problem, Result, State
from docweft.tuning.lists import scales
from docweft.tuning.sampling import Sampler, for_each_document
from docweft.tuning.task import Translated, Weights

_DETOUR_SIZE = 0.5
_DETOUR_STEPS_A_POSITION = 10


class TuningDocument(Protocol):
    """One document of the tuning set, as some engine offers it."""

    lines: Sequence[int]
    """Its places in the reference."""

    def problem(self, weights: Weights) -> Problem: ...

    def draft(self, problem: Problem) -> State: ...

    def keys(self, state: State) -> Sequence[Hashable]:
        """For each line, something that settles its translation and is cheap to make."""
        ...

    def text(self, line: int, key: Hashable) -> str:
        """`line` counts within the document."""
        ...


@dataclass
class WholeDocuments:
    documents: Sequence[TuningDocument]
    weights: Weights
    fixed: frozenset[str]
    metric: Metric
    sampler: Sampler
    is_anchored: bool = False

    def translate(self, weights: Weights, seed: int, states: list[State]) -> list[Translated]:
        others = self._detour_weights(weights, np.random.default_rng(seed))

        def translated(number: int) -> Translated:
            document, previous = self.documents[number], states[number] if states else None
            problem = document.problem(weights)
            k_list = self.sampler.k_list(problem, lambda: document.draft(problem), previous, seed + number)
            results = [
                *self._detours(replace(problem, start=k_list[-1].state), others, seed + number),
                *k_list,
            ]
            sentences, statistics = self._statistics(document, results)
            values = np.array([[result.values[name] for name in self.weights] for result in results])
            unique = len(set(map(tuple, sentences[-len(k_list) :])))
            return Translated(values, statistics, [len(results)], unique, k_list[-1].state)

        return for_each_document(translated, len(self.documents))

    def _detours(self, problem: Problem, others: Sequence[Weights], seed: int) -> Iterable[Result]:
        steps = _DETOUR_STEPS_A_POSITION * int(problem.options.sentence_lengths.sum())
        return detours(problem, self.sampler.climbing, seed, others, steps) if others else ()

    def _detour_weights(self, weights: Weights, random: np.random.Generator) -> list[dict[str, float]]:
        """Pairs on opposite sides of the weights."""
        names = [name for name in weights if name not in self.fixed]
        centre = np.array([weights[name] for name in names])
        sizes = _DETOUR_SIZE * scales(centre)
        shifts = random.normal(size=(self.sampler.settings.detours, len(names))) * sizes
        shifts[1::2] = -shifts[:-1:2]
        return [{**weights, **dict(zip(names, row, strict=True))} for row in (centre + shifts).tolist()]

    def _statistics(self, document: TuningDocument, results: list[Result]) -> tuple[list[list[int]], Floats]:
        """Each result as numbered sentences, and its statistics. A sentence is scored only once."""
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
