"""Faults, choices and measures for *it* and *they*."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import log
from typing import TYPE_CHECKING, ClassVar

from docweft.discourse.phenomenon import Bitext, Evidence, Fault, Measure, Phenomenon, Proposal, Slot
from docweft.discourse.pronouns.measures import pronoun_measures
from docweft.language.pairs import Pair, span_of

if TYPE_CHECKING:
    from docweft.discourse.pronouns.agreeing import Link, Linker

LANGUAGES = ("de", "es", "fr")
GENDER_NAMES = {"m": "masculine", "f": "feminine", "n": "neuter"}

_NOTED, _WARNED, _SURE = 0.5, 0.6, 0.65
"""The chance of another gender from which a pronoun gets a note, gets a warning, and is mended."""
_SEEN = 0.25
"""Added to those where the antecedent is in the same sentence, since whoever translated it saw both."""
_REACH = 2
"""In sentences. A pronoun is mended only so far after the last mention, and never beside its noun."""
_FLOOR = 0.03


class Pronouns(Phenomenon):
    name = "pronoun"
    weights: ClassVar[Mapping[str, float]] = {"pronoun": 6.5}
    reads_context = True

    @property
    def _applies(self) -> bool:
        return self.brief.languages.source == "en" and self.brief.languages.target in LANGUAGES

    @cached_property
    def _linker(self) -> Linker:
        from docweft.discourse.pronouns.agreeing import Linker

        return Linker(self.brief)

    def links(self, bitext: Bitext, sentences: range | None = None) -> list[Link]:
        return list(self._linker.links(bitext, sentences or range(len(bitext)))) if self._applies else []

    def unchecked(self) -> str | None:
        if self._applies:
            return None
        return "Pronouns for things are checked only from English into French, German and Spanish."

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        return filter(None, map(_fault, self.links(bitext)))

    def slots(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Slot]:
        """The engine is asked only about pronouns in doubt: a sure fault is mended without it."""
        for link in self.links(bitext):
            proposals = [Proposal(scores={"pronoun": log(link.support + _FLOOR)})]
            fault = _fault(link)
            # An engine writes *il* and *es* for want of a reason, but had one for any other gender.
            is_open = link.anaphor.is_neutral and not link.is_idle
            if fault and fault.changes and not fault.sure and (is_open or fault.severity != "note"):
                proposals.append(Proposal(fault.changes, scores={"pronoun": log(link.rival_chance + _FLOOR)}))
            yield Slot(self.name, link.mention.sentence, span_of(link.anaphor.token), tuple(proposals))

    def measures(self) -> list[Measure]:
        return pronoun_measures(self.brief.languages)


def _fault(link: Link) -> Fault | None:
    rival = link.rival
    is_beside = rival is not None and link.mention.position == rival.mention.position
    chance = link.rival_chance - _SEEN * is_beside
    if rival is None or chance < _NOTED:
        return None
    is_clear = chance >= _WARNED and not link.has_excuse
    changes, is_grammatical = link.changes(rival.gender)
    word, noun = link.anaphor.token, rival.token
    is_settled = chance >= _SURE and rival.is_shown and not is_beside and link.gap <= _REACH
    verb = "stands" if is_clear else "may stand"
    return Fault(
        "pronoun",
        "warning" if is_clear else "note",
        f"“{word.text.strip('-')}” {verb} for “{noun}”, which is {GENDER_NAMES[rival.gender]}.",
        link.mention.sentence,
        span_of(word),
        span_of(link.mention.token),
        (Evidence(rival.mention.sentence, span_of(rival.mention.token), span_of(noun), noun.text),),
        changes,
        sure=is_clear and is_settled and is_grammatical and bool(changes),
    )
