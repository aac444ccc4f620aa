"""A folder of co-occurrence counts, read without loading them."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docweft.errors import InputError
from docweft.language.pmi.words import ContentWords

FORMAT_VERSION = 1
MANIFEST = "pmi.json"
ARRAYS = {"frequencies": "<i8", "offsets": "<i8", "partners": "<u4", "counts": "<u4"}
"""Word `w` is in `frequencies[w]` paragraphs. From `offsets[w]` to `offsets[w + 1]`, `partners` lists the
later words that share a paragraph with it, ascending, and `counts` how many."""

Ids = NDArray[np.uint32]
Floats = NDArray[np.float64]


class PmiStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not (path / MANIFEST).is_file():
            raise InputError(f"{path} is not a PMI store; `docweft analyze pmi` builds one")
        try:
            manifest = json.loads((path / MANIFEST).read_bytes())
            if manifest["version"] != FORMAT_VERSION:
                raise InputError(f"{path} has format {manifest['version']}, not {FORMAT_VERSION}: rebuild it")
            self.language: str = manifest["language"]
            self.paragraphs: int = manifest["paragraphs"]
            self.pairs: int = manifest["pairs"]
            self.words: list[str] = manifest["words"]
            listed = manifest["function_words"]
            self._frequencies = self._mapped("frequencies", len(self.words))
            self._offsets = self._mapped("offsets", len(self.words) + 1)
            self._partners, self._counts = (self._mapped(name, self.pairs) for name in ("partners", "counts"))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"the PMI store {path} is damaged: {error}") from error
        self.content_words = ContentWords(self.language, None if listed is None else frozenset(listed))
        self.ids = {word: id for id, word in enumerate(self.words)}

    def _mapped(self, name: str, length: int) -> NDArray[Any]:
        return np.asarray(np.memmap(self.path / f"{name}.bin", ARRAYS[name], "r", shape=length))

    def check_language(self, language: str | None) -> None:
        if language not in (None, self.language):
            raise InputError(f"the PMI store {self.path} is for {self.language}, not for {language}")

    def known(self, words: Sequence[str]) -> Ids:
        """The ids of those that the corpus has, each once, ascending."""
        return np.array(sorted({self.ids[word] for word in words if word in self.ids}), np.uint32)

    def associations(self, ids: Ids, least: int = 1) -> Iterator[tuple[int, NDArray[np.intp], Floats]]:
        """For each place in the ascending `ids`: the later ones that it met `least` times, and the PMIs."""
        frequencies = self._frequencies[ids]
        for place, id in enumerate(ids[:-1].tolist()):
            start, end = self._offsets[id : id + 2]
            if start < end:
                partners, later = self._partners[start:end], ids[place + 1 :]
                found = np.minimum(partners.searchsorted(later), len(partners) - 1)
                met = np.flatnonzero((partners[found] == later) & (self._counts[start + found] >= least))
                others = met + place + 1
                expected = frequencies[others] * (frequencies[place] / self.paragraphs)
                yield place, others, np.log2(self._counts[start + found[met]] / expected)

    def pmi(self, first: str, second: str) -> float | None:
        """In bits. None if the two never shared a paragraph."""
        found = self.associations(self.known([first.lower(), second.lower()]))
        return next((float(value) for *_, values in found for value in values), None)
