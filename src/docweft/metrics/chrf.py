"""chrF (Popović 2015): the F-score of character n-grams, with recall counting more than precision."""

from collections import Counter
from collections.abc import Sequence
from itertools import repeat

import numpy as np

from docweft.metrics.metric import Comparer, Floats, Metric, ratio

ORDER = 6
BETA = 2


class Chrf(Metric):
    """Statistics, each for every order: matches, the hypothesis's n-grams, the reference's n-grams."""

    width = 3 * ORDER

    def _comparer(self, references: Sequence[str]) -> Comparer:
        # sacreBLEU's chrF gives its n-grams and its score, but not the counts between them.
        from sacrebleu.metrics.helpers import extract_all_char_ngrams

        wanted = [extract_all_char_ngrams(self.references.cased(line), ORDER) for line in references]

        def compare(hypothesis: str) -> list[int]:
            given = extract_all_char_ngrams(self.references.cased(hypothesis), ORDER)
            rows = [_counts(given, one) for one in wanted]
            return rows[self.score(np.array(rows, float)).argmax() if len(rows) > 1 else 0]

        return compare

    @staticmethod
    def score(statistics: Floats) -> Floats:
        matches, given, wanted = np.split(statistics, 3, axis=-1)
        orders = ((given > 0) & (wanted > 0)).sum(axis=-1)
        precision, recall = (ratio(ratio(matches, total).sum(axis=-1), orders) for total in (given, wanted))
        return 100 * ratio((1 + BETA**2) * precision * recall, BETA**2 * precision + recall)

    def settings(self) -> str:
        return f"{self._case}|eff:yes|nc:{ORDER}|nw:0|space:no"


def _counts(given: list[Counter[str]], wanted: list[Counter[str]]) -> list[int]:
    """An order that the reference is too short for says nothing about the hypothesis."""
    orders = list(zip(given, wanted, strict=True))
    return [
        *(sum(map(min, own.values(), map(other.get, own, repeat(0)))) for own, other in orders),
        *(own.total() if other else 0 for own, other in orders),
        *(other.total() for other in wanted),
    ]
