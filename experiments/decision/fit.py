"""Fits the decision model on the examples in a folder, and writes it into the package.

    python -m experiments.decision.fit FOLDER [--rules A,B]

It is one logistic regression. A sign may only count for a candidate, never against it, so that an accident of
planting cannot turn its sense around. Where examples are few, weights stay near `prior`.
Rules share no weight, so those that are not fitted stay as they are.
"""

import argparse
import re
import tomllib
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
    **{"determiner": 0.05, "adjective": 0.05, "phrase": 0.06, "pronoun": 0.2, "address": 0.15},
    **{"person": 0.12, "subject": 0.2, "synonym": 0.05, "merger": 0.1, "connective": 0.2, "tense": 0.002},
    **{"omission": 0.02, "addition": 0.003},
}
"""The share of places that have each fault, in a mixture of human and machine translation."""
_PLAIN_TEXTS = {"tatoeba": 15, "letters": 4, "exchanges": 15}
"""How much more their faults count. They are few, and stand for all short and plain documents."""
_PRIORS = tomllib.loads(Path(__file__).with_name("priors.toml").read_text(encoding="utf-8"))
_LEAST_WEIGHTS, _MOST_WEIGHTS, _SHIFTS = (_PRIORS[table] for table in ("least", "most", "shifts"))
_STRUNG_TOGETHER = {
    "tatoeba": ("pronoun-gender", "person-gender", "mixed-address"),
    "letters": ("pronoun-gender", "person-gender"),
}
"""Rules that mean nothing where the sentences of a document have nothing to do with each other."""
_OF_PEOPLE = ("mixed-address", "asked-address", "person-gender")
_PENALTY, _PENALTY_ON_BASES = 1.0, 0.05
_DAMAGE, _DAMAGE_BY_COMMON_RULES = 3.0, {"word-form": 10.0, "split-term, scored": 6.0}
"""Damage is rare in the examples, and costs more than a fault that is missed. Chosen on `HELD_OUT`."""
_DRAFTS_LEAD = 2.0
"""In log odds: how much likelier a doubtful place is to be wrong in a draft, where no reference shows it."""
_ALIKE_IN_DRAFTS = (
    *("split-term, scored", "required", "rewording", "word-sense", "term-apart", "implicit-connective"),
    "chosen-form",
)


def verdicts():
    """Model-labelled, by an example's id: `better`, `worse`, or `same` for a change that was not needed."""
    lines = Path(__file__).with_name("verdicts.tsv").read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines if not line.startswith("#"))


def labelled(examples):
    """Each example's rule, signs, label and weight."""
    read = verdicts()
    for one in examples:
        verdict, is_machines, name = read.get(one.id), one.origin == "machine", one.text.split(".")[0]
        if one.rule in ("implicit-connective", *_STRUNG_TOGETHER.get(name, ())):
            continue
        if one.signs.get("is_scored") and one.after != one.before and "engine" not in one.signs:
            continue  # it was hopeless, and would pass for one that the engine does not mind
        is_right = {None: one.is_right, "better": True, "worse": False}.get(
            verdict, None if is_machines else False
        )
        weight = RATES[one.origin] * one.share if one.origin in RATES else 1.0
        if verdict == "worse":
            weight *= _DAMAGE_BY_COMMON_RULES.get(next(iter(features_of(one.rule, one.signs))), _DAMAGE)
        elif is_machines and one.share > 1:
            weight *= one.share
        elif is_machines and not verdict:
            weight /= 4  # a reference has only one of several good wordings
        elif one.origin in RATES or (is_right and not is_machines):
            weight *= _PLAIN_TEXTS.get(name, 1)
        if is_right is not None:
            yield one.rule, one.signs, is_right, weight
            if is_machines and not one.signs.get("is_scored") and one.rule != "rewording":
                yield one.rule, one.signs | {"is_draft": 0.0}, is_right, weight  # as `fix` would get it
            if one.rule == "human-term":  # as it is with an engine that cannot score
                unscored = {name: value for name, value in one.signs.items() if "engine" not in name}
                yield one.rule, unscored | {"is_scored": 0.0}, is_right, weight


def bounds(feature):
    """One sentence cannot show who is meant or addressed, so there the judge is a floor and no more."""
    rule, _, sign = feature.partition(": ")
    name, _, low = sign.partition(" from ")
    if feature == "split-term: is_short_text":
        return 0, 0  # or a short post in which a word comes twice would count as a leaflet on it
    if rule in _OF_PEOPLE and re.fullmatch("is_[a-z]{2}", sign):
        return 0, 0  # the clues are the source's, whatever the language
    if rule in ("mixed-address", "asked-address", "required") and name.startswith("engine"):
        return 0, 0.05  # an engine's own word is a habit
    if rule in _OF_PEOPLE and name in ("margin", "oddness", "lead"):
        return 0, 0.25 * (float(low) < -6)
    if rule in _OF_PEOPLE and name == "neighbours":
        return 0, 0.15  # a set phrase, such as *s'il vous plaît*, is far likelier in one form
    if rule == "pronoun-gender" and name in ("margin", "oddness"):
        return 0, 0.45  # it tips the scales, and the coreference holds them
    least = None if not sign or name.startswith("is_") else 0
    return _LEAST_WEIGHTS.get(rule, {}).get(sign, least), _MOST_WEIGHTS.get(rule, {}).get(sign)


def prior(feature, is_doubt):
    """The judge and the engine are floors: a change that either finds far worse is no improvement.

    A doubt is a sign that is only ever -1 or 0. It names an innocent reading, which counts until disproved.
    """
    rule, _, sign = feature.partition(": ")
    name, _, low = sign.partition(" from ")
    if sign == "is_draft":
        return _DRAFTS_LEAD * (rule not in _ALIKE_IN_DRAFTS)
    if low and name in ("margin", "neighbours", "engine"):
        return 0.4 * (float(low) < (-6 if rule in _OF_PEOPLE else -2))
    return float(is_doubt and not low and not name.startswith("is_")) if sign else -3.0


def fitted(rows, rules):
    """The weights by name."""
    floors = {name: bends[0] for name, bends in BENDS.items()} | {"is_draft": 1}
    values = [features_of(rule, signs) for rule, signs, *_ in rows]
    unseen = (features_of(rule, floors) for rule in rules)
    bounded = (f"{rule}: {sign}" for rule in rules for sign in _LEAST_WEIGHTS.get(rule, ()))
    names = sorted({*bounded, *(name for one in (*values, *unseen) for name in one)})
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

    point = minimize(
        loss, means, jac=True, method="L-BFGS-B", bounds=list(map(bounds, names)), options={"maxiter": 3000}
    ).x
    return {name: weight for name, weight in zip(names, point, strict=True) if abs(weight) > 0.004}


def shifted(weights):
    sums = Counter(weights)
    for rule in _SHIFTS.keys() & weights.keys():
        sums.update({f"{rule}: {sign}".removesuffix(": "): shift for sign, shift in _SHIFTS[rule].items()})
    return dict(sums)


def rule_of(feature):
    return feature.partition(": ")[0].removesuffix(", scored")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--rules", type=lambda rules: rules.split(","))
    options = parser.parse_args()
    rows = labelled(load(options.folder, "untouched", "planted", "machine"))
    rows = [row for row in rows if row[0] in (options.rules or row[:1])]
    print(*sorted(Counter((rule, is_right) for rule, _, is_right, _ in rows).items()), sep="\n")
    old, rules = MaxEnt.load(MODEL), set(options.rules or ["implicit-connective", *(row[0] for row in rows)])
    weights = {name: old.log_odds({name: 1}) for name in old.features if rule_of(name) not in rules}
    weights |= shifted(fitted(rows, rules))
    MaxEnt.of(["better"], {name: [weights[name]] for name in sorted(weights)}).save(MODEL)


if __name__ == "__main__":
    main()
