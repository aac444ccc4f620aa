"""Rebuilds the coreference model that ships: `python -m experiments.coreference.train`.

Its parts are fitted in turn, each on the guesses of those before it.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from docweft.language.coreference.features import CATEGORIES, KINDS
from docweft.language.coreference.mentions import Floats
from docweft.language.coreference.model import FOLDER, Model
from experiments.coreference.gold import Gold, read_split
from experiments.coreference.ranker import Example, fit_ranker

_FOLDS = 4
_SAME_CATEGORY = {"event": "abstract"} | dict.fromkeys(("object", "substance", "plant", "animal"), "thing")
_NOTHING = np.zeros(0, np.float32)


def fit(documents: Sequence[Gold]) -> Model:
    # Later parts must learn from guesses as poor as those on new text, so each fold is guessed by the others.
    folds = [
        _guessers([gold for number, gold in enumerate(documents) if number % _FOLDS != fold])
        for fold in range(_FOLDS)
    ]
    guesses = [folds[number % _FOLDS].guesses(gold.sheet) for number, gold in enumerate(documents)]
    pronouns = [
        (gold, guessed, number, mention)
        for gold, guessed in zip(documents, guesses, strict=True)
        for number, mention in enumerate(gold.sheet.mentions)
        if mention.pronoun and mention.sentence in gold.chains.covered
    ]
    examples = [
        Example(gold.sheet.pair_rows(number, guessed), right_candidates(gold, number))
        for gold, guessed, number, mention in pronouns
        if mention.pronoun != "it" or gold.chains.kind(mention) == "referential"
    ]
    hidden, output = fit_ranker(examples)
    model = replace(_guessers(documents), hidden=hidden, output=output)
    inputs, kinds = [], []
    for gold, guessed, number, mention in pronouns:
        if mention.pronoun == "it":
            chances = model.chances(gold.sheet.pair_rows(number, guessed))
            inputs.append(gold.sheet.kind_inputs(number, guessed, chances))
            kinds.append(KINDS.index(gold.chains.kind(mention)))
    return replace(model, last_kinds=logistic(np.array(inputs), np.array(kinds), 0.3))


def right_candidates(gold: Gold, pronoun: int) -> NDArray[np.bool_]:
    mentions, chains_of = gold.sheet.mentions, gold.chains.chains_of
    ours = chains_of(mentions[pronoun])
    return np.array(
        [bool(ours & chains_of(mentions[other])) for other in gold.sheet.candidates(pronoun)], bool
    )


def _guessers(documents: Sequence[Gold]) -> Model:
    inputs = np.vstack([gold.sheet.own_inputs() for gold in documents])
    marked = [(gold.chains, mention) for gold in documents for mention in gold.sheet.mentions]
    names = [
        _SAME_CATEGORY.get(name, name) for chains, mention in marked for name in [chains.category(mention)]
    ]
    categories = np.array([CATEGORIES.index(name) if name in CATEGORIES else -1 for name in names])
    is_noun = np.array([mention.is_noun for _, mention in marked])
    is_it = np.array([mention.pronoun == "it" for _, mention in marked])
    kinds = np.array(
        [KINDS.index(chains.kind(mention)) for chains, mention in marked if mention.pronoun == "it"]
    )
    nouns, pronouns = (
        logistic(inputs[chosen], categories[chosen], 4)
        for chosen in (is_noun & (categories >= 0), ~is_noun & (categories >= 0))
    )
    return Model(nouns, pronouns, logistic(inputs[is_it], kinds, 4), _NOTHING, _NOTHING, _NOTHING)


def logistic(inputs: Floats, classes: NDArray[np.int64], freedom: float) -> Floats:
    """Weights for `model.linear`, with one column a class."""
    fitted = LogisticRegression(C=freedom, max_iter=300, tol=3e-4).fit(inputs, classes)
    return np.vstack([fitted.coef_.T, fitted.intercept_]).astype(np.float32)


if __name__ == "__main__":
    fit(read_split("train")).save(FOLDER)
