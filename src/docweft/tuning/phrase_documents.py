"""A document of the tuning set, for the phrase-based engine. Each line is decoded as one sentence."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import cast

from docweft.engines.phrase.beam.decoder import BeamDecoder, with_promise
from docweft.engines.phrase.engine import PhraseEngine
from docweft.engines.protocol import Request
from docweft.search.problem import Problem, State
from docweft.tuning.task import Weights


class PhraseDocument:
    """Its options and features are made once; only the weights change from round to round."""

    def __init__(self, engine: PhraseEngine, sources: Sequence[str]) -> None:
        self.lines: Sequence[int] = range(len(sources))
        self._engine, self._sources = engine, sources
        self._phrases = engine.phrases(list(map(Request, sources)))
        self._problem = engine.problem(self._phrases, start=[])
        self._words = cache(self._phrases.target)

    def problem(self, weights: Weights) -> Problem:
        return with_promise(replace(self._problem, weights=weights))

    def draft(self, problem: Problem) -> State:
        decoder = BeamDecoder(problem, self._engine.configuration.beam)
        return [next(decoder.translations(sentence)) for sentence in self.lines]

    def n_best(self, problem: Problem, size: int) -> list[list[list[int]]]:
        """Each sentence's best derivations that differ in their words."""
        return self._engine.best_paths(self._phrases, problem, size, distinct=True)

    def keys(self, state: State) -> Sequence[Hashable]:
        return list(map(tuple, state))

    def text(self, line: int, key: Hashable) -> str:
        words = list(chain.from_iterable(map(self._words, cast(Sequence[int], key))))
        return self._engine.configuration.text.finish(words, self._sources[line])
