"""Rebuilds the classifier of how Czech renders *it*: `python -m experiments.czech_it.train`."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer

from docweft.discourse.it import labelling
from docweft.discourse.it.features import CLASSES
from docweft.language.maxent import MaxEnt
from experiments.coreference.train import logistic
from experiments.czech_it.corpus import TRAINING_SETS, Example, read_examples

FREEDOM = 0.2
_FOLDS = 5
_RAREST = 4


def count(examples: Sequence[Example]) -> dict[str, list[int]]:
    counts: dict[str, list[int]] = defaultdict(lambda: [0] * len(CLASSES))
    for instance, _, label in examples:
        for key in ("", instance.key) if label else ():
            counts[key][CLASSES.index(str(label))] += 1
    return dict(counts)


def training_rows(examples: Sequence[Example]) -> list[dict[str, float]]:
    """The paper counts in another corpus. Here each example gets the counts of the other folds."""
    counts = [count([one for n, one in enumerate(examples) if n % _FOLDS != fold]) for fold in range(_FOLDS)]
    rows = [one.instance.with_counts(counts[number % _FOLDS]) for number, one in enumerate(examples)]
    seen = Counter(name for row in rows for name in row)
    return [{name: value for name, value in row.items() if seen[name] >= _RAREST} for row in rows]


def fit(examples: Sequence[Example]) -> tuple[MaxEnt, dict[str, list[int]]]:
    examples = [one for one in examples if one.label]
    vectoriser = DictVectorizer(sparse=False)
    inputs = vectoriser.fit_transform(training_rows(examples))
    weights = logistic(inputs, np.array([CLASSES.index(str(one.label)) for one in examples]), FREEDOM)
    named = zip([*vectoriser.feature_names_, ""], weights.astype(float).round(3).tolist(), strict=True)
    return MaxEnt.of(CLASSES, dict(named)), count(examples)


if __name__ == "__main__":
    model, counts = fit(read_examples(TRAINING_SETS))
    model.save(labelling.CZECH_MODEL)
    text = json.dumps(counts, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    labelling.CZECH_COUNTS.write_text(text, encoding="utf-8")
