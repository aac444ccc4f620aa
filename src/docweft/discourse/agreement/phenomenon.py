"""The agreement phenomenon: its faults, its choices for the search, and its measure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from docweft.discourse.agreement.faults import faults_in
from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Change, Fault, Measure, Phenomenon, Proposal, Slot
from docweft.discourse.rates import share
from docweft.errors import InputError
from docweft.language.inflection import INFLECTED_LANGUAGES, InflectingGrammar, grammar_for
from docweft.language.pairs import Pair

_ROLES = {
    "determiners": frozenset({"determiner"}),
    "adjectives": frozenset({"determiner", "adjective"}),
    "all": frozenset({"determiner", "adjective", "predicate", "verb", "pronoun"}),
}
_REMEMBERED_SENTENCES = 20_000


class Agreement(Phenomenon):
    name = "agreement"
    weights: ClassVar[Mapping[str, float]] = {"agreement": 1.4}

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        if brief.agreement not in _ROLES:
            raise InputError(f"agreement is one of {', '.join(_ROLES)}, not {brief.agreement!r}")
        self._seen: dict[object, list[Fault]] = {}

    def unchecked(self) -> str | None:
        if self.brief.languages.target in INFLECTED_LANGUAGES:
            return None
        return "Agreement is checked in French, German and Spanish only."

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        for sentence, pair in enumerate(bitext):
            for fault in self._faults_in(pair):
                changes = tuple(Change(sentence, change.edit) for change in fault.changes)
                evidence = tuple(replace(place, sentence=sentence) for place in fault.evidence)
                yield replace(fault, sentence=sentence, changes=changes, evidence=evidence)

    def slots(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Slot]:
        """Where the grammar is not sure of its mending, the engine's own opinion of it decides."""
        for fault in self.faults(bitext):
            if fault.severity == "warning" and fault.changes:
                proposals = Proposal(scores={"agreement": -1.0}), Proposal(fault.changes)
                yield Slot(self.name, fault.sentence, fault.span, proposals)

    def measures(self) -> Iterator[Measure]:
        if self.unchecked() is None:
            yield Measure("agreement_faults", self._statistics, _per_thousand, higher_is_better=False)

    def _statistics(self, bitext: Bitext, reference: Bitext | None) -> tuple[int, int]:
        faults = sum(fault.severity != "note" for fault in self.faults(bitext))
        return faults, sum(len(pair.target.text.split()) for pair in bitext)

    def _faults_in(self, pair: Pair) -> list[Fault]:
        """Mending asks again after every change, when most sentences are as they were."""
        grammar = None if self.unchecked() else grammar_for(self.brief.languages.target)
        if not isinstance(grammar, InflectingGrammar):
            return []
        key = (pair.source.text, pair.target.text, pair.target_atoms)
        if key not in self._seen:
            if len(self._seen) >= _REMEMBERED_SENTENCES:
                self._seen.clear()
            self._seen[key] = list(faults_in(pair, grammar, _ROLES[self.brief.agreement]))
        return self._seen[key]


def _per_thousand(statistics: Sequence[float]) -> float:
    return 1000 * share(statistics)
