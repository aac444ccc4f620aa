"""What the translation's own words say for a mismatch being a fault, and for one way to mend it."""

from spacy.tokens import Token

from docweft.discourse.agreement.diagnosis import Diagnosis
from docweft.discourse.agreement.links import Link
from docweft.discourse.agreement.model import load_model
from docweft.discourse.agreement.source import has_source, source_noun, source_number
from docweft.language.coreference.lexicon import first_name_gender, stated_gender
from docweft.language.embedding import cosines
from docweft.language.inflection import InflectingGrammar
from docweft.language.inflection.cells import (
    ANY,
    FEMININE,
    MASCULINE,
    PLURAL,
    SINGULAR,
    features_of,
    genders_of,
    numbers_of,
)
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.inflection.rewriting import is_glued, opens_sentence
from docweft.language.pairs import Pair

_NOMINAL = ("NOUN", "PROPN")
_MANY = 3
_TIE = 0.5
_TITLES_REACH = 4


def link_signs(pair: Pair, grammar: InflectingGrammar, link: Link) -> dict[str, float]:
    doc, rules, phrase, word = pair.target, grammar.rules, link.noun, link.word
    token, noun = doc[word.index], doc[phrase.head]
    own, nouns = (set(rules.word_classes(one.text)) for one in (token, noun))
    first, second = sorted((token, noun))
    is_after = word.index > phrase.head
    following = doc[phrase.head + 1 : phrase.head + 2]
    return {
        "agreement": 1.0,
        f"is_{word.role}": 1.0,
        "firm_word": word.firm,
        "known_word": grammar.is_word(token.text),
        "firm_noun": phrase.firm,
        "common_noun": not phrase.name,
        "native_noun": rules.is_native(noun.text),
        "only_a_noun": not nouns & {"finite", "adjective", "adverb", "adjectival"},
        "no_noun_itself": -(is_after and "noun" in own and "participle" not in own),
        "no_verb_itself": -(word.role == "adjective" and bool(own & {"finite", "adverb"})),
        "no_name_itself": -(is_after and token.is_title),
        "parsed_so": token.head == noun or noun.head in (token, token.head),
        "no_rival": not word.rivals,
        "nearest": phrase is link.nearest,
        "in_main_clause": not word.loose,
        "no_noun_between": -min(sum(one.pos_ in _NOMINAL for one in doc[first.i + 1 : second.i]), _MANY),
        "no_other_owner_before": -(
            is_after and any(_could_own(grammar, one, word) for one in doc[: phrase.first][-8:])
        ),
        "uncoordinated": phrase.alone,
        # "le 200 mètres"
        "no_measure": -(phrase.counted and word.role == "determiner" and not word.cells & PLURAL),
        # "une mini voiture", "der Kindern helfende Arzt": the article may go with a later noun.
        "no_noun_follows": -(not is_after and any(one.pos_ in _NOMINAL or one.is_digit for one in following)),
        # "les politiques étrangère et de défense"
        "no_list_follows": -(
            is_after
            and bool(word.cells & SINGULAR & genders_of(phrase.cells))
            and not phrase.cells & SINGULAR
            and _goes_on_as_a_list(grammar, token)
        ),
        "not_in_a_list": -(
            _is_listed(pair, phrase)
            and not word.cells & SINGULAR
            and not (word.role == "determiner" and phrase.cells & PLURAL)
        ),
        # "unidades sumados todos los vehículos", "rendrait caduques les chances"
        "no_owner_after": -(is_after and _opens_a_phrase(pair, grammar, word)),
        # "enfermedades crónico degenerativas"
        "no_first_part": -(
            is_after
            and word.role == "adjective"
            and bool(word.cells & MASCULINE & SINGULAR)
            and bool(grammar.word_cells(doc[word.index + 1 : word.index + 2].text).adjective & phrase.cells)
        ),
        # "mosaicos rápida y fácilmente"
        "no_adverb_itself": -(word.role == "adjective" and _classes_after(token) == ["CCONJ", "ADV"]),
        # "elles concernent toutes la proposition", "une fois pour toutes l'assemblée"
        "no_floating_word": -(
            word.role == "determiner"
            and not word.cells & SINGULAR
            and not rules.has_cases
            and any(one.role == "determiner" and one.index > word.index for one in phrase.dependents)
        ),
        # "Auswahl vergrößern um"
        "no_label": -(word.role == "verb" and _may_be_a_label(pair, grammar, token)),
        # "los graffiti": a word list seldom has a loan's every gender and number.
        "no_loan": -(not rules.is_native(noun.text) and any(one.text == noun.text for one in pair.source)),
        # "aviones monoplaza", "les raccourcis clavier"
        "no_noun_for_a_noun": -(
            word.role != "determiner"
            and "noun" in own
            and any(one.pos_ == "NOUN" for one in pair.sources_of(token))
        ),
        "persons_sex_stays": -_may_follow_a_person(pair, grammar, link),
        "no_pronoun": -(word.role != "verb" and _may_open_with_a_pronoun(pair, grammar, phrase)),
        "has_determiner": any(one.role == "determiner" for one in phrase.dependents),
        "noun_is_understood": _likeness(pair, noun),
        "plainly_written": -(
            any(one.is_quote for one in doc[min(phrase.first, word.index) : second.i])
            or any(one.is_upper and len(one) > 1 for one in (token, noun))
            or any(is_glued(doc.text, one.idx, one.idx + len(one)) for one in (token, noun))
        ),
        # "à la merci", "las papas"
        "unattested": -min(
            load_model(grammar.language).usage.get(f"as {first.lower_} {second.lower_}", 0), _MANY
        ),
    }


def mending_signs(
    pair: Pair,
    grammar: InflectingGrammar,
    phrase: NounPhrase,
    diagnosis: Diagnosis,
    witnesses: list[Dependent],
) -> dict[str, float]:
    number = source_number(pair, phrase.head)
    is_of_number = any(not word.cells & numbers_of(phrase.cells) for word in diagnosis.accused)
    bound = (
        word
        for word in phrase.dependents
        if word.role == "determiner" or (word.firm and not word.rivals and not word.loose)
    )
    return {
        "cheapest": diagnosis.lead,
        # "une pianiste italien": the judge would choose the usual sex.
        "untied": -(abs(diagnosis.lead) < _TIE and not is_of_number and not grammar.rules.has_cases),
        # "les raccourcis clavier": words that agree with each other are seldom all wrong.
        "no_detour": -(diagnosis.lead < 0 and len(diagnosis.words) > 1),
        "is_of_number": is_of_number,
        "source_number": is_of_number and number != ANY and bool(number & diagnosis.cell),
        "not_against_source": -(is_of_number and not number & diagnosis.cell),
        "noun_stays": not diagnosis.noun_is_wrong,
        "mendable": -(not diagnosis.words),
        "few_words": -min(len(diagnosis.words), _MANY),
        "witnessed": any(word not in diagnosis.wrong and word.cells != ANY for word in witnesses),
        "witnesses_stay": -sum(word in diagnosis.wrong for word in witnesses),
        "whole_phrase": all(word.cells & diagnosis.cell or word in diagnosis.wrong for word in bound),
        "known_forms": all(
            grammar.is_word(diagnosis.words.get(word.index, ""))
            for word in diagnosis.wrong
            if word.role != "determiner"
        ),
        "governed": phrase.governed != ANY,
    }


def _may_follow_a_person(pair: Pair, grammar: InflectingGrammar, link: Link) -> bool:
    """*La presidente*, *es un gallina*: the judge prefers the usual gender, whoever is meant."""
    word, phrase, noun = link.word, link.noun, pair.target[link.noun.head]
    if not word.cells & numbers_of(phrase.cells) or word.cells & genders_of(phrase.cells):
        return False
    original, gender = source_noun(pair, noun.i), features_of(word.cells).gender
    # "le soldat Elizabeth Lyman était âgée"
    if gender and any(first_name_gender(one.text) == gender for one in _name_after(noun)):
        return True
    if (
        gender == "f"
        and not grammar.rules.has_cases
        and noun.pos_ != "PRON"
        and grammar.rules.other_gender(noun)
    ):
        agreeing = (one for one in phrase.dependents if one.cells & MASCULINE and not one.cells & FEMININE)
        return not any(agreeing) and not (original is not None and stated_gender(original) == "m")
    is_said_of_someone = (
        original.dep_ == "attr" or original.pos_ == "PROPN"
        if original is not None
        else any(one.dep_ == "attr" for one in pair.source)
    )
    # "Personne n'a été blessé"
    is_bare_subject = (
        phrase.first == noun.i and word.role == "predicate" and bool(grammar.word_cells(noun.text).noun)
    )
    return is_bare_subject or (
        is_said_of_someone
        and noun.pos_ != "PRON"
        and any(stated_gender(one) == gender for one in pair.source if gender)
    )


def _name_after(noun: Token) -> list[Token]:
    following = noun.doc[noun.i + 1 : noun.i + 1 + _TITLES_REACH]
    return [one for one in following if one.is_title and one.nbor(-1).pos_ not in ("ADP", "VERB", "AUX")]


def _may_open_with_a_pronoun(pair: Pair, grammar: InflectingGrammar, phrase: NounPhrase) -> bool:
    """*Ist das echtes Gold?* Where any determiner can stand alone, the source must have one, too."""
    first = next((one.index for one in phrase.dependents if one.role == "determiner"), None)
    if (
        first is None
        or not grammar.rules.has_cases
        or phrase.governed != ANY
        or opens_sentence(pair.target, first)
    ):
        return False
    nouns = pair.sources_of(pair.target[phrase.head])
    # "Gave her flowers" is as open as "gab ihr Blumen", and "that" may stand alone as well.
    shown = (one for noun in nouns for one in noun.lefts if one.dep_ in ("det", "poss"))
    return not any(one.lower_ not in ("her", "that") for one in shown)


def _likeness(pair: Pair, noun: Token) -> float:
    """To the nearest word of the source. A misspelt or misread noun has none."""
    if pair.source_vectors is None or pair.target_vectors is None:
        return 0.0
    return 4 * min(float(cosines(pair.source_vectors, pair.target_vectors[[noun.i]]).max(initial=0)) - 0.7, 0)


def _is_listed(pair: Pair, phrase: NounPhrase) -> bool:
    """A plural may go with several singulars: *les date et heure*, *la danza y el ritual humanos*."""
    doc = pair.target
    after = doc[phrase.head + 1 : phrase.head + 3]
    is_first = (
        len(after) == 2 and (after[0].pos_ == "CCONJ" or after[0].text == ",") and after[1].pos_ == "NOUN"
    )
    before = [one.pos_ for one in doc[: phrase.first][-3:] if one.pos_ != "ADP"][-2:]
    return is_first or (before[1:] == ["CCONJ"] and before[0] in (*_NOMINAL, "ADJ"))


def _opens_a_phrase(pair: Pair, grammar: InflectingGrammar, word: Dependent) -> bool:
    cells = grammar.word_cells(pair.target[word.index + 1 : word.index + 2].text.lower()).determiner
    return word.role == "adjective" and bool(cells & word.cells)


def _goes_on_as_a_list(grammar: InflectingGrammar, word: Token) -> bool:
    if word.i + 2 >= len(word.doc):
        return False
    joint, following = word.nbor(), word.nbor(2)
    is_singular = bool(grammar.word_cells(following.text).adjective & SINGULAR)
    return (joint.text == "," and is_singular) or (
        joint.pos_ == "CCONJ" and (is_singular or following.pos_ == "ADP")
    )


def _classes_after(token: Token) -> list[str]:
    return [one.pos_ for one in token.doc[token.i + 1 : token.i + 3]]


def _may_be_a_label(pair: Pair, grammar: InflectingGrammar, verb: Token) -> bool:
    """An infinitive, where the source is no sentence or has no subject."""
    is_a_clause = pair.source.text.rstrip()[-1:] in ".!?" and any(
        one.dep_.startswith("nsubj") for one in pair.source
    )
    is_infinitive = any(slot == "W" for _, slot in grammar.rules.verb_slots(verb.lower_))
    return is_infinitive and has_source(pair) and not is_a_clause


def _could_own(grammar: InflectingGrammar, token: Token, word: Dependent) -> bool:
    """With no article, the tagger takes the noun that opens a label for something else: *Llamada al …*."""
    cells = grammar.word_cells(token.text).noun
    if token.pos_ in _NOMINAL:
        return bool((cells or ANY) & word.cells)
    return not token.i and token.nbor().pos_ == "ADP" and bool(cells & word.cells)
