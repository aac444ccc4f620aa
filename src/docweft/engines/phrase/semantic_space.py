"""The semantic-space cohesion model, and the files in which Docent keeps its parts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import log
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.phrases import Phrases
from docweft.engines.phrase.text_files import reading
from docweft.search.problem import Cohesion, Feature, Floats
from docweft.search.ragged import offsets_of, rows_of

Vector = NDArray[np.float32]


@dataclass(frozen=True)
class SemanticSpace:
    vector_of: Callable[[str], Vector | None]
    order: int = 30
    scorer: Literal["cosine", "share", "distance"] = "cosine"
    samples: Floats | None = None
    stop_words: Mapping[str, float] = field(default_factory=dict)
    """What each scores. They have no vectors."""
    content_score: float = 0.0
    unknown_score: float = 0.0

    def recipe(self, name: str) -> Recipe:
        return Recipe((name,), lambda phrases: [self._feature(name, phrases)])

    def _feature(self, name: str, phrases: Phrases) -> Feature:
        vectors: list[Vector] = []
        rows, constants = np.full(len(phrases.vocabulary), -1, np.int32), np.zeros(len(phrases.vocabulary))
        for number, word in enumerate(phrases.vocabulary):
            if word in self.stop_words:
                constants[number] = self.stop_words[word]
            elif (vector := self.vector_of(word)) is None or not vector.any():
                constants[number] = self.unknown_score
            else:
                rows[number], constants[number] = len(vectors), self.content_score
                vectors.append(vector)
        words = rows[phrases.words]
        return Cohesion(
            name,
            self.scorer,
            self.order,
            np.array(vectors, np.float32) if vectors else np.zeros((1, 1), np.float32),
            offsets_of(words >= 0)[phrases.word_offsets],
            words[words >= 0],
            np.bincount(rows_of(phrases.word_offsets), constants[phrases.words], len(phrases)).astype(float),
            self.samples,
        )


def read_vectors(path: Path) -> dict[str, Vector]:
    """S-Space's text format, dense or sparse, or word2vec's."""
    with reading(path, "a file of word vectors") as file:
        header = file.readline()
        is_s_space = header.startswith("\0s\0")
        if is_s_space and header[3] not in "02":
            raise ValueError("it is in a binary format of S-Space")
        is_sparse = is_s_space and header[3] == "2"
        _, dimensions = map(int, header[4 * is_s_space :].split())
        vectors = {}
        for line in filter(str.strip, file):
            word, _, numbers = line.rpartition("|") if is_s_space else line.partition(" ")
            values = np.array(numbers.replace(",", " ").split(), np.float32)
            if is_sparse:
                indices, given = values.reshape(-1, 2).T
                values = np.bincount(indices.astype(int), given, dimensions).astype(np.float32)
            if len(values) != dimensions:
                raise ValueError(f"'{word}' does not have {dimensions} dimensions")
            vectors[word] = values
    return vectors


def read_stop_words(path: Path) -> dict[str, float]:
    """Lines of a word and its probability; gives the logarithms."""
    with reading(path, "a list of words with probabilities") as file:
        return {word: log(float(chance)) for word, chance in map(str.split, filter(str.strip, file))}


def read_samples(path: Path) -> Floats:
    with reading(path, "a list of numbers") as file:
        return np.array(file.read().split(), float)


def read_whitening(path: Path) -> Floats:
    """A matrix that turns the Mahalanobis distance into the Euclidean one.

    The file has a normaliser, and then the lower triangle of the inverse covariance.
    """
    with reading(path, "the inverse covariance of a normal distribution") as file:
        file.readline()
        triangle = np.array(file.read().split(), float)
        size = int((2 * len(triangle)) ** 0.5)
        inverse = np.zeros((size, size))
        inverse[np.tril_indices(size)] = triangle
        return np.linalg.cholesky(inverse).astype(float)
