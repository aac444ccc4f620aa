"""Candidates and notes where a translation gives a person a gender."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from docweft.discourse.brief import Brief
from docweft.discourse.coverage import covered, covers, enumerated
from docweft.discourse.phenomenon import Bitext, Candidate, Fault, Phenomenon
from docweft.language.locales import languages_that, languages_with, locale_has, trait
from docweft.language.pairs import Pair

if TYPE_CHECKING:
    from docweft.discourse.people.comparing import Comparer


class People(Phenomenon):
    name = "gender"
    weights: ClassVar[Mapping[str, float]] = {"gender": 0.0}

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._applies = covers(brief.languages, "people.toml")
        self._supplies_subjects = _supplies_subjects(*brief.languages)
        self.collected = defaultdict(list)

    @cached_property
    def _comparer(self) -> Comparer:
        from docweft.discourse.people.comparing import Comparer

        return Comparer(self.brief, self.collected)

    def unchecked(self) -> str | None:
        if self._applies or self._supplies_subjects:
            return None
        analysed, others = languages_that("analysed"), languages_with("people.toml")
        pairs = [f"{other}-{one}" for one in analysed for other in others if _supplies_subjects(other, one)]
        return f"People's gender is checked only {covered('people.toml')}, and for {enumerated(pairs)}."

    def collect(self, bitext: Bitext) -> None:
        if self._applies:
            self._comparer.collect(bitext)

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        """Notes on genders that the translation had to guess."""
        return (one for one in self._found(bitext) if isinstance(one, Fault))

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        return (one for one in self._found(bitext) if isinstance(one, Candidate))

    def _found(self, bitext: Bitext) -> Iterator[Candidate | Fault]:
        if self._applies:
            yield from self._comparer.compared(bitext)
        elif self._supplies_subjects:
            from docweft.discourse.people.dropped import supplied_subjects

            yield from supplied_subjects(bitext, self.brief)


def _supplies_subjects(source: str, target: str) -> bool:
    return bool(trait(source, "drops_subjects") and trait(target, "analysed")) and locale_has(
        source, "people.toml"
    )
