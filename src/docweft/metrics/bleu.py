"""BLEU (Papineni et al. 2002), with sacreBLEU's default settings and values."""

from collections.abc import Sequence

import numpy as np

from docweft.metrics.metric import Floats, Metric, ratio
from docweft.metrics.ngrams import NgramIndex, ngram_totals
from docweft.metrics.references import References
from docweft.metrics.tokens import Ints, Vocabulary

ORDER = 4
_MATCHES, _TOTALS = slice(2, 2 + ORDER), slice(2 + ORDER, None)


class Bleu(Metric):
    """Statistics: hypothesis length, reference length, matches of each order, n-grams of each order."""

    width = 2 + 2 * ORDER

    def __init__(self, references: References) -> None:
        super().__init__(references)
        words = references.words(references.lines)
        self._vocabulary = Vocabulary(words)
        self._index = NgramIndex(self._vocabulary.encode(words), references.count, ORDER)

    def _statistics(self, hypotheses: Sequence[str], segments: Ints) -> Floats:
        words = self._vocabulary.encode(self.references.words(hypotheses))
        matches = [
            np.bincount(rows, np.minimum(counts, level.counts[:, ngrams].max(axis=0)), len(segments))
            for level, (rows, ngrams, counts) in self._index.matches(words, segments)
        ]
        lengths = np.sort(self._index.lengths[:, segments], axis=0)  # The shorter wins a tie.
        closest = lengths[np.abs(lengths - words.lengths).argmin(axis=0), np.arange(len(segments))]
        return np.column_stack([words.lengths, closest, *matches, ngram_totals(words.lengths, ORDER)])

    @staticmethod
    def score(statistics: Floats) -> Floats:
        matches, totals = statistics[..., _MATCHES], statistics[..., _TOTALS]
        unmatched = matches == 0
        if unmatched.any():
            # The first order without a match counts half a match, the next a quarter.
            smoothed = np.where(unmatched, 0.5 ** np.cumsum(unmatched, axis=-1), matches)
            matches = smoothed * ~unmatched[..., :1]
        return _combined(statistics, ratio(matches, totals))

    def settings(self) -> str:
        return f"{self._case}|eff:no|tok:{self.references.tokenizer.signature}|smooth:exp"


def smoothed_bleu(statistics: Floats) -> Floats:
    """BLEU+1 (Lin and Och 2004), for single sentences: orders above the first get one match for free."""
    bonus = np.arange(ORDER) > 0
    return _combined(statistics, ratio(statistics[..., _MATCHES] + bonus, statistics[..., _TOTALS] + bonus))


def _combined(statistics: Floats, precisions: Floats) -> Floats:
    brevity = np.exp(np.minimum(1 - ratio(statistics[..., 1], statistics[..., 0]), 0))
    return 100 * brevity * precisions.prod(axis=-1) ** (1 / ORDER)
