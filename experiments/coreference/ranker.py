"""Fits the mention ranker: one hidden layer, trained to put its weight on any right antecedent."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docweft.language.coreference.mentions import Floats
from docweft.language.coreference.model import linear

_NETWORKS = 4
"""Averaged, which makes their chances truer."""
_UNITS = 32
_EPOCHS = 14
_BATCH = 32
_RATE = 0.004
_DECAY = 0.15
_DROPOUT = 0.2


class Example(NamedTuple):
    rows: Floats
    right: NDArray[np.bool_]
    """For each row, whether it is of the pronoun's chain."""


def fit_ranker(examples: Sequence[Example]) -> tuple[Floats, Floats]:
    networks = [_fit_one(examples, np.random.default_rng(seed)) for seed in range(_NETWORKS)]
    hidden, output = (np.hstack(layers) for layers in zip(*networks, strict=True))
    return hidden, output / np.float32(_NETWORKS)


def _fit_one(examples: Sequence[Example], random: np.random.Generator) -> list[Floats]:
    """AdamW, with a rate that falls to nothing."""
    shapes = (examples[0].rows.shape[1] + 1, _UNITS), (_UNITS,)
    weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    order = np.concatenate([random.permutation(len(examples)) for _ in range(_EPOCHS)])
    for step, start in enumerate(range(0, len(order), _BATCH), start=1):
        gradients = _gradients([examples[i] for i in order[start : start + _BATCH]], *weights, random=random)
        rate = _RATE * (1 - start / len(order))
        for layer, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            layer -= rate * (mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-6) + _DECAY * layer)
    return weights


def _gradients(
    batch: list[Example], hidden: Floats, output: Floats, *, random: np.random.Generator
) -> tuple[Floats, Floats]:
    rows, right = np.vstack([one.rows for one in batch]), np.concatenate([one.right for one in batch])
    owners = np.repeat(np.arange(len(batch)), [len(one.right) for one in batch])
    kept = ((random.random((len(batch), _UNITS)) > _DROPOUT) / (1 - _DROPOUT)).astype(np.float32)[owners]
    units = np.maximum(linear(rows, hidden), 0) * kept
    powers = np.exp(np.clip(units @ output, -30, 30))
    totals, rights = (np.bincount(owners, values, len(batch))[owners] for values in (powers, powers * right))
    errors = (powers / (totals + 1) - powers * right / (rights + 1e-20)).astype(np.float32)
    back = np.outer(errors, output) * (units > 0) * kept
    return np.vstack([rows.T @ back, back.sum(axis=0)]), units.T @ errors
