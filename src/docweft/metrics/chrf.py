"""chrF (Popović 2015), with sacreBLEU's default settings and values."""

from collections.abc import Sequence

import numpy as np

from docweft.metrics.metric import Floats, Metric, ratio
from docweft.metrics.ngrams import NgramIndex, ngram_totals
from docweft.metrics.references import References
from docweft.metrics.tokens import Ints, characters

ORDER = 6
BETA = 2


class Chrf(Metric):
    """Statistics: for each order, the n-grams in the hypothesis, in its best reference, and in both."""

    width = 3 * ORDER

    def __init__(self, references: References) -> None:
        super().__init__(references)
        self._index = NgramIndex(characters(references.cased(references.lines)), references.count, ORDER)

    def _statistics(self, hypotheses: Sequence[str], segments: Ints) -> Floats:
        text = characters(self.references.cased(hypotheses))
        table = np.empty((self.references.count, len(segments), ORDER, 3))
        table[..., 1] = ngram_totals(self._index.lengths[:, segments], ORDER)
        # An order that the reference is too short for costs the hypothesis nothing.
        table[..., 0] = ngram_totals(text.lengths, ORDER) * (table[..., 1] > 0)
        for order, (level, (rows, ngrams, counts)) in enumerate(self._index.matches(text, segments)):
            for reference, allowed in enumerate(level.counts):
                clipped = np.minimum(counts, allowed[ngrams])
                table[reference, :, order, 2] = np.bincount(rows, clipped, len(segments))
        candidates = table.reshape(self.references.count, len(segments), self.width)
        return candidates[self.score(candidates).argmax(axis=0), np.arange(len(segments))]

    @staticmethod
    def score(statistics: Floats) -> Floats:
        proposed, expected, matches = (statistics[..., column::3] for column in range(3))
        orders = ((proposed > 0) & (expected > 0)).sum(axis=-1)
        precision = ratio(ratio(matches, proposed).sum(axis=-1), orders)
        recall = ratio(ratio(matches, expected).sum(axis=-1), orders)
        return 100 * ratio((1 + BETA**2) * precision * recall, BETA**2 * precision + recall)

    def settings(self) -> str:
        return f"{self._case}|eff:yes|nc:{ORDER}|nw:0|space:no"
