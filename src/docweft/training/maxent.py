"""Fits a maximum-entropy classifier. An instance's answer may be a set of classes, any of which is right."""

from collections import Counter
from collections.abc import Container, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from docweft.language.maxent import Instance, MaxEnt, class_mask, softmax

_NEGLIGIBLE = 0.004
_PRIOR_PENALTY = 0.1


def fit_maxent(
    instances: Sequence[Instance],
    answers: Sequence[Sequence[str]],
    *,
    importance: Sequence[float] | None = None,
    penalty: float = 1.0,
    vector_penalty: float = 1.0,
    priors: Container[str] = (),
    least_count: int = 2,
    iterations: int = 200,
) -> MaxEnt:
    """Maximises the likelihood of the answers, less the penalties times half the squared weights.

    `priors` are features that are hardly held back.
    """
    classes = sorted({name for answer in answers for name in answer})
    counts = Counter(feature for one in instances for feature in set(one.features))
    features = sorted(feature for feature, count in counts.items() if count >= least_count)
    named = _matrix(instances, features)
    vectors = np.stack([one.vector for one in instances]).astype(np.float32)
    right = class_mask(answers, classes)
    possible = class_mask([one.candidates for one in instances], classes) | right
    shares = np.array(importance or [1.0] * len(instances), np.float32)[:, None]
    held_back = [_PRIOR_PENALTY if feature in priors else penalty for feature in features]
    penalties = np.array(held_back + [vector_penalty] * vectors.shape[1])[:, None]

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = flat.reshape(-1, len(classes))
        single = weights.astype(np.float32)
        scores = named @ single[: len(features)] + vectors @ single[len(features) :]
        chances = softmax(scores, possible)
        likelihoods = (chances * right).sum(axis=1, keepdims=True, dtype=np.float64)
        errors = shares * (chances - softmax(scores, right))
        gradient = np.concatenate([named.T @ errors, vectors.T @ errors]) + penalties * weights
        value = (penalties * weights**2).sum() / 2 - (shares * np.log(likelihoods + 1e-30)).sum()
        return float(value), gradient.ravel()

    start = np.zeros(len(penalties) * len(classes))
    options = {"maxiter": iterations, "ftol": 1e-6, "maxcor": 6}
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    weights, vector_weights = np.split(found.reshape(-1, len(classes)).astype(np.float32), [len(features)])
    weights[np.abs(weights) < _NEGLIGIBLE] = 0  # zeros compress well
    kept = np.flatnonzero(weights.any(axis=1))
    return MaxEnt(classes, [features[row] for row in kept], weights[kept], vector_weights)


def _matrix(instances: Sequence[Instance], features: Sequence[str]) -> csr_matrix:
    index = {feature: column for column, feature in enumerate(features)}
    rows = [sorted({index[feature] for feature in one.features if feature in index}) for one in instances]
    columns = np.array([column for row in rows for column in row], np.int32)
    offsets = np.cumsum([0, *map(len, rows)])
    return csr_matrix((np.ones(len(columns), np.float32), columns, offsets), (len(rows), len(features)))
