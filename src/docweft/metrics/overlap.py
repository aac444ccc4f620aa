"""METEOR with exact matches and ROUGE-L: means over segments of the score against the best reference."""

from abc import abstractmethod
from collections.abc import Sequence

from docweft.metrics.metric import Comparer, Floats, Metric, ratio


class SegmentMean(Metric):
    """Statistics: the segment's score from 0 to 1, and 1 to count it unless it is blank on every side."""

    width = 2

    @abstractmethod
    def _compare(self, hypothesis: list[str], reference: list[str]) -> float: ...

    def _comparer(self, references: Sequence[str]) -> Comparer:
        wanted = [self.references.tokenizer(line.lower()) for line in references]

        def compare(hypothesis: str) -> tuple[float, bool]:
            words = self.references.tokenizer(hypothesis.lower())
            return max(self._compare(words, one) for one in wanted), bool(words) or any(wanted)

        return compare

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
