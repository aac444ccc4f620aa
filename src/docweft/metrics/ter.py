"""TER (Snover et al. 2006), from sacreBLEU with its default settings."""

from collections.abc import Sequence

import numpy as np

from docweft.metrics.metric import Comparer, Floats, Metric, ratio


class Ter(Metric):
    """Statistics: the fewest edits to any reference, and the references' mean length."""

    width = 2
    higher_is_better = False

    def _comparer(self, references: Sequence[str]) -> Comparer:
        from sacrebleu import TER

        ter = TER(references=[[line] for line in references])

        def compare(hypothesis: str) -> tuple[float, float]:
            found = ter.corpus_score([hypothesis], None)
            return found.num_edits, found.ref_length

        return compare

    @staticmethod
    def score(statistics: Floats) -> Floats:
        edits, length = statistics[..., 0], statistics[..., 1]
        return 100 * np.where(length > 0, ratio(edits, length), edits > 0)

    def settings(self) -> str:
        return "case:lc|tok:tercom|norm:no|punct:yes|asian:no"
