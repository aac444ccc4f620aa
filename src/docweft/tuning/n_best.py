"""The baseline: n-best lists of single sentences, from the beam decoder."""

from collections.abc import Mapping, Sequence

import numpy as np

from docweft.engines.phrase.engine import PhraseEngine
from docweft.engines.protocol import Request
from docweft.metrics.metric import Metric
from docweft.search.problem import State
from docweft.tuning.task import Listed

_SENTENCES_AT_ONCE = 500


class SentenceTask:
    is_anchored = False

    def __init__(
        self, engine: PhraseEngine, sources: Sequence[str], fixed: frozenset[str], metric: Metric, n_best: int
    ) -> None:
        local = [name for recipe in engine.configuration.recipes if recipe.is_local for name in recipe.names]
        self.weights: Mapping[str, float] = {name: engine.weights[name] for name in local}
        self.fixed = fixed
        self._engine, self._sources, self._metric, self._n_best = engine, sources, metric, n_best

    def lists(self, weights: Mapping[str, float], seed: int, states: list[State] | None) -> list[Listed]:
        engine = self._engine.with_weights(weights)
        lists = []
        for first in range(0, len(self._sources), _SENTENCES_AT_ONCE):
            requests = list(map(Request, self._sources[first : first + _SENTENCES_AT_ONCE]))
            replies = [reply[::-1] for reply in engine.decode(requests, self._n_best)]
            sizes = list(map(len, replies))
            lines = np.repeat(np.arange(first, first + len(replies)), sizes)
            statistics = self._metric.statistics([one.text for reply in replies for one in reply], lines)
            for reply, rows in zip(replies, np.split(statistics, np.cumsum(sizes)[:-1]), strict=True):
                values = np.array([[one.values[name] for name in self.weights] for one in reply])
                lists.append(Listed(values, rows, len(reply)))
        return lists
