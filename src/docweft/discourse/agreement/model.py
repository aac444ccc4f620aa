"""The trained judge of broken links: a logistic regression, with the corpus statistics that it reads."""

import json
import lzma
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Model(NamedTuple):
    weights: dict[str, float]
    usage: dict[str, int]

    def log_odds(self, features: Iterable[str]) -> float:
        """That the link is real, and so the word or its noun is wrong."""
        return sum(self.weights.get(feature, 0.0) for feature in dict.fromkeys(features))


def model_path(language: str) -> Path:
    return Path(__file__).with_name(f"{language}.json.xz")


@cache
def load_model(language: str) -> Model:
    return Model(**json.loads(lzma.decompress(model_path(language).read_bytes())))
