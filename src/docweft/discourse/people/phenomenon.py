"""Faults and choices where a translation gives a person a gender."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Fault, Phenomenon, Proposal, Slot
from docweft.discourse.pronouns.phenomenon import LANGUAGES
from docweft.language.pairs import Pair

if TYPE_CHECKING:
    from docweft.discourse.people.judging import Judge


class People(Phenomenon):
    name = "gender"
    weights: ClassVar[Mapping[str, float]] = {"gender": 40.0}

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._applies = brief.languages.source == "en" and brief.languages.target in LANGUAGES
        self.collected = defaultdict(list)

    @cached_property
    def _judge(self) -> Judge:
        from docweft.discourse.people.judging import Judge

        return Judge(self.brief, self.collected)

    def unchecked(self) -> str | None:
        if self._applies or self.brief.languages == ("es", "en"):
            return None
        return "People's gender is checked only for en-fr, en-de, en-es and es-en."

    def collect(self, bitext: Bitext) -> None:
        if self._applies:
            self._judge.collect(bitext)

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        if self._applies:
            yield from (fault for fault, _ in self._judge.faults(bitext))
        elif self.brief.languages == ("es", "en"):
            from docweft.discourse.people.dropped import dropped_subject_faults

            yield from dropped_subject_faults(bitext, self.brief)

    def slots(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Slot]:
        """An engine's gender is a habit, so any clue outweighs it; its score only guards the grammar."""
        for fault, weight in self._judge.faults(bitext) if self._applies else ():
            if fault.changes:
                others = () if fault.sure else (Proposal(fault.changes),)
                yield Slot(
                    self.name,
                    fault.sentence,
                    fault.span,
                    (Proposal(scores={"gender": -min(weight, 1)}), *others),
                )
