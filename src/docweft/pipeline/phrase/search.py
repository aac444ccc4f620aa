"""Translates documents with a phrase-based engine: a first draft, and then the document search."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from docweft.engines.phrase.derivations import state_of
from docweft.engines.phrase.engine import PhraseEngine
from docweft.engines.phrase.phrases import Phrases
from docweft.engines.protocol import Candidate, Request
from docweft.errors import InputError
from docweft.pipeline.phrase.features import (
    DEFAULT_FEATURES,
    DEFAULT_WEIGHTS,
    Function,
    catalogue,
    feature_of,
)
from docweft.pipeline.phrase.options import PhraseOptions
from docweft.runtime.hardware import core_count
from docweft.runtime.progress import report
from docweft.search import Settings, search
from docweft.search.problem import Problem, Result
from docweft.search.settings import AartsLaarhoven, Annealing, HillClimbing, LocalBeam, Schedule
from docweft.search.starts import random_state

_SCHEDULES: dict[str, Schedule] = {
    "annealing": Annealing(),
    "hill-climbing": HillClimbing(),
    "aarts-laarhoven": AartsLaarhoven(),
    "local-beam": LocalBeam(),
}
_DOCUMENT_OPTIONS = ("--feature", "--start", "--schedule", "--effort", "--steps", "--snapshots")


class Searched(NamedTuple):
    phrases: Phrases
    problem: Problem
    result: Result


class PhraseSearch:
    """`engine` is the given one with all options, features and weights applied.

    A weight for a built-in feature switches that feature on. Weights that are for nothing here are left in
    `other_weights`.
    """

    def __init__(
        self,
        engine: PhraseEngine,
        options: PhraseOptions | None = None,
        weights: Mapping[str, float] | None = None,
        *,
        sentence_level: bool = False,
    ) -> None:
        self.options = options = options or PhraseOptions()
        self.sentence_level, weights = sentence_level, weights or {}
        if sentence_level and (clash := [one for one in options.given() if one in _DOCUMENT_OPTIONS]):
            raise InputError(f"--sentence-level switches the document search off, and with it {clash[0]}")
        engine = _with_options(engine, options)
        self.settings = _settings(engine.configuration.search or Settings(), options)
        built_in = catalogue(engine.configuration.text.languages)
        own: dict[str, float] = {}
        if not sentence_level:
            engine, own = _with_features(
                engine, options.feature, [name for name in weights if name in built_in]
            )
        taken = {name: weight for name, weight in weights.items() if name in engine.weights}
        self.engine = engine.with_weights(taken | own)
        self.other_weights = {name: weights[name] for name in weights if name not in {*taken, *built_in}}

    @property
    def takes_segments_whole(self) -> bool:
        """Whether a segment is one sentence that is decoded as it stands, as in Moses and Docent."""
        is_saved = isinstance(self.engine.configuration.start, Path)
        return self.engine.is_tokenised or is_saved or bool(self.options.outputs)

    def translate(self, documents: Sequence[Sequence[Request]]) -> list[list[Candidate]]:
        """For each document, one translation a sentence."""
        return [list(map(Candidate, one.problem.render(one.result.state))) for one in self.search(documents)]

    def search(
        self,
        documents: Sequence[Sequence[Request]],
        traces: Sequence[Sequence[str]] | None = None,
        snapshots: Iterable[int] = (),
    ) -> Iterator[Searched]:
        """On all cores. Every document gets the same seed, so that none depends on the others."""
        steps = list(snapshots)

        def searched(number: int) -> Searched:
            phrases = self.engine.phrases(documents[number])
            problem = self._problem(phrases, traces[number] if traces else None)
            return Searched(
                phrases, problem, search(problem, self.settings, self.engine.configuration.seed, steps)
            )

        # Only a few documents are under way at a time, since each holds all its options.
        with ThreadPoolExecutor(core_count()) as threads:
            waiting: deque[Future[Searched]] = deque()
            for number in range(len(documents)):
                while len(waiting) <= core_count() and number + len(waiting) < len(documents):
                    waiting.append(threads.submit(searched, number + len(waiting)))
                yield waiting.popleft().result()
                report("Searching documents", number + 1, len(documents))

    def _problem(self, phrases: Phrases, traces: Sequence[str] | None) -> Problem:
        configuration = self.engine.configuration
        if traces is not None:
            return self.engine.problem(phrases, state_of(phrases, traces))
        is_random = configuration.start == "random"
        return self.engine.problem(
            phrases, random_state(phrases.options, configuration.seed) if is_random else None
        )


def _with_options(engine: PhraseEngine, options: PhraseOptions) -> PhraseEngine:
    old = engine.configuration
    start = options.start or old.start
    return engine.changed(
        text=replace(old.text, tokenised=old.text.tokenised or options.tokenised),
        markup=options.markup or old.markup,
        beam=old.beam if options.beam is None else replace(old.beam, width=options.beam),
        start=start if start in ("beam", "random") else Path(start),
        seed=old.seed if options.seed is None else options.seed,
    )


def _settings(settings: Settings, options: PhraseOptions) -> Settings:
    if options.effort is not None and options.schedule not in (None, "annealing"):
        raise InputError("--effort goes with --schedule annealing; use --steps")
    if options.steps is not None and options.steps < 0:
        raise InputError("--steps cannot be negative")
    schedule = _SCHEDULES[options.schedule] if options.schedule else settings.schedule
    return replace(
        settings,
        schedule=schedule if options.effort is None else Annealing(options.effort),
        max_steps=settings.max_steps if options.steps is None else options.steps,
    )


def _with_features(
    engine: PhraseEngine, requests: Sequence[str | Function], weighted: Sequence[str]
) -> tuple[PhraseEngine, dict[str, float]]:
    """Also gives the weights that came with the requests. A default feature with weight 0 is left out."""
    languages, own = engine.configuration.text.languages, dict[str, float]()
    usual = DEFAULT_FEATURES if engine.configuration.search is None else ()
    dropped = set()
    for request in requests:
        recipe, weight = feature_of(request, languages)
        [name] = recipe.names
        if weight == 0 and name in usual:
            dropped.add(name)
            continue
        engine = engine.with_feature(recipe, DEFAULT_WEIGHTS.get(name, 1.0))
        own |= {} if weight is None else {name: weight}
    for name in (*usual, *weighted):
        if name not in engine.weights and name not in dropped:
            engine = engine.with_feature(feature_of(name, languages)[0], DEFAULT_WEIGHTS.get(name, 1.0))
    return engine, own
