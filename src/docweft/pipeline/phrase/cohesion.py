"""Semantic cohesion, as a document feature of the phrase-based engine."""

import numpy as np

from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.semantic_space import SemanticSpace, Vector
from docweft.errors import InputError


def cohesion(name: str, language: str) -> Recipe:
    """The semantic-space model, on the word vectors of the target language's tagger."""
    from docweft.language.tagging import has_tagger, tagger

    if not has_tagger(language) or not (vocabulary := tagger(language).vocab).vectors.size:
        raise InputError(f"the tagger for '{language}' has no word vectors; name a file as {name}:FILE")

    def vector_of(word: str) -> Vector | None:
        is_content = word.isalpha() and not vocabulary[word].is_stop and vocabulary.has_vector(word)
        return np.asarray(vocabulary.get_vector(word), np.float32) if is_content else None

    return SemanticSpace(vector_of).recipe(name)
