"""The phrase-based engine's document features, by name."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from docweft.discourse.agreement.phrases import agreement, linked_agreement
from docweft.discourse.terms.phrases import ambiguity
from docweft.document import LanguagePair
from docweft.engines.phrase import features
from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.semantic_space import SemanticSpace, read_vectors
from docweft.errors import InputError
from docweft.pipeline.phrase.cohesion import cohesion
from docweft.pipeline.phrase.user_features import load_function, user_recipe

Function = Callable[[Any], float]

DEFAULT_FEATURES = ("consistency", "agreement", "linked_agreement")
DEFAULT_WEIGHTS = {"agreement": 2.0}
"""Any other feature starts at 1."""


def catalogue(languages: LanguagePair) -> dict[str, Callable[[str], Recipe]]:
    counting = partial(ambiguity, languages=languages)
    return {
        "consistency": partial(counting, formula="weighted_ambiguity", per_word=False),
        "f_amb": partial(counting, formula="ambiguity", per_word=True),
        "f_amb_weighted": partial(counting, formula="weighted_ambiguity", per_word=True),
        "agreement": partial(agreement, languages=languages),
        "linked_agreement": partial(linked_agreement, languages=languages),
        "cohesion": partial(cohesion, language=languages.target),
        "type_token": features.type_token,
        "ovix": features.ovix,
        "q_word": features.word_q_value,
        "q_phrase": features.phrase_q_value,
        "parity": features.parity,
        "sentence_length": features.sentence_length,
        "long_words": features.long_words,
    }


def feature_of(request: str | Function, languages: LanguagePair) -> tuple[Recipe, float | None]:
    """From a function, or from `NAME`, `NAME:FILE` or `FILE.py:FUNCTION`, perhaps with `=WEIGHT`."""
    if not isinstance(request, str):
        return user_recipe(request.__name__, request), None
    name, weight = _split_weight(request.strip())
    known = catalogue(languages)
    if name in known:
        return known[name](name), weight
    if name.startswith("cohesion:"):
        return SemanticSpace(read_vectors(Path(name.partition(":")[2])).get).recipe("cohesion"), weight
    if name.startswith("tightness:"):
        from docweft.pipeline.phrase.tightness import tightness

        return tightness(Path(name.partition(":")[2]), languages.target), weight
    if ":" in name:
        return user_recipe(name.rpartition(":")[2], load_function(name)), weight
    raise InputError(
        f"no feature is called '{name}'; use {', '.join(known)}, tightness:STORE or FILE.py:FUNCTION"
    )


def _split_weight(request: str) -> tuple[str, float | None]:
    name, _, weight = request.rpartition("=")
    if not name or ":" in weight:
        return request, None
    try:
        return name.strip(), float(weight)
    except ValueError:
        raise InputError(f"the weight of the feature '{name}' is not a number: {weight}") from None
