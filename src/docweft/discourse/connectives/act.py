"""ACT, the accuracy of connective translation (Hajlaoui and Popescu-Belis 2013)."""

from collections import Counter
from collections.abc import Sequence
from math import nan

from docweft.discourse.connectives.english import AMBIGUOUS, possible_senses
from docweft.discourse.connectives.lexicon import Lexicon
from docweft.discourse.connectives.renderings import Rendering
from docweft.discourse.connectives.senses import relation

FORMS = AMBIGUOUS | {"although", "even though", "however", "meanwhile"}
"""The metric's own seven, and "as" and "when"."""
CASES = ("same", "synonym", "incompatible", "only in the reference", "only in the translation", "in neither")


def case_counts(ours: Sequence[Rendering], theirs: Sequence[Rendering], lexicon: Lexicon) -> list[int]:
    counts = Counter(
        case(one, reference, lexicon)
        for one, reference in zip(ours, theirs, strict=True)
        if one.connective.form in FORMS
    )
    return [counts[name] for name in CASES]


def case(ours: Rendering, reference: Rendering, lexicon: Lexicon) -> str:
    found = [one.kind in ("connective", "paraphrase") for one in (ours, reference)]
    if not all(found):
        return CASES[4] if found[0] else CASES[3] if found[1] else CASES[5]
    if ours.phrase == reference.phrase:
        return CASES[0]
    shared = set(map(relation, possible_senses()[ours.connective.form]))
    for one in (ours, reference):
        shared &= lexicon.relations.get(one.phrase, shared)
    return CASES[1] if shared else CASES[2]


def act(counts: Sequence[float]) -> float:
    """ACTa: same or synonymous, of all."""
    return 100 * sum(counts[:2]) / sum(counts) if sum(counts) else nan


def act_decided(counts: Sequence[float]) -> float:
    """ACTa5+6: of those for which the reference has a connective."""
    return act(counts[:4])
