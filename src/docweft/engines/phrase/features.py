"""The features that need nothing but the options and their words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.arpa import LanguageModel
from docweft.engines.phrase.phrases import Phrases
from docweft.engines.phrase.vocabulary import ids_of, sequence_keys
from docweft.search.problem import (
    CountTable,
    Distortion,
    Feature,
    Formula,
    Ints,
    LongJumps,
    NgramScore,
    OptionScore,
    Parity,
    Reordering,
    SentenceLength,
)
from docweft.search.ragged import rows_of


@dataclass(frozen=True)
class Recipe:
    """How to make a feature, or a few that belong together, for any document."""

    names: tuple[str, ...]
    """Of the values, each of which has a weight."""
    make: Callable[[Phrases], Sequence[Feature]]
    is_local: bool = False
    """Whether the beam decoder can score it too."""


def numbered(name: str, count: int) -> tuple[str, ...]:
    return tuple(f"{name}_{index}" for index in range(count))


def option_score(name: str, values: Callable[[Phrases], NDArray[Any]]) -> Recipe:
    return Recipe((name,), lambda phrases: [OptionScore(name, np.asarray(values(phrases), np.float64))], True)


def table_scores(name: str, count: int) -> Recipe:
    names = numbered(name, count)
    return Recipe(names, lambda phrases: list(map(OptionScore, names, phrases.scores.T.astype(float))), True)


def word_penalty(name: str) -> Recipe:
    return option_score(name, lambda phrases: -phrases.sizes)


def phrase_penalty(name: str) -> Recipe:
    return option_score(name, lambda phrases: np.ones(len(phrases)))


def unknown_word_penalty(name: str, cost: float = 1) -> Recipe:
    return option_score(name, lambda phrases: -cost * phrases.is_unknown)


def long_words(name: str, limit: int = 7) -> Recipe:
    """Minus the words of `limit` characters or more."""

    def values(phrases: Phrases) -> NDArray[Any]:
        is_long = np.array([len(word) >= limit for word in phrases.vocabulary], float)
        return -np.bincount(rows_of(phrases.word_offsets), is_long[phrases.words], len(phrases))

    return option_score(name, values)


def language_model(name: str, model: LanguageModel) -> Recipe:
    def make(phrases: Phrases) -> list[Feature]:
        words = model.ids(phrases.vocabulary)[phrases.words]
        return [NgramScore(name, model.ngrams, phrases.word_offsets, words)]

    return Recipe((name,), make, True)


def distortion(name: str, limit: int | None) -> Recipe:
    return Recipe((name,), lambda _: [Distortion(name, limit=limit)], True)


def docent_distortion(name: str, limit: int | None) -> Recipe:
    """The first jump is free, and the limit is a second value, with a weight of its own."""
    if limit is None:
        return Recipe((name,), lambda _: [Distortion(name, counts_first_jump=False)], True)
    jumps, excesses = numbered(name, 2)
    return Recipe((jumps, excesses), lambda _: [Distortion(jumps, False), LongJumps(excesses, limit)], True)


def reordering(name: str) -> Recipe:
    return Recipe(
        numbered(name, 6), lambda phrases: [Reordering(name, phrases.reordering.astype(float))], True
    )


def parity(name: str) -> Recipe:
    return Recipe((name,), lambda phrases: [Parity(name, phrases.sizes)])


def sentence_length(
    name: str,
    identical: float = 0.2,
    shorter: float = 0.4,
    shorter_decay: float = 0.3,
    longer_decay: float = 0.3,
) -> Recipe:
    chances = (identical, shorter, shorter_decay, longer_decay)
    return Recipe((name,), lambda phrases: [SentenceLength(name, phrases.sizes, *chances)])


def type_token(name: str) -> Recipe:
    return _over_target_words(name, "type_token")


def ovix(name: str) -> Recipe:
    return _over_target_words(name, "ovix")


def _over_target_words(name: str, formula: Formula) -> Recipe:
    return Recipe((name,), lambda one: [CountTable(name, formula, one.word_offsets, one.words, one.words)])


def phrase_q_value(name: str) -> Recipe:
    def make(phrases: Phrases) -> list[Feature]:
        options, offsets = phrases.options, np.arange(len(phrases) + 1, dtype=np.int32)
        sources = _sequence_ids(_source_word_ids(phrases), phrases.first_tokens, options.end - options.start)
        targets = _sequence_ids(phrases.words, phrases.word_offsets[:-1], phrases.sizes)
        return [CountTable(name, "q_value", offsets, sources, targets)]

    return Recipe((name,), make)


def word_q_value(name: str) -> Recipe:
    """One pair for each target word, whose source is the words that are linked to it."""

    def make(phrases: Phrases) -> list[Feature]:
        _, sources, targets = document_links(phrases)
        order = np.argsort(targets.astype(np.int64) << 32 | sources)
        counts = np.bincount(targets, minlength=len(phrases.words))
        linked = _sequence_ids(_source_word_ids(phrases)[sources[order]], np.cumsum(counts) - counts, counts)
        return [CountTable(name, "q_value", phrases.word_offsets, linked, phrases.words)]

    return Recipe((name,), make)


def document_links(phrases: Phrases) -> tuple[Ints, Ints, Ints]:
    """For each link: its option, its source token's number in the document, and its place in `words`."""
    owners, firsts = rows_of(phrases.link_offsets), phrases.first_tokens
    return owners, firsts[owners] + phrases.links[:, 0], phrases.word_offsets[owners] + phrases.links[:, 1]


def _source_word_ids(phrases: Phrases) -> Ints:
    return ids_of(token.text for sentence in phrases.tokens for token in sentence)


def _sequence_ids(words: Ints, firsts: NDArray[Any], lengths: NDArray[Any]) -> Ints:
    return np.unique(sequence_keys(words, firsts, lengths), return_inverse=True)[1].astype(np.int32)
