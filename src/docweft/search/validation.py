"""Checks a problem before the kernels see it, since they trust every index."""

from collections import Counter
from itertools import chain
from math import isfinite

import numpy as np
from numpy.typing import NDArray

from docweft.errors import InputError
from docweft.search.problem import (
    Cohesion,
    CountTable,
    Feature,
    NgramScore,
    Options,
    OptionScore,
    Parity,
    Problem,
    Reordering,
    SentenceLength,
    SlotLinks,
    State,
    value_names,
)


def check_problem(problem: Problem) -> None:
    _check_options(problem.options)
    names = Counter(name for feature in problem.features for name in value_names(feature))
    for name, count in names.items():
        if count > 1:
            raise InputError(f"two features are called '{name}'")
        if not isfinite(problem.weights.get(name, float("nan"))):
            raise InputError(f"the feature '{name}' needs a finite weight")
    for feature in problem.features:
        if not _fits(feature, len(problem.options.sentence)):
            raise InputError(f"the feature '{feature.name}' needs finite values that fit the options")


def check_state(options: Options, state: State) -> None:
    """Each sentence's options must be its own, and cover it exactly once."""
    lengths = np.asarray(options.sentence_lengths)
    used = np.fromiter(chain.from_iterable(state), np.int64)
    if len(state) != len(lengths) or not _are_below(used, len(options.sentence)):
        raise InputError("the state does not belong to this document")
    sentences = np.repeat(np.arange(len(state)), [len(row) for row in state])
    wrong = sentences[options.sentence[used] != sentences]
    if not len(wrong):
        bases = np.cumsum(lengths) - lengths
        edges = np.zeros(lengths.sum() + 1, np.int64)
        np.add.at(edges, bases[sentences] + options.start[used], 1)
        np.add.at(edges, bases[sentences] + options.end[used], -1)
        wrong = np.repeat(np.arange(len(state)), lengths)[np.cumsum(edges)[:-1] != 1]
    if len(wrong):
        raise InputError(f"the state does not cover sentence {wrong[0] + 1} exactly once")


def _check_options(options: Options) -> None:
    sentence, start, end = options.sentence, options.start, options.end
    if not (
        len(sentence) == len(start) == len(end)
        and _are_below(sentence, len(options.sentence_lengths))
        and ((start >= 0) & (start < end) & (end <= options.sentence_lengths[sentence])).all()
    ):
        raise InputError("every option must cover some positions of one sentence")
    steps = 4 * np.sign(np.diff(sentence)) + 2 * np.sign(np.diff(start)) + np.sign(np.diff(end))
    if (steps < 0).any():
        raise InputError("options must be sorted by sentence, start and end")


def _fits(feature: Feature, count: int) -> bool:
    match feature:
        case OptionScore(values=values):
            return np.shape(values) == (count,) and _are_finite(values)
        case Reordering(values=values):
            return np.shape(values) == (count, 6) and _are_finite(values)
        case SentenceLength(sizes=sizes) | Parity(sizes=sizes):
            return len(sizes) == count
        case NgramScore(model=model, offsets=offsets, words=words):
            return _are_rows(offsets, count, words) and _are_below(words, len(model.unigrams))
        case Cohesion(offsets=offsets, words=words, vectors=vectors, constants=constants, samples=samples):
            has_samples = feature.scorer != "share" or (samples is not None and len(samples) > 0)
            is_sound = has_samples and feature.order > 0 and _are_finite(vectors) and _are_finite(constants)
            fits = len(constants) == count and _are_rows(offsets, count, words)
            return is_sound and fits and _are_below(words, len(vectors))
        case CountTable(offsets=offsets, source_ids=sources, target_ids=targets, source_weights=weights):
            weighted = weights is None or (_are_below(sources, len(weights)) and _are_finite(weights))
            return weighted and _are_rows(offsets, count, sources, targets)
        case SlotLinks(offsets=offsets, slots=slots, values=values, links=links, strengths=strengths):
            linked = np.size(links) == 2 * len(strengths) and _are_finite(strengths)
            return linked and _are_rows(offsets, count, slots, values)
    return True


def _are_finite(values: NDArray) -> bool:
    return bool(np.isfinite(values).all())


def _are_below(indices: NDArray, limit: int) -> bool:
    return not len(indices) or bool(indices.min() >= 0 and indices.max() < limit)


def _are_rows(offsets: NDArray, count: int, *columns: NDArray) -> bool:
    in_order = len(offsets) == count + 1 and offsets[0] == 0 and (np.diff(offsets) >= 0).all()
    return bool(in_order) and all(len(column) == offsets[-1] for column in columns)
