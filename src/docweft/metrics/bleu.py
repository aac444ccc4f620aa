"""BLEU (Papineni et al. 2002): the geometric mean of n-gram precisions, with a penalty for brevity."""

from collections.abc import Sequence

import numpy as np

from docweft.metrics.metric import Comparer, Floats, Metric, ratio

ORDER = 4
_MATCHES, _TOTALS = slice(2, 2 + ORDER), slice(2 + ORDER, None)


class Bleu(Metric):
    """sacreBLEU's statistics: the two lengths, matches at each order, n-grams of each order."""

    width = 2 + 2 * ORDER

    def _comparer(self, references: Sequence[str]) -> Comparer:
        from sacrebleu import BLEU

        def cut(line: str) -> list[str]:
            return [" ".join(self.references.words(line))]

        bleu = BLEU(tokenize="none", force=True, references=list(map(cut, references)))

        def compare(hypothesis: str) -> list[int]:
            found = bleu.corpus_score(cut(hypothesis), None)
            return [found.sys_len, found.ref_len, *found.counts, *found.totals]

        return compare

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
