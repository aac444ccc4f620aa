"""Light, mid-range and rare verbs, told apart by their frequency (Guillou 2013, section 3.2)."""

from collections.abc import Mapping
from functools import cache
from math import ceil
from typing import Literal

from docweft.language.locales import locale_file

Band = Literal["light", "mid-range", "rare"]

_SHARE = 0.05


class VerbBands:
    """The most and the least frequent 5% of the lemmas, with those that tie. An unlisted verb is rare."""

    def __init__(self, frequencies: Mapping[str, int]) -> None:
        self._frequencies = frequencies
        ordered = sorted(frequencies.values()) or [0]
        size = ceil(_SHARE * len(ordered))
        self._rare_up_to, self._light_from = ordered[size - 1], ordered[-size]

    def band(self, lemma: str) -> Band:
        frequency = self._frequencies.get(lemma.lower(), 0)
        if frequency and self._rare_up_to == self._light_from:
            return "mid-range"
        if frequency <= self._rare_up_to:
            return "rare"
        return "light" if frequency >= self._light_from else "mid-range"


@cache
def verb_bands(language: str) -> VerbBands | None:
    """None for a language without a table. Each of its lines is a count, and the verbs that have it."""
    table = locale_file(language, "verb-counts.tsv")
    if not table.is_file():
        return None
    rows = (line.split() for line in table.read_text(encoding="utf-8").splitlines() if line[0] != "#")
    return VerbBands({verb: int(count) for count, *verbs in rows for verb in verbs})
