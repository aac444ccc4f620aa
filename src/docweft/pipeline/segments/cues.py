"""Deals the translation of a sentence that ran over several segments, such as subtitles, back to them."""

from docweft.document import Sentence, Span
from docweft.language.pairs import Pair
from docweft.language.units import pause_strengths
from docweft.pipeline.segments.projection import Projection

_PAUSE = 0.3
"""What a unit of a pause's strength is worth, in misplaced words."""
_IMBALANCE = 6.0
"""The cost, in misplaced words, of a cut that is a whole sentence away from its share of the length."""


def deal(sentence: Sentence, pair: Pair) -> list[Span]:
    """One span of the translation for each part of the sentence.

    A cut should keep words with the part that says them, give each part its share of the length (and so
    of the reading time), and fall between meaning units. With too few words, the last stays on screen.
    """
    text = pair.target.text
    if text == sentence.text:
        return [filled for _, filled in sentence.offsets()]
    boundaries = [filled.start for _, filled in sentence.offsets()][1:]
    pauses = {pair.target[i].idx: -_PAUSE * strength for i, strength in pause_strengths(pair.target).items()}
    projection = Projection(pair)
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [0])}
    for boundary in boundaries[: len(pauses)]:
        share = boundary / len(sentence.text)
        reached = {}
        for cut, misplaced in projection.cuts(boundary).items():
            if cut in pauses and (earlier := [path for at, path in best.items() if at < cut]):
                cost, cuts = min(earlier)
                cost += misplaced + pauses[cut] + _IMBALANCE * abs(cut / len(text) - share)
                reached[cut] = cost, [*cuts, cut]
        best = reached or best
    cuts = min(best.values())[1]
    spans = [
        Span(start, len(text[:end].rstrip())) for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)
    ]
    return spans + spans[-1:] * (len(sentence.parts) - len(spans))
