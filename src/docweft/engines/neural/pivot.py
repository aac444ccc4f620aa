"""Two models in a row, which meet in English."""

from collections.abc import Sequence

from docweft.engines.protocol import Candidate, Request, Score, ScoringEngine

JOINER = " + "
"""Between the two models in the engine's name, by which it can be loaded again."""
_MOST_KEPT = 50_000


class PivotEngine:
    """The second model does the choosing, forcing and scoring, given the first one's best translation."""

    def __init__(self, first: ScoringEngine, second: ScoringEngine) -> None:
        self._first, self._second = first, second
        self.name, self.abilities = JOINER.join((first.name, second.name)), second.abilities
        self.fingerprint = JOINER.join((first.fingerprint, second.fingerprint))
        self._halfway: dict[str, Candidate] = {}

    def can_copy(self, text: str) -> bool:
        return self._first.can_copy(text) and self._second.can_copy(text)

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        halfway = self._in_english(requests)
        onward = [
            Request(one.text, prefix=asked.prefix) for one, asked in zip(halfway, requests, strict=True)
        ]
        return [
            [Candidate(one.text, one.complete and english.complete, one.score) for one in candidates]
            if english.text
            else [Candidate("", complete=False)]
            for english, candidates in zip(halfway, self._second.translate(onward, n_best), strict=True)
        ]

    def score(self, requests: Sequence[Request], translations: Sequence[str]) -> list[Score]:
        return self._second.score([Request(one.text) for one in self._in_english(requests)], translations)

    def _in_english(self, requests: Sequence[Request]) -> list[Candidate]:
        """Kept, since scores compare only against one English text, and another batch may give another."""
        if len(self._halfway) > _MOST_KEPT:
            self._halfway = {}
        known = self._halfway
        new = [text for text in dict.fromkeys(request.text for request in requests) if text not in known]
        replies = self._first.translate(list(map(Request, new)))
        known.update(zip(new, (best for best, *_ in replies), strict=True))
        return [known[request.text] for request in requests]
