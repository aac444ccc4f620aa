"""Tuning a phrase-based engine: which features it has, and how each document is listed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from uuid import uuid4

from docweft.document import LanguagePair
from docweft.engines.phrase import load_phrase_engine
from docweft.engines.phrase.engine import PhraseEngine
from docweft.pipeline.phrase.features import DEFAULT_FEATURES
from docweft.pipeline.phrase.options import PhraseOptions
from docweft.pipeline.phrase.search import PhraseSearch
from docweft.tuning.phrase_documents import PhraseDocument
from docweft.tuning.sampling import Sampler
from docweft.tuning.settings import TuningSettings
from docweft.tuning.task import Attempt, Lister, Listing, Task, Weights
from docweft.tuning.tuning_set import Example
from docweft.tuning.variations import Variations
from docweft.tuning.whole_documents import WholeDocuments


@dataclass(frozen=True)
class PhraseTuning:
    engine: PhraseEngine | str
    """By name, if workers are to load it for themselves."""
    languages: LanguagePair
    options: PhraseOptions
    weights: Weights
    fixed: frozenset[str]
    sentence_level: bool
    settings: TuningSettings
    run: str = field(default_factory=lambda: uuid4().hex)

    def task(self, examples: Sequence[Example]) -> Task:
        engine = self._engine
        listers: list[Lister]
        if isinstance(self.engine, str):
            unloaded = replace(self)  # without the cached properties
            listers = [partial(_on_a_worker, unloaded, example) for example in examples]
        else:
            listers = list(map(self.lister, examples))
        has_defaults = not self.sentence_level and engine.configuration.search is None
        return Task(
            listers,
            engine.weights,
            self.fixed | engine.configuration.fixed,
            is_anchored=any(engine.weights.get(name) for name in self.fixed),
            switched_off={
                name: 0.0 for name in DEFAULT_FEATURES if has_defaults and name not in engine.weights
            },
        )

    def lister(self, example: Example) -> Lister:
        engine, settings = self._engine, self.settings
        document = PhraseDocument(engine, example.sources)
        metric = example.metric(settings.metric, self.languages.target, is_tokenised=engine.is_tokenised)
        sampler = None if self.sentence_level else Sampler(settings, self._search.settings)
        if sampler and settings.whole_documents:
            return WholeDocuments(document, metric, sampler, self.fixed | engine.configuration.fixed)
        return Variations(document, metric, sampler, settings.n_best, engine.weights)

    @cached_property
    def _search(self) -> PhraseSearch:
        engine = self.engine
        if isinstance(engine, str):
            engine = load_phrase_engine(engine, self.languages)
        return PhraseSearch(engine, self.options, self.weights, sentence_level=self.sentence_level)

    @cached_property
    def _engine(self) -> PhraseEngine:
        engine = self._search.engine.with_weights(self._search.other_weights)  # Refuses unknown names.
        if not self.sentence_level:
            return engine
        recipes = tuple(recipe for recipe in engine.configuration.recipes if recipe.is_local)
        local = {name: engine.weights[name] for recipe in recipes for name in recipe.names}
        return engine.changed(recipes=recipes, weights=local)


_latest: dict[str, tuple[PhraseTuning, dict[Example, Lister]]] = {}
"""A worker keeps the models and the documents of the latest run."""


def _on_a_worker(sent: PhraseTuning, example: Example, attempt: Attempt) -> Listing:
    if sent.run not in _latest:
        _latest.clear()
    tuning, listers = _latest.setdefault(sent.run, (sent, {}))
    if example not in listers:
        listers[example] = tuning.lister(example)
    return listers[example](attempt)
