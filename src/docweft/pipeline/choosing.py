"""Chooses among weighed candidates. To the search, a slot is a sentence of length 1."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from docweft.discourse.phenomenon import Bitext, Candidate, Fault, Phenomenon
from docweft.discourse.terms import requirements
from docweft.document import Edit, apply_edits
from docweft.pipeline.weighing.chances import FOR_A_WARNING, odds_for
from docweft.pipeline.weighing.weigher import Slot, Verdict
from docweft.search.problem import Feature, Options, OptionScore, Problem, State

CHANCE = "chance"
"""The feature that is a candidate's log odds less those of the bar. It is the unit of the other weights."""

Changing = TypeVar("Changing", Fault, Candidate)


def default_weights(phenomena: Iterable[Phenomenon]) -> dict[str, float]:
    shared = {CHANCE: 1.0, "engine": 0.0, "margin": 0.0, **requirements.WEIGHTS}
    return shared | {name: value for one in phenomena for name, value in one.weights.items()}


@dataclass(frozen=True)
class Choices:
    """One document's slots. Each begins with the option that changes nothing, and the last has no other.

    Candidates touch a few words each, so their merits are taken to add up. That spares weighing every
    combination in a sentence that has several.
    """

    texts: Sequence[str]
    slots: Sequence[Slot]

    @classmethod
    def among(cls, bitext: Bitext, slots: Iterable[Slot]) -> "Choices":
        changing = ([one for one in slot if one.candidate.changes] for slot in slots)
        return cls([pair.target.text for pair in bitext], [*filter(None, changing), []])

    @property
    def options(self) -> list[Verdict | None]:
        return [one for slot in self.slots for one in (None, *slot)]

    def problem(self, bar: float, features: Sequence[Feature], weights: Mapping[str, float]) -> Problem:
        """`features` are those that span slots."""
        sizes = np.array([len(slot) + 1 for slot in self.slots], np.int32)
        owners = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        options = Options(np.ones_like(sizes), owners, np.zeros_like(owners), np.ones_like(owners))
        values = [_values(one, bar) if one else {} for one in self.options]
        scores = [
            OptionScore(name, np.array([one.get(name, 0.0) for one in values], np.float64))
            for name in weights
            if all(name != feature.name for feature in features)
        ]
        start = [[int(first)] for first in np.cumsum(sizes) - sizes]
        return Problem(options, [*scores, *features], weights, start, self.render)

    def chosen(self, state: State) -> list[Verdict]:
        """The required first, and then the likeliest."""
        options = self.options
        wanted = (verdict for [option] in state if (verdict := options[option]))
        return sorted(wanted, key=lambda one: (not one.candidate.required, -one.log_odds))

    def render(self, state: State) -> list[str]:
        edits = edits_by_sentence(compatible(one.candidate for one in self.chosen(state)))
        return [apply_edits(text, edits[at]) if at in edits else text for at, text in enumerate(self.texts)]


def _values(verdict: Verdict, bar: float) -> dict[str, float]:
    """The user's own weights move preferences. A requirement that is sound gains more than any of them."""
    surplus = verdict.log_odds - odds_for(FOR_A_WARNING if verdict.candidate.required else bar)
    return verdict.signs | {CHANCE: surplus + 1000 * (bool(verdict.candidate.required) and surplus >= 0)}


def best_state(problem: Problem) -> State:
    scores = [one for one in problem.features if isinstance(one, OptionScore)]
    if len(scores) < len(problem.features):
        from docweft.search import search

        return search(problem).state
    # No slot bears on another, so nothing needs compiling.
    totals = sum(problem.weights[one.name] * one.values for one in scores)
    firsts = [first for [first] in problem.start]
    return [
        [first + int(own.argmax())] for first, own in zip(firsts, np.split(totals, firsts[1:]), strict=True)
    ]


def compatible(wanted: Iterable[Changing]) -> list[Changing]:
    """Those whose changes can all be made at once. The others are proposed again afterwards."""
    taken: dict[int, list[Edit]] = defaultdict(list)
    chosen = []
    for one in wanted:
        if not any(change.edit.adjoins(other) for change in one.changes for other in taken[change.sentence]):
            chosen.append(one)
            for change in one.changes:
                taken[change.sentence].append(change.edit)
    return chosen


def edits_by_sentence(chosen: Iterable[Fault | Candidate]) -> dict[int, list[Edit]]:
    edits = defaultdict(list)
    for one in chosen:
        for change in dict.fromkeys(one.changes):
            edits[change.sentence].append(change.edit)
    return dict(edits)
