"""METEOR with exact matches and ROUGE-L: means over segments of the score against the best reference."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from docweft.metrics.metric import Floats, Metric, ratio
from docweft.metrics.references import References
from docweft.metrics.tokens import Ints


class SegmentMean(Metric):
    """Statistics: the segment's score from 0 to 1, and 1 to count it unless it is blank on every side."""

    width = 2

    def __init__(self, references: References) -> None:
        super().__init__(references)
        self._words = references.lowercase_words(references.lines)

    @abstractmethod
    def _compare(self, hypothesis: list[str], reference: list[str]) -> float: ...

    def _statistics(self, hypotheses: Sequence[str], segments: Ints) -> Floats:
        rows = []
        for words, segment in zip(self.references.lowercase_words(hypotheses), segments, strict=True):
            references = self._words[segment :: self.references.segments]
            best = max(self._compare(words, reference) for reference in references)
            rows.append((best, bool(words) or any(references)))
        return np.array(rows)

    @staticmethod
    def score(statistics: Floats) -> Floats:
        return 100 * ratio(statistics[..., 0], statistics[..., 1])


class Meteor(SegmentMean):
    """Banerjee and Lavie (2005). As in NLTK, the copies of a repeated word pair up from the last."""

    ALPHA, BETA, GAMMA = 0.9, 3, 0.5

    def _compare(self, hypothesis: list[str], reference: list[str]) -> float:
        unused: dict[str, list[int]] = {}
        for place, word in enumerate(reference):
            unused.setdefault(word, []).append(place)
        matches = chunks = 0
        following = -1
        for word in reversed(hypothesis):
            if places := unused.get(word):
                place = places.pop()
                matches += 1
                chunks += place + 1 != following
                following = place
            else:
                following = -1
        if not matches:
            return 0.0
        f_mean = matches / (self.ALPHA * len(reference) + (1 - self.ALPHA) * len(hypothesis))
        return f_mean * (1 - self.GAMMA * (chunks / matches) ** self.BETA)

    def settings(self) -> str:
        weights = f"alpha:{self.ALPHA}|beta:{self.BETA}|gamma:{self.GAMMA}"
        return f"case:lc|tok:{self.references.tokenizer.signature}|match:exact|{weights}"


class RougeL(SegmentMean):
    """Lin (2004): the F1 of the longest common subsequence."""

    def _compare(self, hypothesis: list[str], reference: list[str]) -> float:
        common = _longest_common_subsequence(hypothesis, reference)
        return 2 * common / (len(hypothesis) + len(reference)) if common else 0.0

    def settings(self) -> str:
        return f"case:lc|tok:{self.references.tokenizer.signature}|beta:1"


def _longest_common_subsequence(first: list[str], second: list[str]) -> int:
    """Bit-parallel: one integer holds a row of the usual table, with a 0 bit wherever the row steps up."""
    places: dict[str, int] = {}
    for place, word in enumerate(second):
        places[word] = places.get(word, 0) | 1 << place
    row = everywhere = (1 << len(second)) - 1
    for word in first:
        if matched := row & places.get(word, 0):
            row = (row + matched) | (row - matched)
    return len(second) - (row & everywhere).bit_count()
