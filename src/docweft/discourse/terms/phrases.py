"""Words with several renderings, as a document feature of the phrase-based engine."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING

import numpy as np

from docweft.discourse.source_tokens import linked_words, tagged_source
from docweft.document import LanguagePair
from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.phrases import Phrases
from docweft.engines.phrase.vocabulary import ids_of
from docweft.search.problem import CountTable, Feature, Formula, Ints

if TYPE_CHECKING:
    from docweft.discourse.terms.mentions import WordClass

Term = tuple[str, "WordClass"]


def ambiguity(name: str, formula: Formula, languages: LanguagePair, *, per_word: bool) -> Recipe:
    """Over repeated nouns, names and adjectives (Martínez Garcia et al. 2014), as `check` tells them apart.

    A word's rendering is the longest word linked to it. Leaving it out is a rendering too.
    """

    def make(phrases: Phrases) -> list[Feature]:
        terms = _terms(phrases, languages.source)
        sources = ids_of(terms)
        is_counted = np.array(list(map(bool, terms)), bool) & (np.bincount(sources)[sources] > 1)
        offsets, tokens, words = linked_words(
            phrases, is_counted, np.array(list(map(len, phrases.vocabulary)))
        )
        uses = [
            (terms[token], phrases.vocabulary[word] if word >= 0 else "")
            for token, word in zip(tokens.tolist(), words.tolist(), strict=True)
        ]
        weights = np.full(len(terms), 1 / max(len(terms), 1)) if per_word else None
        return [CountTable(name, formula, offsets, sources[tokens], _renderings(uses, languages), weights)]

    return Recipe((name,), make)


def _terms(phrases: Phrases, language: str) -> list[Term | None]:
    """For each source token. A name of several words counts word by word, and a longer term by its words."""
    from docweft.discourse.terms.mentions import find_mentions

    tokens = tagged_source(phrases, language)
    terms = {
        word: (word.text if one.word_class == "name" else one.term, one.word_class)
        for one in find_mentions(list(dict.fromkeys(token.doc for token in tokens if token is not None)))
        if one.word_class == "name" or len(one.words) == 1
        for word in one.words
    }
    return [None if token is None else terms.get(token) for token in tokens]


def _renderings(uses: list[tuple[Term | None, str]], languages: LanguagePair) -> Ints:
    """For each use of a word for a term, a number that it shares with the same rendering of that term."""
    from docweft.discourse.terms.occurrences import Wording
    from docweft.discourse.terms.renderings import groups_of
    from docweft.language.inflection import grammar_for

    lemma_of = grammar_for(languages.target).word_lemma
    offered: dict[Term | None, list[str]] = defaultdict(list)
    for (term, word), _ in Counter(uses).most_common():
        offered[term].append(word)
    groups: dict[tuple[Term | None, str], int] = {}
    for term, words in offered.items():
        is_name = term is not None and term[1] == "name"
        wordings = (Wording((lemma_of(word).lower(),) if word else (), is_name, True) for word in words)
        groups.update(zip(((term, word) for word in words), groups_of(wordings), strict=True))
    return np.array([groups[use] for use in uses], np.int32)
