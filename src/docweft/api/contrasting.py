"""`contrast`: how often the right translation of a contrastive pair scores higher."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np

from docweft.api.inputs import PathName, WeightsInput, engine_for, weights_of
from docweft.discourse.brief import Brief
from docweft.engines.protocol import Ability, Engine, ScoringEngine
from docweft.errors import InputError
from docweft.formats.content import honours_encoding
from docweft.formats.contrastive import Contrast, read_contrasts
from docweft.language.codes import language_pair
from docweft.pipeline.contrasting import document_merits, sentence_merits

_RESAMPLES = 2000


@dataclass(frozen=True)
class Contrasted:
    accuracy: float
    """From 0 to 1. A tie counts as wrong."""
    interval: tuple[float, float]
    """95%, by resampling blocks, since the examples of a block share their sentences."""
    examples: int
    categories: dict[str, float]
    failures: list[Contrast]
    engine: str


@honours_encoding
def contrast(
    file: PathName,
    *,
    target_language: str,
    source_language: str = "en",
    engine: str | Engine | None = None,
    model: str | None = None,
    sentence_level: bool = False,
    weights: WeightsInput = None,
    device: str = "auto",
    encoding: str | None = None,
) -> Contrasted:
    """Run a set in DiscEvalMT's layout through the witnesses and the model that `translate` uses."""
    languages, contrasts = language_pair(source_language, target_language), read_contrasts(Path(file))
    weights = weights_of(weights)
    scorer = cast(ScoringEngine, engine_for(engine, languages, device, model))
    if Ability.SCORE not in scorer.abilities:
        raise InputError(f"{scorer.name} cannot score a given translation; contrast needs a neural engine")
    # In the order of the alphabet, so that not even their order gives the answer away.
    items = [
        (one.source, min(one.correct, one.incorrect), max(one.correct, one.incorrect)) for one in contrasts
    ]
    merits = (
        sentence_merits(scorer, items)
        if sentence_level
        else document_merits(scorer, Brief(languages), weights, items)
    )
    outcomes = [
        (one, first > second if one.correct < one.incorrect else second > first)
        for one, (first, second) in zip(contrasts, merits, strict=True)
    ]
    blocks, categories = defaultdict(list), defaultdict(list)
    for one, is_right in outcomes:
        blocks[one.block].append(is_right)
        categories[one.category].append(is_right)
    return Contrasted(
        sum(is_right for _, is_right in outcomes) / len(outcomes),
        _interval(list(blocks.values())),
        len(outcomes),
        {name: sum(results) / len(results) for name, results in sorted(categories.items()) if name},
        [one for one, is_right in outcomes if not is_right],
        scorer.name,
    )


def _interval(blocks: Sequence[Sequence[bool]]) -> tuple[float, float]:
    counts, random = np.array([(sum(block), len(block)) for block in blocks]), np.random.default_rng(0)
    totals = np.array([random.choice(counts, len(counts)).sum(axis=0) for _ in range(_RESAMPLES)])
    low, high = np.quantile(totals[:, 0] / totals[:, 1], [0.025, 0.975])
    return float(low), float(high)
