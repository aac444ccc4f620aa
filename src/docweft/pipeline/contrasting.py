"""Scores given translations with the model that `translate` optimises."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from docweft.discourse.brief import Brief
from docweft.discourse.registry import phenomena
from docweft.engines.protocol import Request, ScoringEngine
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.choices import Choices, default_weights
from docweft.pipeline.context import in_context
from docweft.pipeline.jobs.parts import divided
from docweft.runtime import progress
from docweft.search.weights import with_weights

Text = Sequence[str]
"""The context, a sentence each, and then the sentence in question."""


class Merit(NamedTuple):
    """More is better, and the first field comes first: `translate` lets no sure fault stand."""

    soundness: int
    """Minus the faults that would be mended whatever the engine thinks."""
    score: float


def sentence_merits(engine: ScoringEngine, items: Sequence[tuple[Text, Text, Text]]) -> list[list[Merit]]:
    """The baseline: the engine's score of the last sentence alone."""
    requests = [Request(source[-1]) for source, *candidates in items for _ in candidates]
    scores = engine.score(requests, [one[-1] for _, *candidates in items for one in candidates])
    return divided([Merit(0, score.log_probability) for score in scores], [item[1:] for item in items])


def document_merits(
    engine: ScoringEngine,
    brief: Brief,
    weights: Mapping[str, float],
    items: Sequence[tuple[Text, Text, Text]],
) -> list[list[Merit]]:
    """An item is a source and two translations. Nothing here knows which of them is meant to win."""
    weights = with_weights(default_weights(phenomena(brief)), weights)
    texts = [(source, one) for source, *candidates in items for one in candidates]
    sides = ([sentence for text in texts for sentence in text[side]] for side in (0, 1))
    bitexts = divided(Annotator(brief.languages).pairs(*sides), [source for source, _ in texts])
    scored = [in_context(bitext, len(bitext) - 1, bitext[-1].target.text) for bitext in bitexts]
    scores = engine.score([Request(source) for source, _ in scored], [text for _, text in scored])
    merits = []
    for number, (bitext, score) in enumerate(zip(bitexts, scores, strict=True)):
        progress.report("Comparing", number, len(bitexts))
        soundness, worth = _worth(bitext, bitexts[number ^ 1][-1], brief, weights)
        merits.append(Merit(soundness, worth + weights["engine"] * score.log_probability))
    return divided(merits, [item[1:] for item in items])


def _worth(bitext: list[Pair], rival: Pair, brief: Brief, weights: Mapping[str, float]) -> Merit:
    """The phenomena's features, with the candidate as the draft and its rival as the engine's next best."""
    from docweft.search import evaluate

    chosen, last = phenomena(brief), len(bitext) - 1
    faults = [fault for one in chosen for fault in one.faults(bitext) if fault.sure and fault.kind != "term"]
    slots = [slot for one in chosen for slot in one.slots(bitext, {last: [rival]})]
    if not slots:
        return Merit(-len(faults), 0.0)
    problem = Choices(bitext, slots).problem([0.0 for slot in slots for _ in slot.proposals], chosen, weights)
    # Drafts differ in their slots, so a slot must be worth nothing by merely being there.
    offered = sum(
        max(
            0.0, *(sum(weights[name] * value for name, value in one.scores.items()) for one in slot.proposals)
        )
        for slot in slots
    )
    return Merit(-len(faults), evaluate(problem, problem.start).score - offered)
