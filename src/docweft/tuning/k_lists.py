"""K-lists: translations of whole documents, sampled from the local search (Stymne et al. 2013, Figure 1)."""

from collections.abc import Hashable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Protocol

import numpy as np

from docweft.language.hardware import core_count
from docweft.metrics.metric import Metric
from docweft.progress import report
from docweft.search import Settings, sample
from docweft.search.detours import detours
from docweft.search.problem import Floats, Problem, Result, State
from docweft.search.settings import HillClimbing
from docweft.tuning.lists import scales
from docweft.tuning.settings import TuningSettings
from docweft.tuning.task import Listed

_DETOUR_SIZE = 0.5
_DETOUR_STEPS_A_WORD = 10


class TuningDocument(Protocol):
    """One document of the tuning set, as some engine offers it."""

    lines: Sequence[int]
    """Its places in the reference."""

    def problem(self, weights: Mapping[str, float], *, drafted: bool) -> Problem:
        """Its start is needed only if `drafted`."""
        ...

    def keys(self, state: State) -> Sequence[Hashable]:
        """For each line, something that settles its translation and is cheap to make."""
        ...

    def text(self, line: int, key: Hashable) -> str:
        """`line` counts within the document."""
        ...


class DocumentTask:
    def __init__(
        self,
        documents: Sequence[TuningDocument],
        weights: Mapping[str, float],
        fixed: frozenset[str],
        metric: Metric,
        settings: TuningSettings,
        search_settings: Settings | None = None,
        *,
        is_anchored: bool = False,
    ) -> None:
        self.weights, self.fixed, self.is_anchored = weights, fixed, is_anchored
        self._documents, self._metric, self._settings = documents, metric, settings
        self._climbing = replace(
            search_settings or Settings(),
            schedule=HillClimbing(settings.steps),
            max_steps=settings.steps,
            start="given",
        )

    def lists(self, weights: Mapping[str, float], seed: int, states: list[State] | None) -> list[Listed]:
        others = self._detour_weights(weights, np.random.default_rng(seed))

        def listed(number: int) -> Listed:
            start = states[number] if states and self._settings.restart == "warm" else None
            return self._listed(self._documents[number], weights, others, seed + number, start)

        lists: list[Listed] = []
        with ThreadPoolExecutor(core_count()) as threads:
            for each in threads.map(listed, range(len(self._documents))):
                lists.append(each)
                report("Sampling translations", len(lists), len(self._documents))
        return lists

    def _detour_weights(
        self, weights: Mapping[str, float], random: np.random.Generator
    ) -> list[dict[str, float]]:
        """Pairs on opposite sides of the weights."""
        names = [name for name in weights if name not in self.fixed]
        centre = np.array([weights[name] for name in names])
        sizes = _DETOUR_SIZE * scales(centre)
        shifts = random.normal(size=(self._settings.detours, len(names))) * sizes
        shifts[1::2] = -shifts[:-1:2]
        return [{**weights, **dict(zip(names, row, strict=True))} for row in (centre + shifts).tolist()]

    def _listed(
        self,
        document: TuningDocument,
        weights: Mapping[str, float],
        others: Sequence[Mapping[str, float]],
        seed: int,
        start: State | None,
    ) -> Listed:
        settings = self._settings
        problem = document.problem(weights, drafted=settings.restart == "draft")
        is_random = settings.restart != "draft" and start is None
        k_list = sample(
            replace(problem, start=start or problem.start),
            replace(self._climbing, start="random" if is_random else "given"),
            seed,
            first=0 if settings.unique else settings.sample_start,
            interval=settings.sample_interval,
            unique=True,
        )[-settings.k_list_size :]
        best = k_list[-1]
        steps = _DETOUR_STEPS_A_WORD * int(problem.options.sentence_lengths.sum())
        explored = list(detours(replace(problem, start=best.state), self._climbing, seed, others, steps))
        results = [*explored, *k_list]
        sentences, statistics = self._statistics(document, results)
        values = np.array([[result.values[name] for name in self.weights] for result in results])
        return Listed(values, statistics, len(set(map(tuple, sentences[len(explored) :]))), best.state)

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
        return sentences, self._metric.statistics([text for _, text in numbers], lines)[sentences].sum(axis=1)
