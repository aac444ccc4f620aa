"""A term that a document defines keeps its capitals: *the BUYER*, *the “Goods”*."""

from collections.abc import Iterator

from docweft.discourse.phenomenon import Candidate, Change
from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.survey import Term
from docweft.document import Edit
from docweft.language.inflection.rewriting import capitalised

_OPENING_MARKS = frozenset("\"“«„'‘")


def capital_candidates(term: Term) -> Iterator[Candidate]:
    """For a draft only, since a translator may follow another house style."""
    is_defined = any(map(_is_definition, term.occurrences))
    for one in term.occurrences:
        if not one.target or not one.target_span or one.shared or not one.keeps_word_class:
            continue
        old = one.target.text
        new = (
            old.upper()
            if one.is_in_capitals
            else capitalised(old)
            if is_defined and one.is_defined_term
            else old
        )
        if new != old:
            changes = (Change(one.sentence, Edit(one.target_span, new)),)
            yield Candidate(
                "term",
                "defined-term",
                "",
                one.sentence,
                one.target_span,
                one.source_span,
                changes=changes,
                signs={"regular": 1.0},
                required="note",
            )


def _is_definition(occurrence: Occurrence) -> bool:
    """*Acme Ltd (the “Seller”)*, *“Goods” means*."""
    doc, words = occurrence.pair.source, occurrence.source
    following = doc[words.end + 1 : words.end + 2].text
    is_quoted = doc[max(words.start - 1, 0) : words.start].text in _OPENING_MARKS
    return is_quoted and following in (")", "means", "shall")
