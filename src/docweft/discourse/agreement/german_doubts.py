"""Readings under which a German mismatch is no fault."""

from spacy.tokens import Token

from docweft.discourse.agreement.mismatch import Mismatch
from docweft.discourse.agreement.source import has_source
from docweft.language.inflection.cells import ACCUSATIVE, ANY, Cells, cases_of, cells_of, numbers_of
from docweft.language.inflection.german import tables
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.inflection.rewriting import opens_sentence


def is_other_noun(mismatch: Mismatch) -> bool:
    """*diese Herbst/Winter Saison*, *der Kindern helfende Arzt*: the article may go with a later noun."""
    noun = mismatch.noun
    if all(word.index > noun.i for word in mismatch.accused):
        return False
    if "adjectival" in mismatch.classes(noun) and mismatch.source_noun is None:
        return True
    return any(
        word.tag_ == "ADJA" or word.pos_ in ("NOUN", "PROPN", "NUM") or word.text[0].isdigit()
        for word in noun.doc[noun.i + 1 : noun.i + 2]
    )


def is_other_class(mismatch: Mismatch, word: Dependent) -> bool:
    token = mismatch.token(word)
    if word.role == "determiner":
        return _may_be_pronoun(mismatch, token)
    is_confirmed = token.pos_ in ("ADJ", "DET") or mismatch.is_confirmed(word)
    return word.role == "adjective" and not (is_confirmed and mismatch.grammar.is_word(token.text))


def _may_be_pronoun(mismatch: Mismatch, determiner: Token) -> bool:
    """*Macht das Spaß?* Any determiner can stand alone, before a noun that has no article."""
    pair, word = mismatch.pair, determiner.lower_
    if word in tables.CONTRACTIONS or opens_sentence(pair.target, determiner.i):
        return False
    is_article = word.startswith("ein") or cells_of(tables.ARTICLE, word)
    if is_article and mismatch.phrase.governed != ANY and pair.target[determiner.i - 2].text != ",":
        return False
    if not has_source(pair):
        return determiner.pos_ != "DET"
    if word == "ihr":  # "Gave her flowers" is as open as "gab ihr Blumen".
        return True
    # Unlike "that" and "no", these never stand alone in English.
    noun = mismatch.source_noun
    sources = pair.sources_of(determiner) or ([] if noun is None else noun.lefts)
    return not any(
        one.lower_ in ("the", "a", "an", "every") or one.tag_ == "PRP$" or _is_demonstrative(one, word)
        for one in sources
    )


def _is_demonstrative(english: Token, german: str) -> bool:
    return english.dep_ == "det" and german.startswith("diese") and english.lower_.startswith("th")


def has_other_owner(mismatch: Mismatch, word: Dependent) -> bool:
    if word.role == "verb":
        return False
    if _may_be_ungoverned(mismatch):
        return True
    if word.role == "determiner":
        return not word.firm
    for determiner in mismatch.determiners:
        return not determiner.firm or _may_be_pronoun(mismatch, mismatch.token(determiner))
    # "eine in Auftrag gegebene Studie": the article that sets the ending may be far away.
    phrase = mismatch.phrase
    is_governed = phrase.governed != ANY and phrase.first == word.index - phrase.counted
    return not (is_governed or opens_sentence(mismatch.pair.target, phrase.first))


def _may_be_ungoverned(mismatch: Mismatch) -> bool:
    """*von Geburt an ein Bürger*: the phrase agrees in itself, and only a preposition is against it."""
    phrase = mismatch.phrase
    cells = phrase.cells & _fitting_its_words(phrase)
    if not cells or cells & phrase.governed:
        return False
    noun = mismatch.source_noun
    is_confirmed = noun is not None and any(one.dep_ == "pobj" for one in (noun, *noun.conjuncts))
    is_preposition = mismatch.pair.target[phrase.first - 1].tag_ == "APPR"
    return not is_preposition or (has_source(mismatch.pair) and not is_confirmed)


def has_other_mending(mismatch: Mismatch) -> bool:
    phrase, diagnosis = mismatch.phrase, mismatch.diagnosis
    # "trifft einen Mitglied" is not "einem": only a preposition or the noun's role may overrule the case.
    cases = (cases_of(word.cells) for word in mismatch.determiners if phrase.governed == ANY)
    if not all((case | _case_of_role(mismatch)) & diagnosis.cell for case in cases):
        return True
    # In "den Kandidat", the noun's own ending may be what is missing.
    cells = phrase.governed & numbers_of(phrase.cells) & _fitting_its_words(phrase)
    forms = mismatch.grammar.rules.other_number(mismatch.noun, phrase)
    is_declinable = any(filled & cells and not filled & phrase.cells for filled, _ in forms)
    return is_declinable and not diagnosis.noun_is_wrong


def _case_of_role(mismatch: Mismatch) -> Cells:
    noun = mismatch.source_noun if has_source(mismatch.pair) else mismatch.noun
    return 0 if noun is None else ACCUSATIVE if noun.dep_ == "dobj" else tables.ROLES.get(noun.dep_, 0)


def _fitting_its_words(phrase: NounPhrase) -> Cells:
    cells = ANY
    for word in phrase.dependents:
        cells &= ANY if word.role == "verb" else word.cells
    return cells
