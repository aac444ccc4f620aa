"""Tells a slip from a change of sense: a *bank* may be a *banque* here and a *rive* there."""

from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.survey import Rendering

# Cosines at which the odds are even, and how fast the odds change.
_SAME_CONTEXT, _CONTEXT_SLOPE = 0.87, 24.0
_SYNONYMS, _SYNONYM_SLOPE = 0.45, 7.0
_WORSE_FIT, _FIT_SLOPE = 0.1, 4.0
_NAME_SYNONYMY = 0.8
# What one sense's cosine loses to things that are no change of sense: a plural, a capital, a long sentence.
_OTHER_NUMBER, _OTHER_CASE, _EACH_WORD = 0.13, 0.06, 0.004
_SHORT, _LONG = 10, 30
_LEAST, _MOST = -6, 2.5


def same_sense(occurrence: Occurrence, rendering: Rendering) -> float:
    """The log odds that a rendering used elsewhere would do here.

    The source word must be used alike in both places, the two renderings must be near in meaning, and the
    other must suit the source word about as well.
    """
    context = float(occurrence.source_vector @ rendering.source_vector)
    context += _EACH_WORD * (min(max(len(occurrence.pair.source), _SHORT), _LONG) - _SHORT)
    if occurrence.source.text not in rendering.source_texts:
        context += (
            _OTHER_NUMBER
            if occurrence.source.text.lower() not in map(str.lower, rendering.source_texts)
            else _OTHER_CASE
        )
    synonymy = float(occurrence.target_vector @ rendering.target_vector)
    loss = float(occurrence.source_vector @ (occurrence.target_vector - rendering.target_vector))
    if occurrence.word_class == "name":
        # A name means one thing throughout, and its renderings need not resemble each other.
        synonymy, loss = max(synonymy, _NAME_SYNONYMY), 0.0
    odds = (
        _CONTEXT_SLOPE * (context - _SAME_CONTEXT)
        + _SYNONYM_SLOPE * (synonymy - _SYNONYMS)
        - _FIT_SLOPE * max(loss - _WORSE_FIT, 0)
    )
    return min(max(odds, _LEAST), _MOST)
