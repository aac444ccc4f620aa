"""The calibrated model, and the bars on its one number. `experiments/decision` fits it."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from math import exp, log
from pathlib import Path

from docweft.discourse.phenomenon import Candidate
from docweft.language.maxent import MaxEnt

MODEL = Path(__file__).with_name("decision.npz")

FOR_A_NOTE = 0.1
FOR_A_DRAFT = 0.65
"""From this chance, an engine's draft is changed."""
FOR_A_WARNING = 0.7
"""From this chance, too, a person's wording is changed as the user asked: by glossary, cast or `--engine`."""
FOR_A_PERSON = 0.9
"""From this chance, a finding is an error, and `fix` changes a person's wording unasked.

A bar of 0.7 restores a few more broken words, and damages over three times as many sound sentences.
"""

BENDS = {
    "margin": (-16, -6, -2, 2, 6, 10, 16),
    "neighbours": (-8, -2, 0, 2, 8),
    "lead": (-6, 0, 3),
    "fluency": (-3, 0, 3),
    "oddness": (0, 2, 6),
    "alignment": (-3, -0.3, 0, 0.3, 3),
    "engine": (-16, -8, -4, -1, 1),
    "engine_fluency": (-2, -0.5, 0.5),
    **dict.fromkeys(("margin_there", "engine_there"), (-8, 0, 6, 14)),
    **dict.fromkeys(("margin_exchanged", "engine_exchanged"), (-20, -8, -3, 2)),
}
"""Shared evidence counts along a broken line, so it can be a floor for one rule and proof for another."""


def judged_as(candidate: Candidate) -> str:
    """Whatever the user required, the doubt is the same: whether the sentence is sound with it."""
    return "required" if candidate.required else candidate.weighed_as or candidate.rule


def features_of(rule: str, signs: Mapping[str, float]) -> dict[str, float]:
    """Evidence that is missing counts as 0."""
    # An engine's score of a word outweighs most of what is otherwise guessed about its sense.
    rule += ", scored" * (rule in ("split-term", "human-term") and bool(signs.get("is_scored")))
    features = {rule: 1.0}
    for name, value in signs.items():
        bends = BENDS.get(name)
        if not bends:
            features[f"{rule}: {name}"] = float(value)
            continue
        for low, high in pairwise(bends):
            features[f"{rule}: {name} from {low}"] = min(max(value, low), high) - min(max(0, low), high)
    return features


def log_odds_of(candidate: Candidate, signs: Mapping[str, float]) -> float:
    return _model().log_odds(features_of(judged_as(candidate), signs))


def chance_of(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -50)))


def odds_for(chance: float) -> float:
    """The log odds at a bar."""
    return log(chance / (1 - chance))


@cache
def _model() -> MaxEnt:
    return MaxEnt.load(MODEL)
