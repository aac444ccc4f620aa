"""A maximum-entropy classifier over named features and word vectors, as it is shipped and run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from docweft.errors import ModelError

_FORMAT = 1


class Instance(NamedTuple):
    features: Sequence[str]
    vector: NDArray[np.float32]
    """Real-valued features; of one length for all instances of a model, which may be 0."""
    candidates: Sequence[str] = ()
    """The classes that it can have; all of them if empty."""


@dataclass(frozen=True)
class MaxEnt:
    classes: list[str]
    features: list[str]
    weights: NDArray[np.float32]
    """A row for each feature, and a column for each class."""
    vector_weights: NDArray[np.float32]

    @classmethod
    def of(cls, classes: Sequence[str], weights: Mapping[str, Sequence[float]]) -> "MaxEnt":
        """From each named feature's weight for each class."""
        rows = np.array(list(weights.values()), np.float32)
        return cls(list(classes), list(weights), rows, np.zeros((0, len(classes)), np.float32))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {feature: row for row, feature in enumerate(self.features)}

    def probabilities(self, instances: Sequence[Instance]) -> NDArray[np.float32]:
        """A row for each instance. An instance gets the same result in any company."""
        scores = np.empty((len(instances), len(self.classes)), np.float32)
        rows = self._rows
        for score, one in zip(scores, instances, strict=True):
            known = [rows[feature] for feature in dict.fromkeys(one.features) if feature in rows]
            score[:] = self.weights[known].sum(axis=0) + one.vector @ self.vector_weights
        return softmax(scores, class_mask([one.candidates for one in instances], self.classes))

    def chances(self, values: Mapping[str, float]) -> NDArray[np.float32]:
        """Of each class, from named features that have values."""
        known = {self._rows[feature]: value for feature, value in values.items() if feature in self._rows}
        return softmax(np.array(list(known.values()), np.float32) @ self.weights[list(known)])

    def log_odds(self, values: Mapping[str, float]) -> float:
        """For a model of one class against none, from named features that have values."""
        weights = self._first_weights
        return sum(weights.get(feature, 0.0) * value for feature, value in values.items())

    @cached_property
    def _first_weights(self) -> dict[str, float]:
        return dict(zip(self.features, self.weights[:, 0].tolist(), strict=True))

    def distributions(self, instances: Sequence[Instance]) -> list[dict[str, float]]:
        return [
            {name: chance for name, chance in zip(self.classes, row, strict=True) if chance}
            for row in self.probabilities(instances).tolist()
        ]

    def save(self, path: Path | BinaryIO) -> None:
        np.savez_compressed(
            path,
            format=_FORMAT,
            classes=self.classes,
            features=np.frombuffer("\0".join(self.features).encode(), np.uint8),
            weights=self.weights.astype(np.float16),
            vector_weights=self.vector_weights.astype(np.float16),
        )

    @classmethod
    def load(cls, path: Path | BinaryIO) -> "MaxEnt":
        with np.load(path) as stored:
            if stored["format"] != _FORMAT:
                raise ModelError(f"{path} is a classifier in another format")
            return cls(
                stored["classes"].tolist(),
                stored["features"].tobytes().decode().split("\0"),
                stored["weights"].astype(np.float32),
                stored["vector_weights"].astype(np.float32),
            )


def side_by_side(vectors: Sequence[NDArray[Any]]) -> NDArray[np.float32]:
    """Some words' vectors as one, each scaled from length 127 to 1."""
    return np.concatenate(vectors, dtype=np.float32) * np.float32(1 / 127)


def class_mask(chosen: Sequence[Sequence[str]], classes: Sequence[str]) -> NDArray[np.bool_]:
    """Which classes each instance names; all, if it names none of them."""
    mask = np.array([[name in some for name in classes] for some in chosen], bool).reshape(-1, len(classes))
    return mask | ~mask.any(axis=1, keepdims=True)


def softmax(scores: NDArray[np.float32], mask: NDArray[np.bool_] | bool = True) -> NDArray[np.float32]:
    scores = np.where(mask, scores, -np.inf)
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)
