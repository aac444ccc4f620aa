"""The words of a French, German or Spanish translation that show a person's gender."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from spacy.tokens import Token

from docweft.discourse.predicates import predicates_of
from docweft.document import Edit
from docweft.language.coreference.lexicon import stated_gender, title_gender
from docweft.language.inflection import Gender, InflectingGrammar, grammar_for
from docweft.language.inflection.cells import FEMININE, MASCULINE, SINGULAR, form_in
from docweft.language.pairs import Pair


class Wording(NamedTuple):
    token: Token
    gender: str
    edits: tuple[Edit, ...]
    """Those that give it the other gender."""
    sure: bool
    is_accepted_for_all: bool = False
    """French still says *le professeur* and *le ministre* of a woman."""


def other(gender: str | None) -> Gender:
    return "m" if gender == "f" else "f"


def wordings(pair: Pair, word: Token, language: str, *, unless: str | None) -> Iterator[Wording]:
    """For one English word for a person. Those that have the gender `unless` are not worth the work."""
    if word.pos_ in ("NOUN", "PROPN") and not stated_gender(word) and not title_gender(word.text):
        yield from _nouns(pair, word, language, unless)
    if language != "de" and word.pos_ != "NOUN" and word.dep_ in ("nsubj", "nsubjpass"):
        for group in predicates_of(pair, word, language):
            for gender in group.genders() - {unless} if group.is_singular() else ():
                yield Wording(group.first, str(gender), group.edits(other(gender)), group.words[0].firm)


def _nouns(pair: Pair, word: Token, language: str, unless: str | None) -> Iterator[Wording]:
    grammar = cast(InflectingGrammar, grammar_for(language))
    targets = pair.targets_of(word)
    if not targets and language == "de":
        targets = [one for left in word.lefts if left.dep_ == "compound" for one in pair.targets_of(left)]
    for token in targets[:1]:
        is_name = word.pos_ == "PROPN" and token.text == word.text and not _has_determiner(word)
        if is_name or token.pos_ in ("DET", "ADP", "PRON", "AUX") or (language == "de" and token.is_lower):
            continue
        forms = grammar.rules.other_gender(token)
        feminine, masculine = (form_in(forms, gender & SINGULAR) for gender in (FEMININE, MASCULINE))
        if not feminine or not masculine:
            continue
        gender, number = grammar.features(token)
        if gender in ("m", "f") and gender != unless and (number != "pl" or language == "de"):
            substitution = grammar.regender(token, other(gender), "sg")
            if substitution and substitution.edits:
                is_new = (
                    language == "fr"
                    and gender == "m"
                    and (feminine == masculine or feminine.endswith(("eure", "effe")))
                )
                yield Wording(token, str(gender), substitution.edits, substitution.sure, is_new)


def _has_determiner(word: Token) -> bool:
    return any(left.dep_ in ("det", "poss") for left in word.lefts)
