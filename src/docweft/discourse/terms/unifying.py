"""Offers the search each rendering of a split term in each place where it might do."""

from collections.abc import Iterator, Sequence

import numpy as np

from docweft.discourse.phenomenon import Bitext, Proposal, Slot
from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.renderings import same_rendering
from docweft.discourse.terms.replacing import replacement
from docweft.discourse.terms.requirements import OWNER
from docweft.discourse.terms.senses import same_sense
from docweft.discourse.terms.survey import Rendering, Term
from docweft.engines.protocol import Choice, Suggestion
from docweft.search.problem import CountTable

CONSISTENCY, SENSE, FIT, NAME, SETTLED = (
    "term_consistency",
    "term_sense",
    "term_fit",
    "name_kept",
    "term_settled",
)
WEIGHTS = {CONSISTENCY: 6.0, SENSE: 5.0, FIT: 4.0, NAME: 12.0, SETTLED: 6.0}

_LEAST_CHANCE = 0.15
_MOST_RIVALS = 3
_LEAST_SUPPORT = 0.25
"""Of the best rendering's. Scoring a rarer one in every place costs much, and it hardly ever wins."""


def term_slots(bitext: Bitext, term: Term, settled: Rendering | None) -> Iterator[Slot]:
    """`settled` is the rendering of a longer text that this one is a part of."""
    best = term.preferred
    rivals = [
        one for one in term.renderings if best and one.form and one.support >= _LEAST_SUPPORT * best.support
    ]
    if settled:
        rivals = [one for one in term.renderings if _is_like(one, settled) and one.form][:1] or [settled]
    for own in term.renderings:
        for occurrence in own.occurrences:
            proposals = [Proposal(scores=_merits(own, settled), counted_as=(term, own))]
            for rival in rivals[:_MOST_RIVALS]:
                if rival is not own and (proposal := _proposal(bitext, term, occurrence, rival, settled)):
                    proposals.append(proposal)
            yield Slot(OWNER, occurrence.sentence, occurrence.target_span, tuple(proposals))


def _proposal(
    bitext: Bitext, term: Term, occurrence: Occurrence, rival: Rendering, settled: Rendering | None
) -> Proposal | None:
    chance = same_sense(occurrence, rival)
    if chance < _LEAST_CHANCE or not rival.form or not occurrence.keeps_word_class:
        return None
    changes, sure = replacement(bitext, occurrence, rival.form, rival.grammar)
    if not changes:
        return None
    suggestion = Suggestion(occurrence.source_span, (Choice(rival.form, is_lemma=True),), "prefer")
    return Proposal(changes, suggestion, sure, {**_merits(rival, settled), SENSE: chance - 1}, (term, rival))


def _merits(rendering: Rendering, settled: Rendering | None) -> dict[str, float]:
    is_settled = settled is not None and _is_like(rendering, settled)
    return {FIT: rendering.fit, NAME: float(rendering.is_kept_name), SETTLED: float(is_settled)}


def _is_like(first: Rendering, second: Rendering) -> bool:
    return same_rendering(first.wording, second.wording)


def consistency(slots: Sequence[Slot]) -> CountTable:
    """Counts the occurrences that depart from their term's most used rendering."""
    pairs = [one.counted_as if slot.owner == OWNER else None for slot in slots for one in slot.proposals]
    sources: dict[object, int] = {}
    targets: dict[object, int] = {}
    counted = [pair for pair in pairs if pair]
    return CountTable(
        CONSISTENCY,
        "minority",
        np.cumsum([0, *map(bool, pairs)], dtype=np.int32),
        np.array([sources.setdefault(pair[0], len(sources)) for pair in counted], np.int32),
        np.array([targets.setdefault(pair, len(targets)) for pair in counted], np.int32),
    )
