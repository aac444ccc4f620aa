"""Tells a slip from a change of sense: a *bank* may be a *banque* here and a *rive* there."""

from math import exp

from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.survey import Rendering

# Cosines at which the odds are even, and how fast the odds change.
_SAME_CONTEXT, _CONTEXT_SLOPE = 0.80, 20.0
_SYNONYMS, _SYNONYM_SLOPE = 0.55, 8.0


def same_sense(occurrence: Occurrence, rendering: Rendering) -> float:
    """The chance that a rendering used elsewhere would do here.

    The source word must be used alike in both places, and the two renderings must be near in meaning.
    """
    context = float(occurrence.source_vector @ rendering.source_vector)
    synonymy = float(occurrence.target_vector @ rendering.target_vector)
    if occurrence.word_class == "name":
        synonymy = max(synonymy, _SYNONYMS)
    return 1 / (
        1 + exp(-_CONTEXT_SLOPE * (context - _SAME_CONTEXT) - _SYNONYM_SLOPE * (synonymy - _SYNONYMS))
    )
