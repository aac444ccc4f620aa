"""The word of a translation that shows which gender it gave to an English *it* or *they*."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from spacy.tokens import Token

from docweft.discourse.predicates import predicates_of
from docweft.document import Edit
from docweft.language.inflection import Gender, Number, grammar_for
from docweft.language.inflection.cells import features_of
from docweft.language.inflection.rewriting import cased_like, edits_for, opens_sentence, plain
from docweft.language.inflection.romance.loading import romance_rules
from docweft.language.locales import locale_has, locale_module, locale_table, locale_words, trait
from docweft.language.pairs import Pair

Regendered = tuple[tuple[Edit, ...], bool]
"""The edits, and whether they are sure to be grammatical."""


@dataclass(frozen=True)
class Anaphor:
    token: Token
    genders: str
    """Those that it fits: *sein* is `mn`."""
    number: Number
    regendered: Callable[[Gender], Regendered]
    is_neutral: bool
    """Whether it is also the form for a fact, or for nothing at all: *il*, *lo*, *es*."""
    is_said_of_people: bool = False
    """Whether, as a subject, it is said of people only: *él*."""


@cache
def _table(language: str, role: str) -> dict[str, tuple[str, Number]]:
    cells = (row.split() for row in locale_table(language, "pronouns")[role].split(";"))
    return {form: (genders, "pl" if plural else "sg") for form, genders, *plural in cells}


def _words(language: str, key: str) -> frozenset[str]:
    return locale_words(language, "pronouns", key)


def anaphor_of(pair: Pair, pronoun: Token, language: str) -> Anaphor | None:
    if pronoun.tag_ == "PRP$":
        return _possessive(pair, pronoun, language) if pronoun.lower_ == "its" else None
    if pronoun.lower_ not in _words(language, "translates"):
        return None
    is_subject = pronoun.dep_.startswith("nsubj")
    table = _table(language, "subjects" if is_subject else "objects")
    token = _counterpart(
        pair, pronoun, lambda word: _bare(word) in table and _is_pronoun(pair, word, language)
    )
    if token is not None:
        return _personal(_apart(token), table, language)
    if is_subject:
        return _dropped(pair, pronoun, language) if trait(language, "drops_subjects") else None
    return _enclitic(pair, pronoun, language) if locale_has(language, "enclitics.py") else None


def _bare(token: Token) -> str:
    return plain(token.lower_).rpartition("-")[2]


def _apart(token: Token) -> Token:
    """The tokeniser leaves some pronouns on their verb, as in *Est-il*. This parts them, in a copy."""
    verb, hyphen, pronoun = token.text.partition("-")
    if not verb or not hyphen:
        return token
    doc = token.doc.copy()
    with doc.retokenize() as retokeniser:
        retokeniser.split(
            doc[token.i], [verb, hyphen + pronoun], [(doc[token.i], 0)] * 2, {"POS": ["VERB", "PRON"]}
        )
    return doc[token.i + 1]


def _follows_its_verb(token: Token) -> bool:
    """*Ouvrez-le*, however it was cut into tokens."""
    return "-" in token.text or (token.i > 0 and token.nbor(-1).text_with_ws == "-")


def _is_pronoun(pair: Pair, token: Token, language: str) -> bool:
    is_polite = token.lower_ in _words(language, "polite") and token.is_title
    if (is_polite and not opens_sentence(token.doc, token.i)) or _is_possessive(token, language):
        return False
    if _bare(token) not in _words(language, "articles") or _follows_its_verb(token):
        return True
    rules, following = romance_rules(language), token.doc[token.i + 1 : token.i + 2]
    entry = rules.vocabulary.entry(following.text.lower())
    renders_verb = any(word.pos_ == "VERB" for one in following for word in pair.sources_of(one))
    is_before_verb = (entry.finite or entry.infinitive) and (
        renders_verb or not entry.noun or token.pos_ != "DET"
    )
    return bool(is_before_verb) or following.text in _words(language, "after_objects")


def _counterpart(pair: Pair, pronoun: Token, fits: Callable[[Token], bool]) -> Token | None:
    """Pronouns align badly and verbs well, so an unaligned one is looked for beside its verb."""
    for token in pair.targets_of(pronoun):
        if fits(token):
            return token
        if token.pos_ in ("NOUN", "PROPN") or (token.pos_ == "PRON" and pronoun.dep_.startswith("nsubj")):
            return None
    verb = pronoun.head.head if pronoun.dep_ == "pobj" else pronoun.head
    group = [verb, *(word for word in verb.children if word.dep_.startswith("aux"))]
    anchors = [target.i for word in group for target in pair.targets_of(word)]
    near = [
        (min(abs(token.i - anchor) for anchor in anchors), token.i)
        for token in pair.target
        if anchors
        and fits(token)
        and all(word in group or word.tag_ in ("RB", "TO") for word in pair.sources_of(token))
    ]
    return pair.target[min(near)[1]] if near and min(near)[0] <= 2 else None


def _personal(token: Token, table: dict[str, tuple[str, Number]], language: str) -> Anaphor | None:
    genders, number = table[_bare(token)]
    around = plain(token.doc[max(token.i - 3, 0) : token.i + 4].text.lower())
    is_neutral = _bare(token) in _words(language, "neutral")
    impersonal = locale_table(language, "pronouns").get("impersonal")
    has_impersonal_verb = token.head.lower_ in _words(language, "impersonal_verbs")
    if is_neutral and (has_impersonal_verb or (impersonal and re.search(impersonal, around))):
        return None
    if genders == "mf":
        # *Je l'ai vendue* shows it on the participle alone.
        dependents = romance_rules(language).phrase_of(token).dependents
        shown = [features_of(word.cells) for word in dependents]
        if not shown or not shown[0].gender:
            return None
        genders = shown[0].gender

    def regendered(gender: Gender) -> Regendered:
        substitution = grammar_for(language).regender(token, gender)
        return (substitution.edits, substitution.sure) if substitution else ((), False)

    is_of_people = token.lower_ in _words(language, "of_people")
    return Anaphor(token, genders, number, regendered, is_neutral and genders != "f", is_of_people)


def _is_possessive(token: Token, language: str) -> bool:
    return bool(token.tag_ == locale_table(language, "pronouns").get("possessive", {}).get("tag"))


def _possessive(pair: Pair, pronoun: Token, language: str) -> Anaphor | None:
    token = next((word for word in pair.targets_of(pronoun) if _is_possessive(word, language)), None)
    if token is None:
        return None
    possessive = locale_table(language, "pronouns")["possessive"]
    stems = possessive["stems"]
    match = re.fullmatch(f"({'|'.join(stems)})({possessive['endings']})", token.lower_)
    if match is None:
        return None

    def regendered(gender: Gender) -> Regendered:
        stem = next(stem for stem, genders in stems.items() if gender in genders)
        return edits_for(token.doc, {token.i: cased_like(stem + match[2], token.text)}), True

    return Anaphor(token, stems[match[1]], "sg", regendered, False)


def _enclitic(pair: Pair, pronoun: Token, language: str) -> Anaphor | None:
    vocabulary, table = romance_rules(language).vocabulary, _table(language, "objects")
    split_clitics = locale_module(language, "enclitics").split_clitics
    for token in (*pair.targets_of(pronoun), *pair.targets_of(pronoun.head)):
        is_other_word = vocabulary.entry(token.lower_).known
        clitic = "".join(split_clitics(token.lower_, vocabulary)[1][-1:])
        if clitic in table and not is_other_word and pronoun.dep_ == "dobj":
            break
    else:
        return None

    def regendered(gender: Gender) -> Regendered:
        wanted = "f" if gender == "f" else "m", table[clitic][1]
        word = token.lower_.removesuffix(clitic) + next(form for form in table if table[form] == wanted)
        return edits_for(token.doc, {token.i: cased_like(word, token.text)}), True

    return Anaphor(token, *table[clitic], regendered, clitic in _words(language, "neutral"))


def _dropped(pair: Pair, pronoun: Token, language: str) -> Anaphor | None:
    groups = list(predicates_of(pair, pronoun, language))
    genders = {gender for group in groups for gender in group.genders()}
    if len(genders) != 1:
        return None

    def regendered(gender: Gender) -> Regendered:
        return tuple(edit for group in groups for edit in group.edits(gender)), groups[0].words[0].firm

    number: Number = "sg" if pronoun.lower_ == "it" else "pl"
    return Anaphor(groups[0].first, str(*genders), number, regendered, genders == {"m"} and number == "sg")
