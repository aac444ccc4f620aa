"""How far each noun lies from the root of WordNet's hierarchy, from `data.noun` and `index.noun`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from docweft.errors import InputError
from docweft.formats.content import read_bytes

_ABOVE = ("@", "@i")
"""The pointers to a hypernym, and from an instance to its class."""


class Depth(NamedTuple):
    """In steps, by the shortest way and by the longest."""

    least: float
    most: float


class NounDepths:
    def __init__(self, folder: Path) -> None:
        try:
            self._above = dict(map(_hypernyms, _entries(folder / "data.noun")))
            # An entry ends with its senses, the most frequent first.
            self._senses = {one[0]: one[-int(one[2])] for one in _entries(folder / "index.noun")}
            self._depths: dict[str, Depth] = {}
            self.mean = Depth(*map(fmean, zip(*map(self._depth, self._above), strict=True)))
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise InputError(f"{folder} does not hold WordNet's data.noun and index.noun") from error

    def of(self, lemma: str) -> Depth | None:
        """That of its most frequent sense."""
        return self._depths.get(self._senses.get(lemma.lower().replace(" ", "_"), ""))

    def _depth(self, sense: str) -> Depth:
        if sense not in self._depths:
            above = list(map(self._depth, self._above[sense])) or [Depth(-1, -1)]
            self._depths[sense] = Depth(
                1 + min(one.least for one in above), 1 + max(one.most for one in above)
            )
        return self._depths[sense]


def _entries(path: Path) -> Iterator[list[str]]:
    """Without the licence, whose lines are indented, and without the glosses."""
    lines = read_bytes(path).decode(errors="replace").splitlines()
    return (line.partition("|")[0].split() for line in lines if line[:1].strip())


def _hypernyms(entry: list[str]) -> tuple[str, list[str]]:
    """The fields: an offset, two others, a count of words, two for each word, a count, four a pointer."""
    pointers = entry[5 + 2 * int(entry[3], 16) :]
    return entry[0], [pointers[at + 1] for at in range(0, len(pointers), 4) if pointers[at] in _ABOVE]
