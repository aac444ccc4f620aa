"""Weighs candidates, asking the costly witnesses only about those whose fate they could change."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import log

from docweft.discourse.phenomenon import Bitext, Candidate
from docweft.engines.protocol import ScoringEngine
from docweft.language.locales import trait
from docweft.pipeline.weighing.chances import FOR_A_PERSON, chance_of, log_odds_of, odds_for
from docweft.pipeline.weighing.evidence import Signs, Trial, Witnesses

_HOPES: dict[str, Signs] = {
    "engine": {"engine_there": 14.0},
    "alignment": {"alignment": 0.2},
    "judge": {
        "margin": 9.0,
        "neighbours": 2.0,
        "lead": 3.0,
        "oddness": 4.0,
        "fluency": 1.0,
        "margin_there": 10.0,
    },
}
"""The witnesses, the cheapest first, with what each says of a very good edit."""
_EXCHANGED = {"engine": "engine", "judge": "margin"}
"""The sign that a witness gives a converse too. In their sum, the rarity of either word cancels out."""
_USUAL = 20
"""Tokens in a sentence, and sentences in a document."""
_SENTENCE_END = re.compile(r"[.!?。！？]\W{0,3}$")


@dataclass(eq=False)
class Verdict:
    candidate: Candidate
    signs: Signs
    """Its own, and those of the witnesses that were asked."""
    log_odds: float = 0.0
    is_proposal: bool = False
    """Whether its changes are never made, since their kind is not known to keep to the limit on damage."""

    @property
    def chance(self) -> float:
        return chance_of(self.log_odds)


Slot = list[Verdict]
"""The rivals for one place, the likeliest first."""


@dataclass
class Weigher:
    language: str
    least: float
    """The lowest bar that matters. A candidate that cannot hope to reach it is weighed on its own signs."""
    engine: ScoringEngine | None = None
    is_draft: bool = False
    weights: Mapping[str, float] = field(default_factory=dict)
    """The user's own, which may lift a candidate over the bar."""

    def __post_init__(self) -> None:
        self.witnesses = Witnesses(self.language, self.engine)

    def weigh(
        self, documents: Sequence[tuple[Bitext, Sequence[Candidate]]], *, one_direction: bool = True
    ) -> list[list[Slot]]:
        """Documents go together only to fill the models' batches."""
        verdicts = [[self._verdict(bitext, one) for one in some] for bitext, some in documents]
        trials = [
            (verdict, Trial.of(bitext, verdict.candidate))
            for (bitext, _), some in zip(documents, verdicts, strict=True)
            for verdict in some
            if verdict.candidate.changes
        ]
        self._ask(self.witnesses.engine, trials, "engine")
        self._ask(self.witnesses.alignment, trials, "alignment")
        self._ask(self.witnesses.judge, trials, "judge")
        weighed = list(map(_slots, verdicts))
        for verdict in chain(*verdicts) if self.is_draft else ():
            if not self._is_of_a_draft(verdict.candidate) and verdict.chance < FOR_A_PERSON:
                verdict.is_proposal = True
        return list(map(_in_one_direction, weighed)) if one_direction else weighed

    def _is_of_a_draft(self, candidate: Candidate) -> bool:
        """A service's grammar is as good as a person's, and it has no score to refuse a change with."""
        return self.is_draft and (candidate.kind != "agreement" or bool(self.engine or candidate.required))

    def _verdict(self, bitext: Bitext, candidate: Candidate) -> Verdict:
        given = {
            f"is_{self.language}": 1.0,
            "is_draft": float(self._is_of_a_draft(candidate)),
            "is_scored": float(self.is_draft and bool(self.engine)),
        }
        signs = {**candidate.signs, **given, **_sizes(bitext, candidate)}
        return Verdict(candidate, signs, 0, self._is_proposal(bitext, candidate))

    def _is_proposal(self, bitext: Bitext, candidate: Candidate) -> bool:
        if candidate.rule in (trait(self.language, "proposed_rules") or ()):
            return True
        if candidate.required or candidate.rule == "asked-address":
            return False
        if candidate.spares_drafts:
            return True
        is_measured = candidate.kind in (trait(self.language, "fixed_kinds") or ())
        if self._is_of_a_draft(candidate):
            return candidate.kind == "agreement" and not is_measured  # A good engine's grammar is a person's.
        if candidate.is_proposal or not is_measured:
            return True
        may_lack_subject = candidate.signs.get("is_verb") and trait(self.language, "drops_subjects")
        is_local = candidate.kind == "agreement" and not may_lack_subject
        # In a person's longer sentences, only changes of agreement keep to the limit on damage.
        return not is_local and not bitext[candidate.sentence].is_short

    def _ask(
        self, witness: Callable[[list[Trial]], list[Signs]], trials: list[tuple[Verdict, Trial]], name: str
    ) -> None:
        waiting = list(_HOPES)[list(_HOPES).index(name) :]
        hopes = {sign: value for each in waiting for sign, value in _HOPES[each].items()}
        hopeful = [(verdict, trial) for verdict, trial in trials if self._may_count(verdict, hopes)]
        for (verdict, _), signs in zip(hopeful, witness([trial for _, trial in hopeful]), strict=True):
            verdict.signs |= signs
        if sign := _EXCHANGED.get(name):
            converses = [
                (verdict, Trial.of(trial.bitext, other))
                for verdict, trial in hopeful
                if (other := verdict.candidate.converse) and other.changes
            ]
            for (verdict, _), there in zip(
                converses, witness([trial for _, trial in converses]), strict=True
            ):
                if sign in there:
                    verdict.signs[f"{sign}_there"] = there[sign]
                    verdict.signs[f"{sign}_exchanged"] = there[sign] + verdict.signs[sign]

    def _may_count(self, verdict: Verdict, hopes: Signs) -> bool:
        if "preferred" in verdict.signs:
            return True  # The judge named it, and its margin is often beyond the usual hope.
        lift = sum(weight * verdict.signs.get(name, 0) for name, weight in self.weights.items())
        best = log_odds_of(verdict.candidate, verdict.signs | hopes) + max(lift, 0)
        return bool(verdict.candidate.required) or not self.least or best >= odds_for(self.least)


def _sizes(bitext: Bitext, candidate: Candidate) -> Signs:
    """A short sentence is seldom misread, and a short text has no room for other people or for variety.

    A label or a heading is often no sentence at all.
    """
    source = bitext[candidate.sentence].source
    return {
        "is_fragment": float(not _SENTENCE_END.search(source.text)),
        "is_short_sentence": min(max(log(_USUAL / (len(source) + 1)), 0), 1),
        "is_long_sentence": min(max(log((len(source) + 1) / _USUAL), 0), 1),
        "is_short_text": min(max(log(_USUAL / len(bitext)), 0), 1),
    }


def _slots(verdicts: list[Verdict]) -> list[Slot]:
    places: dict[Hashable, Slot] = defaultdict(list)
    for verdict in verdicts:
        one = verdict.candidate
        places[one.rule, one.sentence, one.anchor or one.span].append(verdict)
    for slot in places.values():
        judged = [verdict for verdict in slot if "margin" in verdict.signs]
        for verdict in judged:
            rivals = (other.signs["margin"] for other in judged if other is not verdict)
            verdict.signs["lead"] = verdict.signs["margin"] - max(rivals, default=-1e3)
        for verdict in slot:
            verdict.log_odds = log_odds_of(verdict.candidate, verdict.signs)
        slot.sort(key=lambda verdict: -verdict.log_odds)
    return list(places.values())


def _in_one_direction(slots: list[Slot]) -> list[Slot]:
    """Where A may become B and B may become A, the likelier shift stands."""
    given_up, taken_up, refused = set(), set(), set()
    for verdict in sorted(chain(*slots), key=lambda verdict: -verdict.log_odds):
        if shift := verdict.candidate.shift:
            if shift.new in given_up or shift.old in taken_up:
                refused.add(verdict)
            else:
                given_up.add(shift.old)
                taken_up.add(shift.new)
    return list(filter(None, ([one for one in slot if one not in refused] for slot in slots)))
