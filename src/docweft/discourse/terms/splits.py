"""Reports a term that is rendered in more than one way: a warning for a likely slip, else a note."""

from collections.abc import Iterator, Sequence

from docweft.discourse.phenomenon import Bitext, Evidence, Fault
from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.renderings import same_rendering
from docweft.discourse.terms.replacing import replacement
from docweft.discourse.terms.senses import same_sense
from docweft.discourse.terms.survey import Rendering, Term

_LEAST_FOR_A_NOTE = 0.3
_LEAST_SENSE = 0.8


def variation(terms: Sequence[Term]) -> float:
    """The share of repeated nouns that this translator varies."""
    nouns = [
        term for term in terms if term.word_class == "noun" and sum(one.count for one in term.renderings) > 1
    ]
    return (sum(len(term.renderings) > 1 for term in nouns)) / (len(nouns) + 2)


def split_faults(bitext: Bitext, term: Term, usual: Rendering, varies: float) -> Iterator[Fault]:
    evidence = tuple(
        Evidence(one.sentence, one.source_span, one.target_span, rendering.label)
        for rendering in term.renderings
        for one in rendering.occurrences
    )
    for own in term.renderings:
        if own is usual or same_rendering(own.wording, usual.wording):
            continue
        for occurrence in own.occurrences:
            sense = same_sense(occurrence, usual)
            if sense < _LEAST_FOR_A_NOTE or not occurrence.keeps_word_class or not usual.form:
                continue
            is_slip = _is_slip(term, occurrence, own, usual, sense, varies)
            changes, sure = replacement(bitext, occurrence, usual.form, usual.grammar)
            times = "once" if usual.count == 1 else f"{usual.count} times"
            message = f"“{term.source_form}” is “{own.label}” here, but “{usual.label}” {times} elsewhere"
            assert occurrence.target_span is not None
            yield Fault(
                "term",
                "warning" if is_slip else "note",
                message,
                occurrence.sentence,
                occurrence.target_span,
                occurrence.source_span,
                evidence,
                changes,
                sure and is_slip,
            )


def _is_slip(
    term: Term, occurrence: Occurrence, own: Rendering, usual: Rendering, sense: float, varies: float
) -> bool:
    return (
        sense > _LEAST_SENSE and usual.count >= 3 and usual.count >= 2 * own.count and not occurrence.shared
    )
