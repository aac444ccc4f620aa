"""Reads the <models> of a Docent configuration."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import log
from pathlib import Path

import numpy as np

from docweft.engines.phrase import features, semantic_space
from docweft.engines.phrase.arpa import read_arpa
from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.moses_table import read_moses_table
from docweft.engines.phrase.parameters import Parameters, count, distortion_limit, number, truth
from docweft.engines.phrase.semantic_space import SemanticSpace, Vector
from docweft.engines.phrase.table import LOWEST_SCORE, PhraseTable
from docweft.errors import ModelError

logger = logging.getLogger(__name__)

_USUAL_SCORES = 4
"""Before version 2, Moses's tables had a fifth, whose logarithm was 1 for every phrase."""
_PLAIN: dict[str, Callable[[str], Recipe]] = {
    "word-penalty": features.word_penalty,
    "phrase-penalty": features.phrase_penalty,
    "oov-penalty": features.unknown_word_penalty,
    "sentence-parity-model": features.parity,
    "type-token": features.type_token,
    "ovix": features.ovix,
    "consistency-q-model-phrase": features.phrase_q_value,
    "consistency-q-model-word": features.word_q_value,
}
_LENGTH_PARAMETERS = ("prob-identical", "prob-short", "decay-short", "decay-long")


class DocentModels:
    """Everything is checked before `load` reads the large files. `weights` counts those of each model."""

    def __init__(self, path: Path, models: Sequence[Parameters], weights: Mapping[str, int]) -> None:
        self._path, self._weight_counts = path, weights
        self.files: list[Path] = []
        self.fixed: set[str] = set()
        self.value_names: dict[str, tuple[str, ...]] = {}
        self._table: Path | None = None
        self._recipes: list[Recipe | Callable[[], Recipe]] = []
        for parameters in models:
            name = parameters.take("id", str)
            if name in self.value_names:
                raise parameters.error(f"has the id '{name}', which is taken")
            self._recipes.append(recipe := self._read(name, parameters))
            self.value_names[name] = recipe.names if isinstance(recipe, Recipe) else (name,)
            # Docent's own examples have these two, which it has long stopped reading.
            parameters.finish(without_effect=("ngram-order", "load-alignments"))
        if self._table is None:
            raise ModelError(f"{path} needs a phrase-table model")

    def load(self) -> tuple[PhraseTable, tuple[Recipe, ...]]:
        assert self._table
        table = read_moses_table(self._table)
        scores, weights = table.score_count, len(self.table_weights)
        if (scores, weights) == (_USUAL_SCORES, _USUAL_SCORES + 1):
            logger.info("%s has four scores; the fifth weight is taken for the phrase penalty", self._table)
            with_penalty = np.insert(table.arrays.scores, scores, 1, axis=1)
            table = replace(table, arrays=table.arrays._replace(scores=with_penalty))
        elif scores != weights:
            raise ModelError(
                f"{self._table} has {scores} scores, but {self._path} has {weights} weights for them; "
                f"give each score one weight, and make 'nscores' {scores} or leave it out"
            )
        table = replace(table, max_phrase_length=min(table.max_phrase_length, self._max_phrase_length))
        return table, tuple(one if isinstance(one, Recipe) else one() for one in self._recipes)

    def _read(self, name: str, parameters: Parameters) -> Recipe | Callable[[], Recipe]:
        take = parameters.take
        match kind := take("type", str):
            case "phrase-table":
                return self._phrase_table(name, parameters)
            case "ngram-model":
                parameters.choice("model-type", ["hash-probing", "trie-sorted"])
                parameters.choice("annotation-level", ["-1"])
                take("token-flag", truth, False)  # It matters only at annotation levels.
                path = self._file(parameters, "lm-file")
                return lambda: features.language_model(name, read_arpa(path))
            case "geometric-distortion-model":
                # Left out, the limit is endless but keeps its value; -1 removes the value too.
                limit = (
                    take("distortion-limit", distortion_limit)
                    if parameters.has("distortion-limit")
                    else 2**30
                )
                return features.docent_distortion(name, limit)
            case "long-word-penalty":
                return features.long_words(name, take("long-word-length-limit", count, 7))
            case "sentence-length-model":
                return features.sentence_length(name, *(take(one, number) for one in _LENGTH_PARAMETERS))
            case "semantic-space-language-model":
                return self._semantic_space(parameters).recipe(name)
            case "oov-penalty":
                self.fixed.add(name)
        if kind not in _PLAIN:
            raise parameters.error("is not supported")
        return _PLAIN[kind](name)

    def _file(self, parameters: Parameters, name: str) -> Path:
        self.files.append(parameters.path(name))
        return self.files[-1]

    def _phrase_table(self, name: str, parameters: Parameters) -> Recipe:
        if self._table:
            raise parameters.error("is a second one, which is not supported")
        parameters.choice("annotation-count", ["0"])
        # Docent's own configurations have five weights and no 'nscores'.
        weights = self._weight_counts.get(name, 0)
        scores = parameters.take("nscores", count, weights or _USUAL_SCORES)
        if weights and scores != weights:
            raise parameters.error(f"has {scores} as its 'nscores', but {weights} weights")
        index = parameters.take("filter-score-index", count, 2)
        self._table = self._file(parameters, "file")
        self._max_phrase_length = parameters.take("max-phrase-length", count, 7)
        self.table_limit = parameters.take("filter-limit", count, 30)
        self.table_weights = tuple(float(column == min(index, scores - 1)) for column in range(scores))
        return features.table_scores(name, scores)

    def _semantic_space(self, parameters: Parameters) -> SemanticSpace:
        take = parameters.take
        parameters.choice("filter-type", ["moving-avg"])
        parameters.choice("encoding", ["UTF_8"])
        for name in ("normalise-by-length", "bilm-format", "bilingual-lookup"):
            if take(name, truth, False):
                raise parameters.error(f"has '{name}', which is not supported")
        scorer = parameters.choice("scorer-type", ["mvn", "cosprob", "coshisto"])
        vectors = semantic_space.read_vectors(self._file(parameters, "sspace-file"))
        normal = str.lower if take("lowercase", truth, False) else str
        whitening = (
            semantic_space.read_whitening(self._file(parameters, "mvn-parameters"))
            if scorer == "mvn"
            else None
        )
        if whitening is not None and any(len(vector) != len(whitening) for vector in vectors.values()):
            raise parameters.error("has 'mvn-parameters' for another number of dimensions")

        def vector_of(word: str) -> Vector | None:
            vector = vectors.get(normal(word))
            return (
                vector if vector is None or whitening is None else (vector @ whitening).astype(vector.dtype)
            )

        space = SemanticSpace(
            vector_of,
            take("moving-avg:order", count),
            "distance" if scorer == "mvn" else "cosine",
            content_score=take("content-word-probability", _logarithm, 0.0),
            unknown_score=take("unknown-word-probability", _logarithm),
        )
        if scorer == "coshisto":
            samples = semantic_space.read_samples(self._file(parameters, "coshisto:histogram-file"))
            space = replace(space, scorer="share", samples=samples)
        stop_score = take("stop-word-probability", _logarithm, LOWEST_SCORE)
        if parameters.has("stop-word-model"):
            listed = semantic_space.read_stop_words(self._file(parameters, "stop-word-model"))
            space = replace(space, stop_words={word: stop_score + score for word, score in listed.items()})
        return space


def _logarithm(text: str) -> float:
    return log(float(text)) if float(text) else LOWEST_SCORE
