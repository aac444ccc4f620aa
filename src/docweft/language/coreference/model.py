"""The learned weights, and the arithmetic on them. `experiments.coreference.train` rebuilds the file."""

from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files

import numpy as np

from docweft.errors import ModelError
from docweft.language.coreference.features import Sheet
from docweft.language.coreference.mentions import Floats
from docweft.language.maxent import softmax

FORMAT = 1
FILE = "english.npz"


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


@cache
def shipped_model() -> Model:
    with (files(__package__) / FILE).open("rb") as file, np.load(file) as arrays:
        if arrays["format"] != FORMAT:
            raise ModelError(f"{FILE} is of another version of docweft; please reinstall")
        return Model(*(arrays[field.name].astype(np.float32) for field in fields(Model)))
