"""German case: setting it aside, and trusting it where a phrase leaves it open, as *die Firma* does."""

from spacy.tokens import Doc, Token

from docweft.language.inflection.cells import (
    ACCUSATIVE,
    ANY,
    CASES,
    GENITIVE,
    NOMINATIVE,
    Cells,
    Paradigm,
    cases_of,
)
from docweft.language.inflection.phrases import NounPhrase, tagged_cells
from docweft.language.locales.de.inflection.tables import ROLES

_ONLY_SUBJECTS = frozenset(("ich", "du", "er", "wir", "man", "wer"))


def has_clear_case(doc: Doc, phrase: NounPhrase) -> bool:
    """The parser, the tagger and the rest of the clause must all say the same."""
    if cases_of(phrase.agreed()) in CASES or phrase.governed != ANY or not phrase.dependents:
        return True
    noun, case = doc[phrase.head], cases_of(phrase.likeliest())
    if ROLES.get(noun.dep_) != case or any(tag in CASES and tag != case for tag in tagged_cells(noun)):
        return False
    clause = _clause(noun)
    subjects = [token for token in clause if token.dep_ in ("sb", "ep", "nsubj") and token != noun]
    if case == NOMINATIVE:
        is_predicate = noun.dep_ == "pd"
        return is_predicate or not (subjects or any(token.lower_ in _ONLY_SUBJECTS for token in clause))
    if case == ACCUSATIVE:
        return (
            bool(subjects)
            or any(token.tag_ in ("PTKZU", "VVIZU", "VVIMP") for token in clause)
            or _instructs(clause)
        )
    follows_noun = phrase.first > 0 and doc[phrase.first - 1].pos_ in ("NOUN", "PROPN")
    return follows_noun == (case == GENITIVE)


def _clause(noun: Token) -> list[Token]:
    doc = noun.doc
    edges = [token.i for token in doc if token.text in (",", ";", ":")]
    start = max((edge + 1 for edge in edges if edge < noun.i), default=0)
    return list(doc[start : min((edge for edge in edges if edge > noun.i), default=len(doc))])


def _instructs(clause: list[Token]) -> bool:
    """*Die Datei öffnen*: an infinitive alone."""
    return [token.tag_ for token in clause if token.tag_.startswith("V")] == ["VVINF"]


def in_any_case(cells: Cells) -> Cells:
    """The same genders and numbers in all four cases."""
    one_case = (cells | cells >> 6 | cells >> 12 | cells >> 18) & NOMINATIVE
    return one_case | one_case << 6 | one_case << 12 | one_case << 18


def in_one_case(paradigm: Paradigm, case: Cells) -> Paradigm:
    """The forms of one case, made to fill all four: for a word that does not take its noun's case."""
    return tuple((in_any_case(cells), form) for cells, form in paradigm if cells & case)
