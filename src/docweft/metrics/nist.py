"""NIST (Doddington 2002): n-gram matches, each weighted by how informative it is in the references."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from math import log2
from operator import or_
from statistics import fmean

import numpy as np

from docweft.metrics.metric import Comparer, Floats, Metric, ratio
from docweft.metrics.references import References

ORDER = 5
# A translation two thirds as long as the references loses half its score.
_BREVITY = np.log(0.5) / np.log(1.5) ** 2


class Nist(Metric):
    """Statistics: mean reference length, information matched at each order, n-grams of each order."""

    width = 1 + 2 * ORDER
    pools_references = True

    def __init__(self, references: References) -> None:
        super().__init__(references)
        self._uses = Counter[tuple[str, ...]]()
        for words in map(references.words, references.lines):
            self._uses.update(_ngrams(words))
            self._uses[()] += len(words)

    def _comparer(self, references: Sequence[str]) -> Comparer:
        wanted = list(map(self.references.words, references))
        allowed, length = reduce(or_, map(_ngrams, wanted)), fmean(map(len, wanted))

        def compare(hypothesis: str) -> list[float]:
            words, gains = self.references.words(hypothesis), [0.0] * ORDER
            for ngram, count in (_ngrams(words) & allowed).items():
                gains[len(ngram) - 1] += count * log2(self._uses[ngram[:-1]] / self._uses[ngram])
            return [length, *gains, *(max(len(words) - order, 0) for order in range(ORDER))]

        return compare

    @staticmethod
    def score(statistics: Floats) -> Floats:
        gains, totals = statistics[..., 1 : 1 + ORDER], statistics[..., 1 + ORDER :]
        length = np.clip(ratio(totals[..., 0], statistics[..., 0]), 1e-9, 1)
        return ratio(gains, totals).sum(axis=-1) * np.exp(_BREVITY * np.log(length) ** 2)

    def settings(self) -> str:
        return f"{self._case}|tok:{self.references.tokenizer.signature}|n:{ORDER}"


def _ngrams(words: list[str]) -> Counter[tuple[str, ...]]:
    from sacrebleu.metrics.helpers import extract_all_word_ngrams

    return extract_all_word_ngrams(" ".join(words), 1, ORDER)[0]
