"""Agreement in gender and number, as features of the phrase-based engine."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import log
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from docweft.document import LanguagePair
from docweft.engines.phrase.features import Recipe, ids_of
from docweft.engines.phrase.phrases import Phrases
from docweft.pipeline.phrase_words import linked_words, tagged_source
from docweft.search.ngram import Order, build_ngram_model
from docweft.search.problem import Feature, NgramModel, NgramScore, SlotLinks
from docweft.search.ragged import offsets_of

if TYPE_CHECKING:
    from spacy.tokens import Token


class WordCells(NamedTuple):
    determiner: int = 0
    adjective: int = 0
    noun: int = 0


def _word_cells(language: str, words: Sequence[str]) -> list[WordCells]:
    from docweft.language.inflection import grammar_for
    from docweft.language.inflection.cells import MASCULINE, SINGULAR, cells_of
    from docweft.language.inflection.romance.spanish import takes_el

    if language not in ("es", "fr"):
        return [WordCells()] * len(words)
    rules = grammar_for(language).rules  # type: ignore[attr-defined]

    def cells(word: str) -> WordCells:
        if word in rules.language.determiners:
            return WordCells(determiner=cells_of(rules.language.determiners[word], word))
        entry = rules.vocabulary.entry(word)
        extra = MASCULINE & SINGULAR if language == "es" and entry.noun and takes_el(word) else 0
        return WordCells() if entry.adverb else WordCells(0, entry.adjective, entry.noun | extra)

    return [cells(word.lower()) for word in words]


def agreement(name: str, languages: LanguagePair) -> Recipe:
    """Minus the neighbouring determiners, adjectives and nouns that cannot agree, whatever they are read as.

    That is a bigram model over classes of words, in which a clash has the log-probability -1.
    """

    def make(phrases: Phrases) -> list[Feature]:
        cells = [WordCells(), *_word_cells(languages.target, phrases.vocabulary)]
        classes = ids_of(cells)[1:]
        model = _clash_model(list(dict.fromkeys(cells)))
        return [NgramScore(name, model, phrases.word_offsets, classes[phrases.words])]

    return Recipe((name,), make)


def _clash_model(classes: Sequence[WordCells]) -> NgramModel:
    """Class 0 agrees with everything, and also begins and ends a sentence."""
    pairs = product(range(len(classes)), repeat=2)
    clashes = np.array([pair for pair in pairs if _clash(classes[pair[0]], classes[pair[1]])], np.int32)
    free, none = np.zeros(len(classes), np.float32), np.zeros(len(clashes), np.float32)
    unigrams = Order(np.arange(len(classes), dtype=np.int32)[:, None], free, free)
    return build_ngram_model(
        [unigrams, Order(clashes.reshape(-1, 2), none - np.float32(1 / log(10)), none)], 0, 0
    )


def _clash(first: WordCells, second: WordCells) -> bool:
    # Two nouns in a row need not agree, so one of the words must be something else for sure.
    if first.determiner:
        return bool(second.adjective | second.noun) and not any(first.determiner & cells for cells in second)
    own, other = first.adjective | first.noun, second.adjective | second.noun
    return bool(own and other) and not (first.noun and second.noun) and not own & other


def linked_agreement(name: str, languages: LanguagePair) -> Recipe:
    """Minus the differences in gender and in number between the renderings of a noun and of its modifiers.

    The source's parse says which words belong together, so they may stand far apart: *the rules are strict*.
    """

    def make(phrases: Phrases) -> list[Feature]:
        from docweft.language.inflection.cells import features_of

        tokens = tagged_source(phrases, languages.source)
        numbers = {token: number for number, token in enumerate(tokens) if token is not None}
        pairs = [
            (numbers[noun], numbers[one]) for one in numbers for noun in _governors(one) if noun in numbers
        ]
        links = np.array(pairs, np.int32).reshape(-1, 2)
        cells = _word_cells(languages.target, phrases.vocabulary)
        is_noun, is_modifier = (np.isin(np.arange(len(tokens)), column) for column in links.T)
        rows = []
        for is_wanted, marks in (
            (is_noun, [one.noun for one in cells]),
            (is_modifier & ~is_noun, [one.determiner or one.adjective for one in cells]),
        ):
            merits = np.array(
                [len(word) * bool(mark) for word, mark in zip(phrases.vocabulary, marks, strict=True)]
            )
            offsets, covered, words = linked_words(phrases, is_wanted, merits)
            values = np.array([list(map(_VALUES.get, features_of(mark))) for mark in (*marks, 0)])[words]
            rows.append((np.repeat(np.arange(len(phrases)), np.diff(offsets)), covered, values))
        owners, covered, values = map(np.concatenate, zip(*rows, strict=True))
        order = np.argsort(owners, kind="stable")
        row, kind = np.nonzero(values[order])
        both = np.concatenate([2 * links, 2 * links + 1])
        offsets = offsets_of(np.bincount(owners[order][row], minlength=len(phrases)))
        slots = 2 * covered[order][row] + kind
        return [SlotLinks(name, offsets, slots, values[order][row, kind], both, np.ones(len(both)))]

    return Recipe((name,), make)


_VALUES = {None: 0, "m": 1, "f": 2, "n": 3, "sg": 1, "pl": 2}
_MODIFYING = ("det", "amod", "nk")
_SUBJECTS = ("nsubj", "nsubjpass", "nsubj:pass", "sb")


def _governors(token: "Token") -> "Iterator[Token]":
    """The noun that a word agrees with, if any."""
    word = token.head if token.dep_ == "conj" and token.pos_ == token.head.pos_ == "ADJ" else token
    if token.pos_ in ("DET", "ADJ", "VERB") and word.dep_ in _MODIFYING:
        candidates = [word.head]
    elif token.pos_ == "ADJ" or token.tag_ == "VBN":
        clause = word.head if word.dep_ in ("acomp", "pd") else word
        kinds = _SUBJECTS if token.pos_ == "ADJ" else ("nsubjpass",)
        candidates = [child for child in clause.children if child.dep_ in kinds and not child.conjuncts]
    else:
        candidates = []
    yield from (noun for noun in candidates if noun.pos_ == "NOUN")
