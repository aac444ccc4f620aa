"""An interpolated, modified Kneser-Ney language model (Chen and Goodman 1998), as KenLM estimates it.

All that is needed to score an n-gram (its extensions, its context's other words and its shorter forms) has
the same last word but one. So the text is sorted into buckets by that word, and each is worked on alone.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.arpa import SENTENCE_END, SENTENCE_START, BackoffModel
from docweft.engines.phrase.vocabulary import Vocabulary, extended_key, sequence_keys
from docweft.runtime import progress
from docweft.search.ngram import Order
from docweft.training.corpus import Block, Sentences
from docweft.training.spilling import Buckets

_FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
_NO_WORD = -1


class _Counted(NamedTuple):
    """The distinct n-grams of one order in one bucket."""

    words: NDArray[np.int32]
    occurrences: NDArray[np.int64]
    counts: NDArray[np.int64]
    """How many different words precede it; its occurrences where none can."""
    shorter: NDArray[np.intp]
    """The row, one order down, of the n-gram without its first word."""


class _Scored(NamedTuple):
    words: NDArray[np.int32]
    log10_probabilities: NDArray[np.float32]
    context_keys: NDArray[np.uint64]
    log10_backoffs: NDArray[np.float32]
    """One for each of `context_keys`."""


def estimate(
    texts: Sequence[Sentences], vocabulary: Vocabulary, order: int, prune: int, work: Path
) -> BackoffModel:
    window = np.dtype([("words", np.int32, order)])
    buckets = Buckets(work / "windows", window, sum(text.words.length for text in texts))
    for block in (block for text in texts for block in text.blocks()):
        rows = _windows(block, order)
        buckets.add(rows.view(window).ravel(), extended_key(np.uint64(0), rows[:, -2].astype(np.uint64)))

    unigram_counts, counts_of_counts = np.zeros(len(vocabulary), np.int64), np.zeros((order - 1, 6))
    saved: list[Path] = []
    for bucket in buckets.drain():
        progress.report("Counting n-grams", len(saved), len(buckets))
        counted = _count(bucket["words"])
        unigram_counts += np.bincount(counted[0].shorter, minlength=len(vocabulary))
        counts_of_counts += [_counts_of_counts(each.counts) for each in counted]
        saved.append(work / f"n-grams-{len(saved)}.npz")
        np.savez(saved[-1], *(array for each in counted for array in each))
    progress.report("Counting n-grams", 1, 1)

    unigrams = _unigram_probabilities(unigram_counts)
    discounts = [_discounts(row) for row in counts_of_counts]
    parts = [list(_score(_load(path), unigrams, discounts, prune)) for path in saved]
    scored = [_Scored(*map(np.concatenate, zip(*same, strict=True))) for same in zip(*parts, strict=True)]
    return BackoffModel(vocabulary, _with_backoffs(unigrams, scored))


def _windows(block: Block, order: int) -> NDArray[np.int32]:
    """A row that ends in each word and sentence end, filled with `_NO_WORD` before the sentence's start."""
    between = [SENTENCE_END, *[_NO_WORD] * (order - 2), SENTENCE_START]
    padded = np.insert(block.words, np.repeat(block.offsets, order), np.tile(between, len(block.offsets)))
    rows = np.lib.stride_tricks.sliding_window_view(padded[1:], order)
    return rows[(rows[:, -1] != _NO_WORD) & (rows[:, -1] != SENTENCE_START)]


def _count(rows: NDArray[np.int32]) -> list[_Counted]:
    """For the orders from 2 up."""
    counted: list[_Counted] = []
    shorter = rows[:, -1].astype(np.intp)
    for length in range(2, rows.shape[1] + 1):
        whole = rows[:, -length] != _NO_WORD
        rows, shorter = rows[whole], shorter[whole]
        keys, ngram, occurrences = np.unique(
            shorter << 32 | rows[:, -length], return_inverse=True, return_counts=True
        )
        words = np.empty((len(keys), length), np.int32)
        words[ngram] = rows[:, -length:]
        if counted:
            preceding = np.bincount(keys >> 32, minlength=len(counted[-1].words))
            counted[-1] = counted[-1]._replace(counts=np.where(preceding, preceding, counted[-1].occurrences))
        counted.append(_Counted(words, occurrences, occurrences, keys >> 32))
        shorter = ngram
    return counted


def _load(path: Path) -> list[_Counted]:
    with np.load(path) as file:
        arrays = [file[f"arr_{number}"] for number in range(len(file))]
    path.unlink()
    width = len(_Counted._fields)
    return [_Counted(*arrays[first : first + width]) for first in range(0, len(arrays), width)]


def _counts_of_counts(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    return np.bincount(counts.clip(max=5), minlength=6).astype(np.float64)


def _discounts(seen: NDArray[np.float64]) -> NDArray[np.float64]:
    """What is taken from a count of 0, 1, 2 and more. `seen[k]` n-grams have the count `k`."""
    if seen[1:5].all():
        counts = np.arange(1, 4)
        discounts = counts - (counts + 1) * seen[1] / (seen[1] + 2 * seen[2]) * seen[2:5] / seen[1:4]
        if (discounts > 0).all():
            return np.append(0, discounts)
    return np.array(_FALLBACK_DISCOUNTS)


def _unigram_probabilities(counts: NDArray[np.int64]) -> NDArray[np.float64]:
    taken = _discounts(_counts_of_counts(counts))[counts.clip(max=3)]
    probabilities = (counts - taken + taken.sum() / (len(counts) - 1)) / counts.sum()
    probabilities[SENTENCE_START] = 1
    return probabilities


def _score(
    counted: list[_Counted], lower: NDArray[np.float64], discounts: list[NDArray[np.float64]], prune: int
) -> Iterator[_Scored]:
    for ngrams, discount in zip(counted, discounts, strict=True):
        kept = ngrams.occurrences > (prune if ngrams.words.shape[1] > 2 else 0)
        keys, context = np.unique(_keys(ngrams.words[:, :-1]), return_inverse=True)
        left = kept * (ngrams.counts - discount[ngrams.counts.clip(max=3)])
        totals = np.bincount(context, ngrams.counts)
        backoffs = 1 - np.bincount(context, left) / totals
        lower = left / totals[context] + backoffs[context] * lower[ngrams.shorter]
        used = backoffs < 1
        yield _Scored(ngrams.words[kept], _log10(lower[kept]), keys[used], _log10(backoffs[used]))


def _with_backoffs(unigrams: NDArray[np.float64], scored: list[_Scored]) -> list[Order]:
    listed = [
        (np.arange(len(unigrams), dtype=np.int32)[:, None], _log10(unigrams)),
        *(each[:2] for each in scored),
    ]
    orders = [Order(words, logarithms, np.zeros(len(words), np.float32)) for words, logarithms in listed]
    for order, longer in zip(orders, scored, strict=False):
        keys = _keys(order.words)
        by_key = np.argsort(keys)
        order.log10_backoffs[by_key[np.searchsorted(keys[by_key], longer.context_keys)]] = (
            longer.log10_backoffs
        )
    return [order for order in orders if len(order.words)]


def _keys(words: NDArray[np.int32]) -> NDArray[np.uint64]:
    count, length = words.shape
    return sequence_keys(words.ravel(), np.arange(count) * length, np.full(count, length))


def _log10(values: NDArray[np.float64]) -> NDArray[np.float32]:
    return np.log10(values).astype(np.float32)
