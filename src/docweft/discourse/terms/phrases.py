"""Words with several renderings, as a document feature of the phrase-based engine."""

import numpy as np

from docweft.discourse.source_tokens import linked_words, tagged_source
from docweft.document import LanguagePair
from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.labels import bare
from docweft.engines.phrase.phrases import Phrases
from docweft.engines.phrase.vocabulary import ids_of
from docweft.search.problem import CountTable, Feature, Formula

_CONTENT = ("NOUN", "PROPN", "ADJ")
_SHORTEST_UNTAGGED = 5


def ambiguity(name: str, formula: Formula, languages: LanguagePair, *, per_word: bool) -> Recipe:
    """Over the lemmas of repeated nouns, names and adjectives (Martínez Garcia et al. 2014).

    A word's rendering is the lemma of the longest word linked to it. Leaving it out is a rendering too.
    """

    def make(phrases: Phrases) -> list[Feature]:
        from docweft.language.inflection import grammar_for

        lemmas = _content_lemmas(phrases, languages.source)
        sources = ids_of(lemmas)
        is_counted = np.array(list(map(bool, lemmas)), bool) & (np.bincount(sources)[sources] > 1)
        offsets, tokens, words = linked_words(
            phrases, is_counted, np.array(list(map(len, phrases.vocabulary)))
        )
        distinct, which = np.unique(words, return_inverse=True)
        lemma_of = grammar_for(languages.target).word_lemma
        targets = ids_of(
            word >= 0 and lemma_of(phrases.vocabulary[word]).casefold() for word in distinct.tolist()
        )
        weights = np.full(len(lemmas), 1 / max(len(lemmas), 1)) if per_word else None
        return [CountTable(name, formula, offsets, sources[tokens], targets[which], weights)]

    return Recipe((name,), make)


def _content_lemmas(phrases: Phrases, language: str) -> list[str]:
    """Empty for other words. Without a tagger, long words count as content words."""
    from docweft.language.inflection import grammar_for
    from docweft.language.tagging import has_tagger

    if has_tagger(language):
        tokens = tagged_source(phrases, language)
        return [one.lemma_.casefold() if one is not None and one.pos_ in _CONTENT else "" for one in tokens]
    words = (bare(token.text) for sentence in phrases.tokens for token in sentence)
    lemma_of = grammar_for(language).word_lemma
    return [lemma_of(word).casefold() if len(word) >= _SHORTEST_UNTAGGED else "" for word in words]
