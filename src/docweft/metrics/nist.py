"""NIST (Doddington 2002): n-gram matches, each weighted by how informative it is in the references."""

from collections.abc import Sequence

import numpy as np

from docweft.metrics.metric import Floats, Metric, ratio
from docweft.metrics.ngrams import NgramIndex, ngram_totals
from docweft.metrics.references import References
from docweft.metrics.tokens import Ints, Vocabulary

ORDER = 5
# A translation two thirds as long as the references loses half its score.
_BREVITY = np.log(0.5) / np.log(1.5) ** 2


class Nist(Metric):
    """Statistics: mean reference length, information matched at each order, n-grams of each order."""

    width = 1 + 2 * ORDER
    pools_references = True

    def __init__(self, references: References) -> None:
        super().__init__(references)
        words = references.words(references.lines)
        self._vocabulary = Vocabulary(words)
        self._index = NgramIndex(self._vocabulary.encode(words), references.count, ORDER)
        self._information = _information(self._index)

    def _statistics(self, hypotheses: Sequence[str], segments: Ints) -> Floats:
        words = self._vocabulary.encode(self.references.words(hypotheses))
        gains = []
        for order, (level, (rows, ngrams, counts)) in enumerate(self._index.matches(words, segments)):
            clipped = np.minimum(counts, level.counts[:, ngrams].max(axis=0))
            gains.append(np.bincount(rows, clipped * self._information[order][ngrams], len(segments)))
        lengths = self._index.lengths[:, segments].mean(axis=0)
        return np.column_stack([lengths, *gains, ngram_totals(words.lengths, ORDER)])

    @staticmethod
    def score(statistics: Floats) -> Floats:
        gains, totals = statistics[..., 1 : 1 + ORDER], statistics[..., 1 + ORDER :]
        length = np.clip(ratio(totals[..., 0], statistics[..., 0]), 1e-9, 1)
        return ratio(gains, totals).sum(axis=-1) * np.exp(_BREVITY * np.log(length) ** 2)

    def settings(self) -> str:
        return f"{self._case}|tok:{self.references.tokenizer.signature}|n:{ORDER}"


def _information(index: NgramIndex) -> list[Floats]:
    """For each level's n-grams: log2(occurrences of the prefix / occurrences), over all the references."""
    # The index keeps segments apart; `kinds` gives equal n-grams of different segments one number.
    kinds = np.zeros(index.lengths.shape[1], np.int64)
    occurrences = np.array([index.lengths.sum()], np.float64)
    information = []
    for level in index.levels:
        prefixes, last = np.divmod(level.keys, index.base)
        of_prefix = occurrences[kinds[prefixes]]
        _, kinds = np.unique(kinds[prefixes] * index.base + last, return_inverse=True)
        occurrences = np.bincount(kinds, level.counts.sum(axis=0)).astype(np.float64)
        information.append(np.log2(of_prefix / occurrences[kinds]))
    return information
