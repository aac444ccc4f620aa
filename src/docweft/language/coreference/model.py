"""The learned weights, and the arithmetic on them. `experiments.coreference.train` rebuilds the files."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from docweft.language.coreference.features import Sheet
from docweft.language.coreference.mentions import Floats
from docweft.language.locales import locale_file
from docweft.language.maxent import MaxEnt, softmax

FOLDER = locale_file("en", "coreference")


def linear(inputs: Floats, weights: Floats) -> Floats:
    """The last row of `weights` is the bias."""
    return inputs @ weights[:-1] + weights[-1]


@dataclass(frozen=True)
class Model:
    noun_categories: Floats
    pronoun_categories: Floats
    first_kinds: Floats
    hidden: Floats
    output: Floats
    """The ranker's two layers. Having no antecedent among the candidates scores 0."""
    last_kinds: Floats

    def guesses(self, sheet: Sheet) -> Floats:
        """Each mention's chances of each category and kind, from its own sentence."""
        inputs = sheet.own_inputs()
        is_noun = np.array([[mention.is_noun] for mention in sheet.mentions])
        is_it = np.array([[mention.pronoun == "it"] for mention in sheet.mentions])
        scores = np.where(
            is_noun, linear(inputs, self.noun_categories), linear(inputs, self.pronoun_categories)
        )
        kinds = np.where(is_it, softmax(linear(inputs, self.first_kinds)), [1, 0, 0])
        return np.hstack([softmax(scores), kinds]).astype(np.float32)

    def chances(self, rows: Floats) -> Floats:
        """Of each candidate's being the antecedent; what is missing from 1 is the chance of none."""
        return softmax(np.append(np.maximum(linear(rows, self.hidden), 0) @ self.output, 0))[:-1]

    def save(self, folder: Path) -> None:
        """Each layer as a linear model of its own, whose one named feature is the bias."""
        layers = vars(self) | {"output": np.append(self.output, 0)[:, None]}
        for name, layer in layers.items():
            columns = list(map(str, range(layer.shape[1])))
            MaxEnt(columns, ["bias"], layer[-1:], layer[:-1]).save(folder / f"{name}.npz")


@cache
def shipped_model() -> Model:
    stored = {field.name: MaxEnt.load(FOLDER / f"{field.name}.npz") for field in fields(Model)}
    layers = {name: np.vstack([one.vector_weights, one.weights]) for name, one in stored.items()}
    return Model(**layers | {"output": layers["output"][:-1, 0]})
