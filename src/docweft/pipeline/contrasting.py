"""Scores given translations with the witnesses and the model by which `translate` decides."""

from collections.abc import Mapping, Sequence
from math import log1p

from docweft.discourse.brief import Brief
from docweft.discourse.registry import phenomena
from docweft.engines.protocol import Request, ScoringEngine
from docweft.language.annotation import Annotator
from docweft.language.judge.margins import Wordings, opinions
from docweft.language.pairs import Pair
from docweft.pipeline.choosing import CHANCE, default_weights
from docweft.pipeline.jobs.parts import divided
from docweft.pipeline.weighing.chances import FOR_A_NOTE, chance_of
from docweft.pipeline.weighing.evidence import context_for_the_judge, in_context
from docweft.pipeline.weighing.weigher import Weigher
from docweft.runtime import progress
from docweft.search.weights import with_weights

Text = Sequence[str]
"""The context, a sentence each, and then the sentence in question."""


def sentence_merits(engine: ScoringEngine, items: Sequence[tuple[Text, Text, Text]]) -> list[list[float]]:
    """The baseline: the engine's score of the last sentence alone."""
    requests = [Request(source[-1]) for source, *candidates in items for _ in candidates]
    scores = engine.score(requests, [one[-1] for _, *candidates in items for one in candidates])
    return divided([score.log_probability for score in scores], [item[1:] for item in items])


def document_merits(
    engine: ScoringEngine,
    brief: Brief,
    weights: Mapping[str, float],
    items: Sequence[tuple[Text, Text, Text]],
) -> list[list[float]]:
    """An item is a source and two translations. Nothing here knows which of them is meant to win.

    A merit is a sum of log-probabilities: the engine's, the judge's, and that nothing needs changing. The
    first two count only by what the context adds to them, so that a liking for the usual word cancels out.
    """
    weights = with_weights(default_weights(phenomena(brief)), weights)
    texts = [(source, one) for source, *candidates in items for one in candidates]
    sides = ([sentence for text in texts for sentence in text[side]] for side in (0, 1))
    bitexts = divided(Annotator(brief.languages).pairs(*sides), [source for source, _ in texts])
    scored = [in_context(bitext, len(bitext) - 1, bitext[-1].target.text) for bitext in bitexts]
    scored += [(bitext[-1].source.text, bitext[-1].target.text) for bitext in bitexts]
    scores = engine.score([Request(source) for source, _ in scored], [text for _, text in scored])
    weigher, merits = Weigher(brief.languages.target, FOR_A_NOTE, engine, is_draft=True), []
    for number, bitext in enumerate(bitexts):
        progress.report("Comparing", number, len(bitexts))
        rival = bitexts[number ^ 1][-1]
        is_in_view = scored[number] != scored[len(bitexts) + number]
        gain = scores[number].log_probability - is_in_view * scores[len(bitexts) + number].log_probability
        merit = (1 + weights["engine"]) * gain + _soundness(bitext, rival, brief, weigher, weights)
        if number % 2:
            merit += (1 + weights["margin"]) * _judges_gain(bitext, rival, brief.languages.target)
        merits.append(merit)
    return divided(merits, [item[1:] for item in items])


def _judges_gain(bitext: list[Pair], rival: Pair, language: str) -> float:
    alone = Wordings(rival.target.text, bitext[-1].target.text)
    context = context_for_the_judge(bitext, len(bitext) - 1)
    with_it, without = opinions([alone._replace(context=context), alone], language)
    return with_it.margin - bool(context) * without.margin


def _soundness(
    bitext: list[Pair], rival: Pair, brief: Brief, weigher: Weigher, weights: Mapping[str, float]
) -> float:
    """With this translation as the draft, and its rival as the engine's next best."""
    last = len(bitext) - 1
    candidates = [one for each in phenomena(brief) for one in each.candidates(bitext, {last: [rival]})]
    [slots] = weigher.weigh([(bitext, candidates)])
    gains = (
        sum(
            weight * (best.log_odds if name == CHANCE else best.signs.get(name, 0))
            for name, weight in weights.items()
        )
        for best, *_ in slots
    )
    return sum(log1p(-chance_of(min(gain, 20))) for gain in gains)
