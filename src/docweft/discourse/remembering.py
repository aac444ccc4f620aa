"""Spares a phenomenon from analysing again the sentences that a round of mending left alone."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from docweft.discourse.phenomenon import Bitext
from docweft.language.pairs import Pair

Result = TypeVar("Result")


class SentenceMemory(Generic[Result]):
    """`analyse` gives a result for each of some sentences. It must not depend on the others' translations."""

    def __init__(self, analyse: Callable[[Bitext, Sequence[int]], Sequence[Result]]) -> None:
        self._analyse = analyse
        self._known: dict[tuple[int, Pair], Result] = {}

    def of(self, bitext: Bitext) -> list[Result]:
        """Only the last bitext is remembered."""
        keys = list(enumerate(bitext))
        known = {key: self._known[key] for key in keys if key in self._known}
        new = [key for key in keys if key not in known]
        known.update(zip(new, self._analyse(bitext, [number for number, _ in new]), strict=True))
        self._known = known
        return [known[key] for key in keys]
