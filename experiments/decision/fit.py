"""Fits the decision model on the examples in a folder, and writes it into the package.

    python -m experiments.decision.fit FOLDER

It is one logistic regression. A sign may only count for a candidate, never against it, so that an accident of
planting cannot turn its sense around. Where examples are few, weights stay near `prior`.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit, log_expit

from docweft.language.maxent import MaxEnt
from docweft.pipeline.weighing.chances import BENDS, MODEL, features_of
from experiments.decision.examples import load

RATES = {
    **{"determiner": 0.08, "adjective": 0.08, "phrase": 0.05, "pronoun": 0.1, "address": 0.1, "person": 0.15},
    **{"subject": 0.2, "synonym": 0.05, "merger": 0.1, "connective": 0.1, "tense": 0.02, "omission": 0.02},
    **{"addition": 0.003},
}
"""The share of places that have each fault, in a mixture of human and machine translation."""
_PENALTY, _PENALTY_ON_BASES = 1.0, 0.02
_DAMAGE = 3.0
"""Damage is rare in the examples, and costs more than a fault that is missed."""
_DRAFTS_LEAD = 2.0
"""In log odds: how much likelier a doubtful place is to be wrong in a draft, where no reference shows it."""


def verdicts():
    """Model-labelled, by an example's id: `better`, `worse`, or `same` for a change that was not needed."""
    lines = Path(__file__).with_name("verdicts.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))


def labelled(examples):
    """Each example's rule, signs, label and weight."""
    read = verdicts()
    for one in examples:
        is_right, weight = one.is_right, RATES[one.origin] * one.share if one.origin in RATES else 1.0
        if one.id in read:
            is_right = {"better": True, "worse": False}.get(
                read[one.id], None if one.origin == "machine" else False
            )
            weight *= _DAMAGE if read[one.id] == "worse" else 1
        if is_right is not None:
            yield one.rule, one.signs, is_right, weight
            if one.origin == "machine" and not one.signs.get("is_scored") and one.rule != "rewording":
                yield one.rule, one.signs | {"is_draft": 0.0}, is_right, weight  # as `fix` would get it


def prior(feature, is_doubt):
    """The judge and the engine are floors: a change that either finds far worse is no improvement.

    A doubt is a sign that is only ever -1 or 0. It names an innocent reading, which counts until disproved.
    """
    rule, _, sign = feature.partition(": ")
    name, _, low = sign.partition(" from ")
    if sign == "is_draft":
        return _DRAFTS_LEAD * (
            rule not in ("required", "rewording", "word-sense", "term-apart", "implicit-connective")
        )
    if low and name in ("margin", "neighbours", "engine"):
        return 0.4 * (float(low) < (-6 if "address" in rule or rule == "person-gender" else -2))
    return float(is_doubt and not low and not name.startswith("is_")) if sign else -3.0


def fitted(rows):
    rules = {rule for rule, *_ in rows} | {"implicit-connective"}
    floors = {name: bends[0] for name, bends in BENDS.items()} | {"is_draft": 1}
    values = [features_of(rule, signs) for rule, signs, *_ in rows]
    names = sorted(
        {name for one in (*values, *(features_of(rule, floors) for rule in rules)) for name in one}
    )
    columns = {name: column for column, name in enumerate(names)}
    cells = [
        (row, columns[name], value) for row, one in enumerate(values) for name, value in one.items() if value
    ]
    at, column, value = zip(*cells, strict=True)
    matrix = csr_matrix((value, (at, column)), (len(rows), len(names)))
    labels, weights = (np.array([row[side] for row in rows], float) for side in (2, 3))
    doubts = (matrix.min(axis=0).toarray()[0] == -1) & (matrix.max(axis=0).toarray()[0] == 0)
    means = np.array(list(map(prior, names, doubts)))
    penalties = np.array([_PENALTY if ": " in name else _PENALTY_ON_BASES for name in names])

    def loss(point):
        odds = matrix @ point
        value = penalties @ (point - means) ** 2 / 2 - weights @ log_expit(odds * (2 * labels - 1))
        return value, matrix.T @ (weights * (expit(odds) - labels)) + penalties * (point - means)

    bounds = [(None if ": " not in name or ": is_" in name else 0, None) for name in names]
    point = minimize(loss, means, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 3000}).x
    kept = np.flatnonzero(np.abs(point) > 0.004)
    return MaxEnt(
        ["better"], [names[at] for at in kept], point[kept, None].astype(np.float32), np.zeros((0, 1))
    )


def main(folder):
    rows = list(labelled(load(folder, "untouched", "planted", "machine")))
    print(*sorted(Counter((rule, is_right) for rule, _, is_right, _ in rows).items()), sep="\n")
    fitted(rows).save(MODEL)


if __name__ == "__main__":
    main(*sys.argv[1:])
