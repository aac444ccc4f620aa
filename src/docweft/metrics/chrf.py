"""chrF (Popović 2015): the F-score of character n-grams, with recall counting more than precision."""

from collections.abc import Sequence

import numpy as np

from docweft.metrics.metric import Floats, Metric, ratio
from docweft.metrics.ngrams import NgramIndex, ngram_totals
from docweft.metrics.references import References
from docweft.metrics.tokens import Ints, characters

ORDER = 6
BETA = 2


class Chrf(Metric):
    """Statistics, each for every order: matches, the hypothesis's n-grams, the reference's n-grams."""

    width = 3 * ORDER

    def __init__(self, references: References) -> None:
        super().__init__(references)
        self._index = NgramIndex(characters(references.cased(references.lines)), references.count, ORDER)

    def _statistics(self, hypotheses: Sequence[str], segments: Ints) -> Floats:
        text = characters(self.references.cased(hypotheses))
        wanted = ngram_totals(self._index.lengths[:, segments], ORDER)
        # An order that the reference is too short for says nothing about the hypothesis.
        given = ngram_totals(text.lengths, ORDER) * (wanted > 0)
        matches = np.zeros(wanted.shape)
        for order, (level, (rows, ngrams, counts)) in enumerate(self._index.matches(text, segments)):
            for reference, available in enumerate(level.counts[:, ngrams]):
                matches[reference, :, order] = np.bincount(rows, np.minimum(counts, available), len(segments))
        by_reference = np.concatenate([matches, given, wanted], axis=-1, dtype=np.float64)
        return by_reference[self.score(by_reference).argmax(axis=0), np.arange(len(segments))]

    @staticmethod
    def score(statistics: Floats) -> Floats:
        matches, given, wanted = np.split(statistics, 3, axis=-1)
        orders = ((given > 0) & (wanted > 0)).sum(axis=-1)
        precision, recall = (ratio(ratio(matches, total).sum(axis=-1), orders) for total in (given, wanted))
        return 100 * ratio((1 + BETA**2) * precision * recall, BETA**2 * precision + recall)

    def settings(self) -> str:
        return f"{self._case}|eff:yes|nc:{ORDER}|nw:0|space:no"
