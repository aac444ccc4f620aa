"""Makes a search problem of the phenomena's slots, with the engine's opinion of every proposal."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from docweft.discourse.phenomenon import Bitext, Phenomenon, Proposal, Slot
from docweft.discourse.terms import requirements
from docweft.document import Edit, apply_edits
from docweft.search.problem import Feature, Options, OptionScore, Problem, State

ENGINE_FEATURE, _VETO = "engine", "engine_veto"

Chosen = list[tuple[Slot, Proposal]]


@dataclass(frozen=True)
class Choices:
    """One document's slots. Each is a "sentence" of length 1 to the search, and its proposals the options.

    Proposals touch a few words each, so their effects on the engine's score are taken to add up. That
    spares scoring every combination in a sentence that has several.
    """

    bitext: Bitext
    slots: Sequence[Slot]

    def rewordings(self) -> list[tuple[int, str] | None]:
        """For each option, the sentence as that option alone would leave it; None if it changes nothing."""
        return [
            (slot.sentence, apply_edits(self.bitext[slot.sentence].target.text, edits)) if edits else None
            for slot in self.slots
            for proposal in slot.proposals
            for edits in [[change.edit for change in proposal.changes if change.sentence == slot.sentence]]
        ]

    def problem(
        self, gains: Sequence[float], phenomena: Sequence[Phenomenon], weights: Mapping[str, float]
    ) -> Problem:
        """`gains` says how much each option raises the engine's log-probability of its sentence."""
        sizes = np.array([len(slot.proposals) for slot in self.slots], np.int32)
        owners = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        options = Options(np.ones_like(sizes), owners, np.zeros_like(owners), np.ones_like(owners))
        proposals = [proposal for slot in self.slots for proposal in slot.proposals]
        raised = np.array(gains, np.float64)
        vetoed = raised < [proposal.least_gain for proposal in proposals]
        features: list[Feature] = [
            OptionScore(ENGINE_FEATURE, raised),
            OptionScore(_VETO, np.where(vetoed, -1.0, 0)),
        ]
        features += (feature for phenomenon in phenomena for feature in phenomenon.features(self.slots))
        features += [
            OptionScore(
                name, np.array([proposal.scores.get(name, 0.0) for proposal in proposals], np.float64)
            )
            for name in weights
            if all(name != feature.name for feature in features)
        ]
        start = [[int(first)] for first in np.cumsum(sizes) - sizes]
        return Problem(options, features, weights, start, self.render)

    def chosen(self, state: State) -> Chosen:
        """The proposals that change something, the required first, less those that would overlap others."""
        wanted: Chosen = []
        first = 0
        for slot, [option] in zip(self.slots, state, strict=True):
            if option > first:
                wanted.append((slot, slot.proposals[option - first]))
            first += len(slot.proposals)
        taken: dict[int, list[Edit]] = defaultdict(list)
        compatible = []
        for slot, proposal in sorted(wanted, key=lambda choice: not choice[1].required):
            if not any(one.edit.adjoins(other) for one in proposal.changes for other in taken[one.sentence]):
                compatible.append((slot, proposal))
                for change in proposal.changes:
                    taken[change.sentence].append(change.edit)
        return compatible

    def render(self, state: State) -> list[str]:
        edits = edits_by_sentence(proposal for _, proposal in self.chosen(state))
        return [apply_edits(pair.target.text, edits.get(index, ())) for index, pair in enumerate(self.bitext)]


def edits_by_sentence(proposals: Iterable[Proposal]) -> dict[int, list[Edit]]:
    edits = defaultdict(list)
    for proposal in proposals:
        for change in proposal.changes:
            edits[change.sentence].append(change.edit)
    return dict(edits)


def default_weights(phenomena: Iterable[Phenomenon]) -> dict[str, float]:
    return {ENGINE_FEATURE: 1.0, _VETO: 100.0, **requirements.WEIGHTS} | {
        name: value for one in phenomena for name, value in one.weights.items()
    }
