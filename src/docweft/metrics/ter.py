"""TER (Snover et al. 2006), with sacreBLEU's default settings and values."""

import sys
from collections.abc import Sequence

import numpy as np

from docweft.metrics.metric import Floats, Metric, ratio
from docweft.metrics.references import References
from docweft.metrics.tokens import Ints, Vocabulary

# The work grows about as the cube of a segment's length. Until this much has been asked for, sacreBLEU's
# plain Python is done sooner than Numba is loaded.
_WORTH_COMPILED_CODE = 5_000_000


class Ter(Metric):
    """Statistics: the fewest edits to any reference, and the references' mean length."""

    width = 2
    higher_is_better = False

    def __init__(self, references: References) -> None:
        super().__init__(references)
        self._words = [line.lower().split() for line in references.lines]
        self._vocabulary = Vocabulary(self._words)
        self._work = 0

    def _statistics(self, hypotheses: Sequence[str], segments: Ints) -> Floats:
        words = [line.lower().split() for line in hypotheses]
        references = [
            [self._words[reference * self.references.segments + segment] for segment in segments]
            for reference in range(self.references.count)
        ]
        edits = [self._edits(words, reference) for reference in references]
        lengths = [list(map(len, reference)) for reference in references]
        return np.column_stack([np.min(edits, axis=0), np.mean(lengths, axis=0)])

    def _edits(self, hypotheses: list[list[str]], references: list[list[str]]) -> Ints:
        pairs = list(zip(hypotheses, references, strict=True))
        self._work += sum(max(map(len, pair)) ** 3 for pair in pairs)
        if self._work < _WORTH_COMPILED_CODE and "docweft.metrics.shifts" not in sys.modules:
            from sacrebleu.metrics.lib_ter import translation_edit_rate

            return np.array([translation_edit_rate(*pair)[0] for pair in pairs])
        from docweft.metrics.shifts import count_edits

        given, wanted = self._vocabulary.encode(hypotheses), self._vocabulary.encode(references)
        rows = zip(np.split(given.ids, given.ends[:-1]), np.split(wanted.ids, wanted.ends[:-1]), strict=True)
        return np.array([count_edits(*pair) for pair in rows])

    @staticmethod
    def score(statistics: Floats) -> Floats:
        edits, length = statistics[..., 0], statistics[..., 1]
        return 100 * np.where(length > 0, ratio(edits, length), edits > 0)

    def settings(self) -> str:
        return "case:lc|tok:tercom|norm:no|punct:yes|asian:no"
