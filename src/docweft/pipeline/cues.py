"""Deals the translation of a sentence that ran over several segments, such as subtitles, back to them."""

from docweft.document import Sentence, Span
from docweft.language.pairs import Pair
from docweft.pipeline.projection import Projection

_LEANS_ON_NEXT = frozenset({"DET", "ADP", "AUX", "CCONJ", "SCONJ", "NUM"})
_OPENS_A_PHRASE = frozenset({"ADP", "CCONJ", "SCONJ"})
_IMBALANCE = 6.0
"""The cost, in misplaced words, of a cut that is a whole sentence away from its share of the length."""


def deal(sentence: Sentence, pair: Pair) -> list[Span]:
    """One span of the translation for each part of the sentence.

    A cut should keep words with the part that says them, give each part its share of the length (and so
    of the reading time), and fall at a pause. With fewer words than parts, the last stays on screen.
    """
    text = pair.target.text
    if text == sentence.text:
        return [filled for _, filled in sentence.offsets()]
    boundaries = [filled.start for _, filled in sentence.offsets()][1:]
    pauses = _pause_costs(pair)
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


def _pause_costs(pair: Pair) -> dict[int, float]:
    """The offsets at which the translation may be cut, each with how unnatural a pause it is."""
    costs = {}
    for token in pair.target[1:]:
        before = token.nbor(-1)
        is_unspaced_script = "\u2e80" <= token.text[0] <= "\u9fff"
        if token.is_space or token.text in "!?:;»%" or before.text == "«":
            continue
        if not before.whitespace_ and not is_unspaced_script:
            continue
        if before.is_punct:
            costs[token.idx] = -1.0
        elif before.pos_ in _LEANS_ON_NEXT or (
            before.pos_ == "PRON" and token.pos_ in ("VERB", "AUX", "PRON")
        ):
            costs[token.idx] = 1.5
        elif token.pos_ in _OPENS_A_PHRASE:
            costs[token.idx] = -0.3
        else:
            costs[token.idx] = 1.0 if {before.pos_, token.pos_} in ({"ADJ", "NOUN"}, {"PROPN"}) else 0.0
    return costs
