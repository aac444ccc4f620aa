"""Reports a term that is rendered in more than one way: a warning for a likely slip, else a note.

Good translators vary about one repeated noun in four, so a split alone proves nothing. It is likely a slip
where one rendering clearly leads, and where the translation otherwise follows its source word for word.
"""

from collections.abc import Iterator
from math import log

from docweft.discourse.phenomenon import Bitext, Evidence, Fault, Severity
from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.renderings import same_rendering
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.senses import same_sense
from docweft.discourse.terms.survey import Rendering, Term
from docweft.discourse.terms.usage import usual_closeness

# The least chance that the sense is the same, for a note, a warning and a change made unasked.
_FOR_A_NOTE, _FOR_A_WARNING, _FOR_A_CHANGE = 0.3, 0.58, 0.72
_ON_A_NARROW_LEAD = 0.85
_SUSPECT, _EVIDENT = 1.45, 2.4
_BY_WORD_CLASS = {"name": 0.4, "adjective": -1.0}
_CLEAR_LEAD = 6
_LITERAL, _PRIOR_WORDS = 0.13, 100


def literalness_of(bitext: Bitext, language: str) -> float:
    """By how much more of its words have a counterpart than is usual in professional translation.

    A few sentences cannot show that their translator is a free one, so they count as literal.
    """
    words = sum(max(len(pair.source), len(pair.target)) for pair in bitext)
    surplus = sum(len(pair.links) for pair in bitext) - usual_closeness(language) * words
    return min((surplus + _LITERAL * _PRIOR_WORDS) / (words + _PRIOR_WORDS), _LITERAL)


def slip_prior(literalness: float, term: Term, sentences: int, genre: str | None = None) -> float:
    """A term that most sentences speak of is the text's subject, which is named with care."""
    by_class = _BY_WORD_CLASS.get(term.word_class, 0.0)
    # What a genre holds steady counts as much as a noun.
    return (
        14 * literalness
        + min(len(term.occurrences) / sentences, 1)
        + (max(by_class, 0) if genre else by_class)
    )


def split_faults(replacer: Replacer, term: Term, usual: Rendering, prior: float) -> Iterator[Fault]:
    """`prior` is what the document as a whole says for a slip; see `slip_prior`."""
    if not usual.form:
        return
    evidence = tuple(
        Evidence(one.sentence, one.source_span, one.target_span, rendering.label)
        for rendering in term.renderings
        for one in rendering.occurrences
    )
    times = "once" if usual.count == 1 else f"{usual.count} times"
    for own in term.renderings:
        if own is usual or same_rendering(own.wording, usual.wording):
            continue
        message = f"“{term.source_form}” is “{own.label}” here, but “{usual.label}” {times} elsewhere"
        for one in own.occurrences:
            sense = 1.0 if usual.is_kept_name else same_sense(one, usual)
            if sense < _FOR_A_NOTE or not one.keeps_word_class or one.target_span is None:
                continue
            suspicion = _suspicion(one, own, usual, term) + prior
            is_slip = sense >= _FOR_A_WARNING and suspicion >= _SUSPECT
            changes, sure = replacer.replace(one, usual.form)
            leads = usual.is_kept_name or (usual.count >= 2 * own.count and usual.is_known >= own.is_known)
            sure = (
                sure
                and leads
                and not _may_be_meant(one, own, usual)
                and suspicion >= _EVIDENT
                and sense >= (_FOR_A_CHANGE if usual.count > 2 else _ON_A_NARROW_LEAD)
            )
            severity: Severity = "warning" if is_slip else "note"
            yield Fault(
                "term",
                severity,
                message,
                one.sentence,
                one.target_span,
                one.source_span,
                evidence,
                changes,
                sure,
            )


def _may_be_meant(occurrence: Occurrence, own: Rendering, usual: Rendering) -> bool:
    """Translators keep a name as it is, describe it (*ce pays*) and gloss it (*la orquesta*) on purpose."""
    if occurrence.word_class != "name" or not own.is_known:
        return False
    if own.is_copy:
        return own.is_bare_name
    return (
        occurrence.gained_article or (usual.is_copy and not usual.is_bare_name)
    ) and not usual.is_kept_name


def _suspicion(occurrence: Occurrence, own: Rendering, usual: Rendering, term: Term) -> float:
    """Log-odds of a slip, up to a constant. Someone who varies on purpose does so more than once."""
    lead = _CLEAR_LEAD if usual.is_kept_name else min(usual.count, _CLEAR_LEAD)
    return (
        0.5 * log(lead)
        - log(min(own.count, 3))
        - 0.5 * (len(term.renderings) > 2)
        + 2 * (len(occurrence.pair.links) / len(occurrence.pair.source) - 0.8)
        - 2.5 * occurrence.shared
    )
