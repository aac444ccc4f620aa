"""One form of address for one addressee: the one asked for, or else the one that most sentences have."""

from __future__ import annotations

import re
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
from docweft.discourse.pronouns.phenomenon import LANGUAGES
from docweft.discourse.rates import percentage
from docweft.discourse.turns import reports_speech
from docweft.formats.cast import Formality
from docweft.language.pairs import Pair, span_of

if TYPE_CHECKING:
    from docweft.discourse.address.passages import Passage, Passages, Relation

_MOST_EVIDENCE = 5
_LONGEST_SLIP = 2
"""More sentences than this in a row, all in the other form, may well be aimed at someone else."""
_ECHO = 4
"""In sentences: how far from a *she said* the words may still be hers."""
_QUOTED_SENTENCE = re.compile(r"[.!?] ?[\"“”»«](?:\s|$)")


class Address(Phenomenon):
    name = "formality"
    weights: ClassVar[Mapping[str, float]] = {"formality": 50.0}

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._applies = brief.languages.source == "en" and brief.languages.target in LANGUAGES
        self.collected: dict[Relation, Counter[Formality]] = defaultdict(Counter)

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
                self.collected[relation].update(one.vote for one in passages if one.vote)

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
            votes = self.collected.get(relation) or Counter(one.vote for one in passages if one.vote)
            asked = self._passages.asked_for(relation)
            wanted = asked or max(votes, key=lambda form: (votes[form], form == "formal"), default=None)
            if wanted is None:
                continue
            models = [one for one in passages if one.vote == wanted][:_MOST_EVIDENCE]
            evidence = tuple(
                Evidence(one.sentence, None, span_of(one.uses[0].token), wanted) for one in models
            )
            reason = "is asked for" if asked else f"is used in {votes[wanted]} of {votes.total()} sentences"
            for passage, run in zip(passages, _runs(passages), strict=True):
                if not (uses := passage.against(wanted, is_asked_for=bool(asked))):
                    continue
                is_firm = all(one.firm for one in uses)
                severity: Severity = "note" if passage.relation.quotation else "error"
                if not asked:
                    is_slip = _is_slip(passage, votes, wanted, run) and (is_firm or bool(passage.vote))
                    is_slip = is_slip and not _has_other_voices(bitext, passage.sentence)
                    severity = "warning" if is_slip else "note"
                changes = self._passages.changes(bitext[passage.sentence], passage.sentence, uses)
                is_plain = bool(asked) or self._is_plain(votes, wanted, run)
                word = uses[0].token
                fault = Fault(
                    "formality",
                    severity,
                    f"“{word.text.strip('-')}” is {uses[0].form} address, but {wanted} {reason}.",
                    passage.sentence,
                    span_of(word),
                    evidence=evidence,
                    changes=changes,
                    sure=bool(changes) and is_firm and is_plain and severity != "note",
                )
                yield fault, bool(asked) or (is_firm and not passage.turn.is_anyone)

    def _is_plain(self, votes: Counter[Formality], wanted: Formality, run: int) -> bool:
        """A form that keeps coming back may have a reason: a general *du* in a talk, a *vous* for several."""
        may_be_plural = wanted == "informal" and self.brief.languages.target == "fr"
        is_rare = votes.total() - votes[wanted] <= _LONGEST_SLIP - may_be_plural
        return votes[wanted] >= (2 / 3 if is_rare else 4 / 5) * votes.total() and run <= _LONGEST_SLIP


def _is_slip(passage: Passage, votes: Counter[Formality], wanted: Formality, run: int) -> bool:
    # Whoever is called by name may be a new addressee, and a line with no speaker anyone's.
    is_aside = wanted == "formal" and len(passage.turn.vocative) == 1
    is_open = passage.turn.is_anyone or passage.relation.quotation or is_aside
    is_outvoted = votes[wanted] > votes.total() / 2 or not passage.vote
    return is_outvoted and not is_open and (run <= _LONGEST_SLIP or votes[wanted] > 3 * run)


def _has_other_voices(bitext: Bitext, sentence: int) -> bool:
    """Whether speech is reported nearby. It often lacks quotation marks, and has its own addressee."""
    near = bitext[max(sentence - _ECHO, 0) : sentence + _ECHO + 1]
    return any(reports_speech(pair.source) or _QUOTED_SENTENCE.search(pair.target.text) for pair in near)


def _runs(passages: list[Passage]) -> list[int]:
    """For each passage, how many in a row have its form."""
    runs = [len(list(run)) for _, run in groupby(passages, lambda one: one.vote)]
    return [length for length in runs for _ in range(length)]
