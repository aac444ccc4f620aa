"""The words of a French, German or Spanish translation that show a person's gender."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from spacy.tokens import Token

from docweft.discourse.predicates import predicates_of, subject_of
from docweft.document import Edit
from docweft.language.coreference.lexicon import PRONOUNS, name_words, stated_gender, title_gender
from docweft.language.inflection import Features, Gender, InflectingGrammar, Substitution, grammar_for
from docweft.language.inflection.cells import (
    FEMININE,
    MASCULINE,
    SINGULAR,
    cases_of,
    features_of,
    form_in,
    narrowed,
    numbers_of,
)
from docweft.language.inflection.rewriting import edits_for
from docweft.language.pairs import Pair

# Feminines that came into use after the French word list was made.
_NEW_FEMININES = {
    **{
        word: word + "e"
        for word in ("auteur", "professeur", "ingénieur", "docteur", "procureur", "pasteur", "écrivain")
    },
    **{"sculpteur": "sculptrice", "entraîneur": "entraîneuse", "chroniqueur": "chroniqueuse"},
    **{"metteur": "metteuse", "entrepreneur": "entrepreneuse", "successeur": "successeure"},
}
_TITLES: dict[str, dict[str, tuple[str, ...]]] = {
    "fr": {"m": ("M.", "Monsieur"), "f": ("Mme", "Madame")},
    "de": {"m": ("Herr", "Herrn"), "f": ("Frau", "Frau")},
    "es": {"m": (), "f": ()},
}
_SUBJECTS = {"fr": {"il": "m", "elle": "f"}, "de": {"er": "m"}, "es": {"él": "m", "ella": "f"}}


class Wording(NamedTuple):
    token: Token
    gender: str
    edits: tuple[Edit, ...]
    """Those that give it the other gender."""
    sure: bool
    is_accepted_for_all: bool = False
    """French still says *le professeur* and *le ministre* of a woman."""


def _other(gender: str | None) -> Gender:
    return "m" if gender == "f" else "f"


def wordings(pair: Pair, word: Token, language: str, *, unless: str | None) -> Iterator[Wording]:
    """For one English word for a person. Those that have the gender `unless` are not worth the work."""
    if word.pos_ in ("NOUN", "PROPN") and not stated_gender(word) and not title_gender(word.text):
        yield from _nouns(pair, word, language, unless)
    if word.pos_ == "PROPN" and unless:
        yield from _added_words(pair, word, language, unless)
    if language != "de" and word.pos_ != "NOUN" and word.dep_ in ("nsubj", "nsubjpass"):
        for group in predicates_of(pair, word, language):
            for gender in group.genders() - {unless} if group.is_singular() else ():
                yield Wording(group.first, str(gender), group.edits(_other(gender)), group.words[0].firm)


def _nouns(pair: Pair, word: Token, language: str, unless: str | None) -> Iterator[Wording]:
    grammar = cast(InflectingGrammar, grammar_for(language))
    targets = pair.targets_of(word)
    if not targets and language == "de":
        targets = [one for left in word.lefts if left.dep_ != "det" for one in pair.targets_of(left)]
        targets = [one for one in reversed(targets) if one.pos_ == "NOUN"]
    for token in targets[:1]:
        is_name = word.pos_ == "PROPN" and not _has_determiner(word)
        is_name &= token.text == word.text or word.dep_ in ("nsubj", "nsubjpass", "dobj", "poss")
        if is_name or token.pos_ in ("DET", "ADP", "PRON", "AUX") or (language == "de" and token.is_lower):
            continue
        if language == "de" and token.text == word.text and token.text.endswith("e"):
            continue  # an English title, such as *Detective*, that only looks like a German adjective
        if _is_complement_of_the_person(word, token) or _describes_the_noun_before(grammar, token):
            continue
        if language == "fr" and token.lower_ in _NEW_FEMININES:
            if unless != "m":
                substitution = grammar.substitute(
                    token.doc[token.i : token.i + 1], _NEW_FEMININES[token.lower_]
                )
                yield Wording(token, "m", substitution.edits, substitution.sure, is_accepted_for_all=True)
            continue
        forms = grammar.rules.other_gender(token)
        feminine, masculine = (form_in(forms, gender & SINGULAR) for gender in (FEMININE, MASCULINE))
        gender, number = _shown(grammar, token) if feminine and masculine else (None, None)
        if language == "de" and gender == "f" and token.lower_.endswith("e") and word.pos_ == "PROPN":
            continue  # a bare title, such as *Vorsitzende*, shows no gender for sure
        if gender in ("m", "f") and gender != unless and (number != "pl" or language == "de"):
            is_accepted = language == "fr" and gender == "m" and feminine == masculine
            yield from _worded(token, gender, grammar.regender(token, _other(gender), "sg"), is_accepted)


def _shown(grammar: InflectingGrammar, noun: Token) -> Features:
    """The gender must show in the noun or its own words: *chef de centre droite* has none."""
    phrase = grammar.rules.phrase_of(noun)
    place = phrase.likeliest()
    near = (word.cells for word in phrase.dependents if word.index <= phrase.last or word.role == "predicate")
    cells = narrowed(phrase.cells, *near, numbers_of(place), cases_of(place))
    return Features(features_of(cells).gender, features_of(place).number)


def _describes_the_noun_before(grammar: InflectingGrammar, token: Token) -> bool:
    """*Financial Officer* may be linked to the adjective of *jefe de la oficina financiera*."""
    if not token.i or token.nbor(-1).pos_ != "NOUN" or grammar.rules.has_cases:
        return False
    noun = token.nbor(-1)
    is_fitting = grammar.word_cells(noun.text).noun & grammar.word_cells(token.text).adjective
    return bool(is_fitting) and not grammar.rules.other_gender(noun)


def _is_complement_of_the_person(word: Token, token: Token) -> bool:
    """A title before a name may be linked to its complement: *Speaker*, *presidente de la Cámara*."""
    follows_preposition = any(left.pos_ == "ADP" for left in token.doc[max(token.i - 2, 0) : token.i])
    follows_noun = any(left.pos_ in ("NOUN", "PROPN") for left in token.doc[max(token.i - 3, 0) : token.i])
    return word.dep_ in ("compound", "nsubj", "nsubjpass") and follows_preposition and follows_noun


def _added_words(pair: Pair, name: Token, language: str, wanted: str) -> Iterator[Wording]:
    """A title before the name, or a pronoun for it, that the source does not have."""
    words, wrong = name_words(name), _other(wanted)
    for token in pair.targets_of(name) if len(words) == 1 else ():
        title, titles = token.doc[max(token.i - 1, 0)], _TITLES[language]
        if title.text in titles[wrong] and title.text not in pair.source.text and title.text != "Frau":
            other = titles[_other(wrong)][titles[wrong].index(title.text)]
            yield Wording(title, wrong, edits_for(token.doc, {title.i: other}), sure=True)
    if name.dep_.startswith("nsubj") and not any(word.lower_ in PRONOUNS for word in pair.source):
        for token in pair.target:
            verbs = pair.sources_of(token.head) if _SUBJECTS[language].get(token.lower_) == wrong else []
            if any(_is_done_by(verb, name) for verb in verbs):
                substitution = grammar_for(language).regender(token, _other(wrong))
                yield from (one._replace(sure=False) for one in _worded(token, wrong, substitution, False))


def _is_done_by(verb: Token, name: Token) -> bool:
    """*Before leaving, Haslam was...*: a verb with no subject of its own, in the name's clause."""
    return verb.tag_ in ("VBG", "VBN") and subject_of(verb) == name


def _worded(
    token: Token, gender: str, substitution: Substitution | None, is_accepted: bool
) -> Iterator[Wording]:
    if substitution and substitution.edits:
        yield Wording(token, gender, substitution.edits, substitution.sure, is_accepted)


def _has_determiner(word: Token) -> bool:
    return any(left.dep_ in ("det", "poss") for left in word.lefts)
