"""One form of address for one addressee: the one asked for, or else the one that most sentences have."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, ClassVar

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import (
    Bitext,
    Evidence,
    Fault,
    Measure,
    Phenomenon,
    Proposal,
    Severity,
    Slot,
)
from docweft.discourse.rates import percentage
from docweft.formats.cast import Formality
from docweft.language.pairs import Pair, span_of

if TYPE_CHECKING:
    from docweft.discourse.address.passages import Passage, Passages, Relation

_LANGUAGES = ("de", "es", "fr")
_MOST_EVIDENCE = 5
_LONGEST_SLIP = 2
"""More sentences than this in a row, all in the other form, may well be aimed at someone else."""


class Address(Phenomenon):
    name = "formality"
    weights: ClassVar[Mapping[str, float]] = {"formality": 50.0}

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._applies = brief.languages.source == "en" and brief.languages.target in _LANGUAGES
        self._collected: dict[Relation, Counter[Formality]] = defaultdict(Counter)

    @cached_property
    def _passages(self) -> Passages:
        from docweft.discourse.address.passages import Passages

        return Passages(self.brief)

    def unchecked(self) -> str | None:
        if self._applies or self.brief.languages.target == "en":
            return None
        return "Forms of address are checked only from English into French, German and Spanish."

    def collect(self, bitext: Bitext) -> None:
        for relation, passages in self._grouped(bitext).items():
            if not relation.quotation:
                self._collected[relation].update(one.vote for one in passages if one.vote)

    def faults(self, bitext: Bitext) -> list[Fault]:
        return sorted((fault for fault, _ in self._faults(bitext)), key=lambda fault: fault.sentence)

    def slots(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Slot]:
        """An engine's change of form means nothing, so here the doubtful ones are evened out too."""
        for fault, is_one_addressee in self._faults(bitext):
            if fault.changes and is_one_addressee and not fault.sure:
                proposals = Proposal(scores={"formality": -1.0}), Proposal(fault.changes)
                yield Slot(self.name, fault.sentence, fault.span, proposals)

    def measures(self) -> list[Measure]:
        return [Measure("address_consistency", self._statistics, percentage, higher_is_better=True)]

    def _statistics(self, bitext: Bitext, _: Bitext | None) -> tuple[int, int]:
        groups = [Counter(one.vote for one in group if one.vote) for group in self._grouped(bitext).values()]
        return sum(max(votes.values(), default=0) for votes in groups), sum(votes.total() for votes in groups)

    def _grouped(self, bitext: Bitext) -> dict[Relation, list[Passage]]:
        groups = defaultdict(list)
        for passage in self._passages.of(bitext) if self._applies else ():
            groups[passage.relation].append(passage)
        return groups

    def _faults(self, bitext: Bitext) -> Iterator[tuple[Fault, bool]]:
        """Each fault, and whether it can be mended with a clear conscience in an engine's draft."""
        for relation, passages in self._grouped(bitext).items():
            votes = self._collected.get(relation) or Counter(one.vote for one in passages if one.vote)
            asked = self._passages.asked_for(relation)
            wanted = asked or max(votes, key=lambda form: (votes[form], form == "formal"), default=None)
            if wanted is None:
                continue
            models = [one for one in passages if one.vote == wanted][:_MOST_EVIDENCE]
            evidence = tuple(
                Evidence(one.sentence, None, span_of(one.uses[0].token), wanted) for one in models
            )
            for passage, run in zip(passages, _runs(passages), strict=True):
                if uses := passage.against(wanted, is_asked_for=bool(asked)):
                    severity = self._severity(passage, votes, wanted, run)
                    changes = self._passages.changes(bitext[passage.sentence], passage.sentence, uses)
                    is_firm = all(one.firm for one in uses)
                    reason = (
                        "is asked for"
                        if asked
                        else f"is used in {votes[wanted]} of {votes.total()} sentences"
                    )
                    message = (
                        f"“{uses[0].token.text.strip('-')}” is {uses[0].form} address, but {wanted} {reason}."
                    )
                    sure = (
                        bool(changes)
                        and is_firm
                        and severity != "note"
                        and (bool(asked) or _is_plain(votes, wanted, run))
                    )
                    place = span_of(uses[0].token)
                    fault = Fault(
                        "formality", severity, message, passage.sentence, place, None, evidence, changes, sure
                    )
                    yield fault, (is_firm or bool(asked)) and (bool(asked) or not passage.turn.is_anyone)

    def _severity(self, passage: Passage, votes: Counter[Formality], wanted: Formality, run: int) -> Severity:
        if self._passages.asked_for(passage.relation):
            return "note" if passage.relation.quotation else "error"
        # Whoever is called by name may be a new addressee, and a line with no speaker anyone's.
        is_aside = wanted == "formal" and len(passage.turn.vocative) == 1
        is_open = passage.turn.is_anyone or passage.relation.quotation or is_aside
        is_outvoted = votes[wanted] > votes.total() / 2 or not passage.vote
        return (
            "warning"
            if is_outvoted and not is_open and (run <= _LONGEST_SLIP or votes[wanted] > 3 * run)
            else "note"
        )


def _is_plain(votes: Counter[Formality], wanted: Formality, run: int) -> bool:
    return votes[wanted] >= 2 / 3 * votes.total() and run <= _LONGEST_SLIP


def _runs(passages: list[Passage]) -> list[int]:
    """For each passage, how many in a row have its form."""
    runs = [len(list(run)) for _, run in groupby(passages, lambda one: one.vote)]
    return [length for length in runs for _ in range(length)]
