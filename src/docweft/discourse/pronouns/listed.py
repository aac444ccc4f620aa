"""Pronouns and their nouns in a language whose forms are listed, where there may be no tagger."""

from functools import cache

from spacy.tokens import Token

from docweft.discourse.gendered import Gendered, clause_of, gendered_words
from docweft.discourse.pronouns.anaphors import Anaphor, Regendered
from docweft.language.inflection import Gender, Number
from docweft.language.inflection.forms import Reading, forms_of
from docweft.language.inflection.rewriting import cased_like, edits_for, plain
from docweft.language.locales import locale_table, trait
from docweft.language.pairs import Pair


@cache
def _rows(language: str, role: str) -> list[dict[str, str]]:
    rows = locale_table(language, "pronouns")[role].split(";")
    return [dict(zip("mfn", row.split(), strict=False)) for row in rows]


def listed_anaphor(pair: Pair, pronoun: Token, language: str) -> Anaphor | None:
    if pronoun.lower_ not in ("it", "its"):
        return None
    is_subject = pronoun.dep_.startswith("nsubj")
    rows = _rows(language, "subjects" if is_subject else "objects")
    said = gendered_words(pair, pronoun, language) if is_subject else None
    near = clause_of(said.words[0], language) if said else []
    token = next(
        (
            one
            for one in (*pair.targets_of(pronoun), *(word for word in near if not pair.sources_of(word)))
            if any(_genders(one, row, language) for row in rows) and not _is_an_article(pair, one, language)
        ),
        None,
    )
    if token is not None:
        return _personal(token, [row for row in rows if _genders(token, row, language)], said, language)
    if said is None or not trait(language, "drops_subjects"):
        return None

    def regendered(gender: Gender) -> Regendered:
        words = said.rewritten(gender)
        return edits_for(pair.target, words or {}), words is not None

    return Anaphor(said.words[0], said.gender, "sg", regendered, _is_neutral(said.gender, language))


def _personal(token: Token, rows: list[dict[str, str]], said: Gendered | None, language: str) -> Anaphor:
    genders = "".join(
        gender for gender in "mfn" if any(gender in _genders(token, row, language) for row in rows)
    )

    def regendered(gender: Gender) -> Regendered:
        """*Ней* may be *нему* or *нём*, and *abri-lo* changes with its verb."""
        forms, words = {row[gender] for row in rows}, said.rewritten(gender) if said else {}
        if len(forms) > 1 or words is None:
            return (), False
        verb, hyphen, own = token.text.rpartition("-")
        return edits_for(token.doc, words | {token.i: verb + hyphen + cased_like(forms.pop(), own)}), True

    is_object = rows[0] in _rows(language, "objects")
    is_neutral = _is_neutral(genders, language) and is_object != forms_of(language).has_cases
    return Anaphor(token, genders, "sg", regendered, is_neutral)


def _is_neutral(genders: str, language: str) -> bool:
    return ("n" if "n" in forms_of(language).all_genders else "m") in genders


def _genders(token: Token, row: dict[str, str], language: str) -> list[str]:
    plainly = forms_of(language).plainly
    return [
        gender for gender, form in row.items() if plainly(form) == plainly(token.lower_.rpartition("-")[2])
    ]


def _is_an_article(pair: Pair, token: Token, language: str) -> bool:
    following = (word for one in token.doc[token.i + 1 : token.i + 2] for word in pair.sources_of(one))
    is_before_a_verb = any(word.pos_ in ("VERB", "AUX") for word in following)
    return (
        forms_of(language).is_listed(token.lower_)
        and not is_before_a_verb
        and token.nbor(-1 if token.i else 0).text != "-"
    )


def listed_noun(pair: Pair, noun: Token, language: str) -> tuple[Token, Gender | None, Number | None] | None:
    """The translation of an English noun, with the gender that its ending and its modifier leave."""
    forms = forms_of(language)
    for token in pair.targets_of(noun) if noun.pos_ == "NOUN" else ():
        key = plain(token.lower_).rpartition("'")[2]
        is_other = token.pos_ not in ("NOUN", "") or key in forms.function_words or forms.is_listed(key)
        if is_other or not forms.is_word(key) or (not token.pos and forms.is_surely_adjective(key)):
            continue
        readings: set[Reading] = forms.noun_readings(key)
        before = plain(token.nbor(-1).lower_) if token.i else ""
        if before and (forms.is_listed(before) or forms.is_surely_adjective(before)):
            readings = readings & forms.readings(before) or set()
        genders: list[Gender] = [one for one in ("m", "f", "n") if any(one == own for own, _ in readings)]
        is_singular = "Number=Sing" in noun.morph and any(cell.number == "sg" for _, cell in readings)
        return token, genders[0] if len(genders) == 1 else None, "sg" if is_singular else "pl"
    return None
