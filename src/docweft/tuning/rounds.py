"""The tuning loop: translate, merge the lists, optimise, and again."""

import logging

import numpy as np

from docweft.errors import InputError
from docweft.metrics.catalogue import METRICS
from docweft.search.problem import Floats, State
from docweft.tuning.checkpoints import Checkpoints
from docweft.tuning.history import Round, Tuning
from docweft.tuning.lists import Pool
from docweft.tuning.optimising import optimised, plainly_optimised
from docweft.tuning.settings import TuningSettings
from docweft.tuning.task import Listing, Task, Weights

logger = logging.getLogger(__name__)

_LEAST_MOVE = 1e-5


def run_rounds(
    task: Task,
    words: int,
    settings: TuningSettings,
    checkpoints: Checkpoints | None = None,
) -> Tuning:
    """`words` is the size of the tuning set."""
    progress = _Progress(task, words, settings)
    states: list[State] = []
    for number in range(1, settings.rounds + 1):
        random = np.random.default_rng([settings.seed, number])
        seed = int(random.integers(2**31))
        if saved := checkpoints and checkpoints.load(number):
            weights, documents = saved
        elif (proposed := progress.next_weights(random)) is None:
            break
        else:
            weights, documents = proposed, task.translate(progress.named(proposed), seed, states)
            if checkpoints:
                checkpoints.save(number, weights, documents)
        states = [document.state for document in documents]
        done = progress.add(weights, documents)
        logger.info(
            f"round {number}: {settings.metric} {done.score:.2f}, {done.unique:.1f} unique entries a list,"
            f" {done.pooled:,} in all{' (resumed)' if saved else ''}"
        )
    return progress.tuning


class _Progress:
    """The rounds so far, with their merged lists."""

    def __init__(self, task: Task, words: int, settings: TuningSettings) -> None:
        self._task, self._words, self._optimiser = task, words, settings.optimiser
        self._formula = METRICS[settings.metric].score
        self._is_free = np.array([name not in task.fixed for name in task.weights])
        if not self._is_free.any():
            raise InputError("every weight is fixed, so there is nothing to tune")
        self._pool = Pool(int(self._is_free.sum()), self._formula, task.is_anchored)
        self.tuning = Tuning(settings.metric, [], settings.plain)

    def named(self, weights: Floats) -> dict[str, float]:
        return dict(zip(self._task.weights, weights.tolist(), strict=True))

    def add(self, weights: Floats, documents: list[Listing]) -> Round:
        values = np.vstack([document.values for document in documents])
        statistics = np.vstack([document.statistics for document in documents])
        ends = np.cumsum([size for document in documents for size in document.sizes])
        constants = values[:, ~self._is_free] @ weights[~self._is_free]
        self._pool.merge(
            np.split(np.column_stack([values[:, self._is_free], constants, statistics]), ends[:-1])
        )
        score = float(self._formula(statistics[ends - 1].sum(axis=0)))
        unique = float(np.mean([document.unique for document in documents]))
        rounds = self.tuning.rounds
        named = {**self.named(weights), **self._task.switched_off}
        rounds.append(Round(len(rounds) + 1, named, score, unique, len(self._pool)))
        return rounds[-1]

    def next_weights(self, random: np.random.Generator) -> Floats | None:
        """Optimised from those that tuning would end with now. None if no weight would move."""
        rounds, is_free = self.tuning.rounds, self._is_free
        if not rounds:
            return self._vector(self._task.weights)
        kept = self._vector(self.tuning.weights)
        weights, given = kept.copy(), (self._optimiser, self._pool.lists(), kept[is_free])
        if self.tuning.is_plain:
            weights[is_free] = plainly_optimised(*given, random, self._words)
        else:
            weights[is_free] = optimised(*given, [each.score for each in rounds], random, self._words)
        has_moved = all(
            np.abs(weights - old).max() > _LEAST_MOVE for old in (kept, self._vector(rounds[-1].weights))
        )
        return weights if has_moved else None

    def _vector(self, weights: Weights) -> Floats:
        return np.array([weights[name] for name in self._task.weights], np.float64)
