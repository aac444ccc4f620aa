"""The tuning loop: translate, merge the lists, optimise, and again."""

import logging
from collections.abc import Callable

import numpy as np

from docweft.errors import InputError
from docweft.search.problem import Floats
from docweft.tuning.checkpoints import Checkpoints
from docweft.tuning.history import Round, Tuning
from docweft.tuning.lists import Lists, Pool
from docweft.tuning.mert import mert
from docweft.tuning.mira import mira
from docweft.tuning.pro import pro
from docweft.tuning.settings import TuningSettings
from docweft.tuning.task import Listed, Task

logger = logging.getLogger(__name__)

_LEAST_MOVE = 1e-5


def run_rounds(
    task: Task,
    formula: Callable[[Floats], Floats],
    words: int,
    settings: TuningSettings,
    checkpoints: Checkpoints | None = None,
) -> Tuning:
    """`words` is the size of the tuning set."""
    is_free = np.array([name not in task.fixed for name in task.weights])
    if not is_free.any():
        raise InputError("every weight is fixed, so there is nothing to tune")
    weights = np.array(list(task.weights.values()), np.float64)
    # Beams and temperatures are set for weights of the usual size.
    size = np.abs(weights[is_free]).sum() or 1.0
    pool, rounds = Pool(int(is_free.sum()), formula, task.is_anchored), list[Round]()
    lists: list[Listed] = []
    for number in range(1, settings.rounds + 1):
        random = np.random.default_rng([settings.seed, number])
        seed = int(random.integers(2**31))
        if saved := checkpoints and checkpoints.load(number):
            weights, lists = saved
        else:
            if rounds:
                found = _optimised(pool.lists(), weights[is_free], settings.optimiser, random, words)
                if not task.is_anchored:
                    found = found * size / (np.abs(found).sum() or 1.0)
                if np.abs(found - weights[is_free]).max() <= _LEAST_MOVE:
                    break
                weights[is_free] = found
            states = [each.state for each in lists if each.state is not None]
            lists = task.lists(_named(task, weights), seed, states)
            if checkpoints:
                checkpoints.save(number, weights, lists)
        pool.merge([_table(each, weights, is_free) for each in lists])
        score = float(formula(np.sum([each.statistics[-1] for each in lists], axis=0)))
        rounds.append(
            Round(
                number,
                _named(task, weights),
                score,
                float(np.mean([each.unique for each in lists])),
                len(pool),
            )
        )
        logger.info(
            f"round {number}: {settings.metric} {score:.2f}, {rounds[-1].unique:.1f} unique entries a list,"
            f" {len(pool):,} in all{' (resumed)' if saved else ''}"
        )
    return Tuning(settings.metric, rounds)


def _named(task: Task, weights: Floats) -> dict[str, float]:
    return dict(zip(task.weights, weights.tolist(), strict=True))


def _table(listed: Listed, weights: Floats, is_free: np.ndarray) -> Floats:
    constants = listed.values[:, ~is_free] @ weights[~is_free]
    return np.column_stack([listed.values[:, is_free], constants, listed.statistics])


def _optimised(
    lists: Lists, weights: Floats, optimiser: str, random: np.random.Generator, words: int
) -> Floats:
    if optimiser == "mira":
        return mira(lists, weights, random, words)
    if optimiser != "mert":
        weights = pro(lists, weights, random)
    return weights if optimiser == "pro" else mert(lists, weights, random)
