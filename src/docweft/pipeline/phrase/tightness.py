"""Lexical tightness as a document feature of the phrase-based engine."""

from collections import Counter
from pathlib import Path

from docweft.discourse.tightness import NAME, tightness_feature
from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.phrases import Phrases
from docweft.language.pmi import PmiStore
from docweft.language.pmi.words import words_in
from docweft.search.problem import Feature


def tightness(path: Path, language: str) -> Recipe:
    store = PmiStore(path)
    store.check_language(None if language == "und" else language)

    def make(phrases: Phrases) -> list[Feature]:
        options = [Counter(words_in(" ".join(phrases.target(option)))) for option in range(len(phrases))]
        # The translation is yet to be chosen. About half of its source's distinct words are content words.
        size = len(set(words_in(" ".join(phrases.texts)))) // 2
        return [tightness_feature(store, options, max(size, 1))]

    return Recipe((NAME,), make)
