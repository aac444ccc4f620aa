"""A tuning set for the phrase-based engine. Each line is decoded as one sentence."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import cast

from docweft.engines.phrase.beam.decoder import BeamDecoder, with_promise
from docweft.engines.phrase.engine import PhraseEngine
from docweft.engines.protocol import Request
from docweft.search.problem import Problem, State


class PhraseDocument:
    """Its options and features are made once; only the weights change from round to round."""

    def __init__(self, engine: PhraseEngine, sources: Sequence[str], lines: Sequence[int]) -> None:
        self.lines, self._engine = lines, engine
        self._phrases = engine.phrases([Request(sources[line]) for line in lines])
        self._problem = engine.problem(self._phrases, start=[])

    def problem(self, weights: Mapping[str, float], *, drafted: bool) -> Problem:
        problem = with_promise(replace(self._problem, weights=weights))
        if not drafted:
            return problem
        decoder = BeamDecoder(problem, self._engine.configuration.beam)
        return replace(problem, start=[next(decoder.translations(at)) for at in range(len(self.lines))])

    def keys(self, state: State) -> Sequence[Hashable]:
        return list(map(tuple, state))

    def text(self, line: int, key: Hashable) -> str:
        return self._engine.text(self._phrases, line, cast(Sequence[int], key))
