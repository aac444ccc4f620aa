"""A source with its references, and the task that each kind of engine makes of it."""

import logging
from collections.abc import Mapping

from docweft.discourse.brief import Brief
from docweft.document import LanguagePair
from docweft.engines.phrase.engine import PhraseEngine
from docweft.engines.protocol import Ability, Engine
from docweft.errors import InputError
from docweft.metrics.catalogue import METRICS, load_metric
from docweft.metrics.corpus import Corpus
from docweft.metrics.metric import Metric
from docweft.metrics.references import References
from docweft.pipeline.phrase.features import DEFAULT_FEATURES
from docweft.pipeline.phrase.options import PhraseOptions
from docweft.pipeline.phrase.search import PhraseSearch
from docweft.tuning.phrase_documents import PhraseDocument
from docweft.tuning.sampling import Sampler
from docweft.tuning.settings import TuningSettings
from docweft.tuning.task import Task
from docweft.tuning.variations import Variations
from docweft.tuning.whole_documents import WholeDocuments

logger = logging.getLogger(__name__)

_STRETCH_LINES = 20


class TuningSet:
    """The corpus holds the references as its systems."""

    def __init__(self, corpus: Corpus, languages: LanguagePair, settings: TuningSettings) -> None:
        self._corpus, self._languages, self._settings = corpus, languages, settings
        self._sources = corpus.source or []
        self._references = [lines for runs in corpus.systems.values() for lines in runs]
        self.formula = METRICS[settings.metric].score
        self.words = sum(len(line.split()) for line in self._references[0])
        self.switched_off: dict[str, float] = {}
        """Default features that were left out. Unless the weights say so, they would come back."""
        if not self.words or not any(map(str.strip, self._sources)):
            raise InputError("there is nothing to tune on: the source or the reference has no text")

    def phrase_task(
        self, engine: PhraseEngine, options: PhraseOptions, weights: Mapping[str, float], sentence_level: bool
    ) -> Task:
        search = PhraseSearch(engine, options, weights, sentence_level=sentence_level)
        engine = search.engine.with_weights(search.other_weights)
        metric, fixed = self._metric(engine.is_tokenised), engine.configuration.fixed
        if sentence_level:
            recipes = tuple(recipe for recipe in engine.configuration.recipes if recipe.is_local)
            local = {name: engine.weights[name] for recipe in recipes for name in recipe.names}
            engine = engine.changed(recipes=recipes, weights=local)
        elif engine.configuration.search is None:
            self.switched_off = {name: 0.0 for name in DEFAULT_FEATURES if name not in engine.weights}
        documents = [
            PhraseDocument(engine, self._sources, lines) for lines in self._documents(not sentence_level)
        ]
        sampler = None if sentence_level else Sampler(self._settings, search.settings)
        if sampler and self._settings.whole_documents:
            return WholeDocuments(documents, engine.weights, fixed, metric, sampler)
        return Variations(documents, engine.weights, fixed, metric, self._settings.n_best, sampler)

    def revising_task(self, engine: Engine, weights: Mapping[str, float]) -> Task:
        if Ability.SCORE not in engine.abilities:
            raise InputError(f"{engine.name} cannot score translations, so no weight would change its output")
        # The pipeline loads taggers and more, which phrase-based tuning may not need.
        from docweft.tuning.revised_documents import fixed_weights, revised_documents

        brief = Brief(self._languages)
        documents = list(revised_documents(engine, brief, weights, self._sources, self._documents()))
        if not documents:
            raise InputError("there is nothing to tune on: the source has no sentence to translate")
        start = documents[0].weights
        return WholeDocuments(
            documents, start, fixed_weights(start), self._metric(), Sampler(self._settings), is_anchored=True
        )

    def _metric(self, is_tokenised: bool = False) -> Metric:
        tokenizer = "none" if is_tokenised else None
        references = References(self._references, tokenizer=tokenizer, language=self._languages.target)
        return load_metric(self._settings.metric, references)

    def _documents(self, warns: bool = True) -> list[range]:
        """One list for the whole set would give the optimiser next to nothing to choose from."""
        lines = range(len(self._sources))
        if len(self._corpus.starts) > 1 or len(lines) <= _STRETCH_LINES:
            return [lines[document] for document in self._corpus.documents]
        if warns:
            logger.warning(
                f"no documents are marked (see --docids), so every {_STRETCH_LINES} lines count as one"
            )
        return [lines[first : first + _STRETCH_LINES] for first in lines[::_STRETCH_LINES]]
