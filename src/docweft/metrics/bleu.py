"""BLEU (Papineni et al. 2002): the geometric mean of n-gram precisions, with a penalty for brevity."""

from collections.abc import Sequence

import numpy as np

from docweft.metrics.metric import Floats, Metric, ratio
from docweft.metrics.ngrams import NgramIndex, ngram_totals
from docweft.metrics.references import References
from docweft.metrics.tokens import Ints, Vocabulary

ORDER = 4
_MATCHES, _TOTALS = slice(2, 2 + ORDER), slice(2 + ORDER, None)


class Bleu(Metric):
    """Statistics: hypothesis length, reference length, matches at each order, n-grams of each order."""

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
        # Sorted, so that the shorter of two equally close references counts.
        lengths = np.sort(self._index.lengths[:, segments], axis=0)
        closest = lengths[np.abs(lengths - words.lengths).argmin(axis=0), np.arange(len(segments))]
        return np.column_stack([words.lengths, closest, *matches, ngram_totals(words.lengths, ORDER)])

    @staticmethod
    def score(statistics: Floats) -> Floats:
        # The k-th order without a match is given 1 / 2^k of one (Chen and Cherry 2014, smoothing 3).
        matches = statistics[..., _MATCHES]
        matches = np.where(matches == 0, 0.5 ** np.cumsum(matches == 0, axis=-1), matches)
        precision = ratio(matches, statistics[..., _TOTALS]).prod(axis=-1) ** (1 / ORDER)
        brevity = np.exp(np.minimum(1 - ratio(statistics[..., 1], statistics[..., 0]), 0))
        return 100 * (statistics[..., _MATCHES.start] > 0) * brevity * precision

    def settings(self) -> str:
        return f"{self._case}|eff:no|tok:{self.references.tokenizer.signature}|smooth:exp"
