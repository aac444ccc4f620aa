"""Readings under which a French or Spanish mismatch is no fault."""

from docweft.discourse.agreement.mismatch import Mismatch
from docweft.discourse.agreement.model import load_model
from docweft.discourse.agreement.source import has_source
from docweft.language.coreference.lexicon import stated_gender
from docweft.language.inflection.cells import (
    FEMININE,
    MASCULINE,
    PLURAL,
    SINGULAR,
    form_in,
    genders_of,
    numbers_of,
)
from docweft.language.inflection.phrases import Dependent

_INDEFINITE = frozenset({"un", "una", "une"})
_OF = frozenset({"de", "d'", "d’", "du", "del"})
_CLITICS = frozenset({"le", "la", "l'", "l’", "les", "los", "las"})
_ATTESTED = 2
"""On the usage table's scale: three times in the corpus, which its own slips seldom reach."""


def is_accepted_usage(mismatch: Mismatch) -> bool:
    """Whether careful writers put it so, whatever the word list says."""
    noun, accused = mismatch.noun, mismatch.accused
    # "à la merci", "las papas"
    usage = load_model(mismatch.grammar.language).usage
    bigrams = (sorted((noun, mismatch.token(word))) for word in accused)
    if any(usage.get(f"as {first.lower_} {last.lower_}", 0) >= _ATTESTED for first, last in bigrams):
        return True
    # "Personne n'est venu": with no determiner it is the pronoun.
    if (noun.lower_ == "personne" and not mismatch.determiners) or _may_be_a_man(mismatch):
        return True
    if not noun.lower_.endswith(("o", "os", "eur", "eurs")) and _may_be_a_woman(mismatch):
        return True
    return all(_may_be_one_of_several(mismatch, word) for word in accused)


def _may_be_one_of_several(mismatch: Mismatch, word: Dependent) -> bool:
    """*les politiques étrangère et de défense*, *los gobiernos belga, holandés y de Luxemburgo*"""
    doc, phrase = mismatch.pair.target, mismatch.phrase
    is_singular = word.cells & SINGULAR & genders_of(phrase.cells) and not phrase.cells & SINGULAR
    if word.role != "adjective" or not is_singular or not phrase.head < word.index < len(doc) - 2:
        return False
    joint, following = doc[word.index + 1], doc[word.index + 2]
    is_alike = following.lower_ in _OF or mismatch.grammar.word_cells(following.text).adjective & SINGULAR
    return (joint.pos_ == "CCONJ" or joint.text == ",") and bool(is_alike)


def is_other_noun(mismatch: Mismatch) -> bool:
    noun, phrase, pair = mismatch.noun, mismatch.phrase, mismatch.pair
    if _begins_compound(mismatch) or _may_be_a_woman(mismatch):
        return True
    determiners = mismatch.determiners
    is_witnessed = any(word not in mismatch.accused for word in determiners)
    if mismatch.source_noun is not None or is_witnessed or noun.pos_ == "PRON":
        return False
    # "Eres" is also the plural of a letter's name, and "herido" a wounded man.
    classes = mismatch.classes(noun)
    if not determiners:
        is_vouched = noun.pos_ == "NOUN" and not has_source(pair)
        return bool(classes & {"finite", "adjective", "adverb"}) and not is_vouched
    # "La haces" and "para muchos vista" begin with a pronoun.
    inner = mismatch.token(max(determiners, key=lambda word: word.index))
    if inner.lower_ not in _INDEFINITE and mismatch.grammar.rules.preposition_in(inner.text) is None:
        return bool(classes & {"finite", "adjective", "adverb"}) and has_source(pair)
    is_object = phrase.first > 0 and pair.target[phrase.first - 1].pos_ in ("ADP", "VERB", "AUX")
    if "finite" in classes and inner.lower_ in _CLITICS and not is_object:
        return has_source(pair)
    # "faire le mariole": an adjective that stands alone has either gender.
    is_of_other_gender = not all(word.cells & genders_of(phrase.cells) for word in determiners)
    return is_of_other_gender and "adjective" in classes and "participle" not in classes and has_source(pair)


def _may_be_a_woman(mismatch: Mismatch) -> bool:
    """*la presidente*, *la médico*: a masculine title takes feminine words when a woman holds it."""
    noun, phrase, source = mismatch.noun, mismatch.phrase, mismatch.source_noun
    if noun.pos_ == "PRON" or phrase.cells & (FEMININE | PLURAL):
        return False
    feminine = form_in(mismatch.grammar.rules.other_gender(noun), FEMININE) or ""
    own = [word.cells & SINGULAR for word in phrase.dependents if word.index <= phrase.last]
    is_feminine = all(cells & FEMININE for cells in own) and not all(cells & MASCULINE for cells in own)
    is_a_man = source is not None and stated_gender(source) == "m"
    return feminine[:3] == noun.lower_[:3] and bool(mismatch.determiners) and is_feminine and not is_a_man


def _may_be_a_man(mismatch: Mismatch) -> bool:
    """*Su Majestad está cansado*, *es un gallina*: Spanish follows the sex of whoever is called so."""
    phrase, source = mismatch.phrase, mismatch.source_noun
    if mismatch.grammar.language != "es" or phrase.cells & MASCULINE:
        return False
    if not all(word.cells & MASCULINE & numbers_of(phrase.cells) for word in mismatch.accused):
        return False
    opening = mismatch.pair.target[phrase.first].lower_
    if phrase.name:
        return opening in ("su", "sus", "vuestra")
    is_predicate = source is None or source.dep_ not in ("nsubj", "nsubjpass", "dobj", "pobj")
    return opening == "un" and is_predicate and "m" in map(stated_gender, mismatch.pair.source)


def _begins_compound(mismatch: Mismatch) -> bool:
    """*une mini voiture*, *les Grade 4 et 5*: the article goes with more than this noun."""
    doc, index = mismatch.pair.target, mismatch.phrase.head + 1
    if index <= mismatch.phrase.last or index == len(doc):
        return False
    if all(word.index >= index for word in mismatch.accused):
        return False
    following, classes = doc[index], mismatch.classes(doc[index])
    if not following.is_lower:
        return mismatch.phrase.name and following.text.isalnum()
    tags = {one.pos_ for one in (following, *mismatch.sources(following))}
    return "noun" in classes and not tags.isdisjoint(("NOUN", "PROPN"))


def is_other_class(mismatch: Mismatch, word: Dependent) -> bool:
    pair, token = mismatch.pair, mismatch.token(word)
    if word.role == "determiner":
        # "Ils ont tous un nom": a quantifier before the article may have floated from the subject.
        inner = [one for one in mismatch.determiners if one.index > word.index and not one.cells & PLURAL]
        return bool(inner) and not word.cells & SINGULAR
    if word.role == "verb" or not has_source(pair):
        return False
    classes = mismatch.classes(token)
    renders_adjective = any(
        one.pos_ == "ADJ" or one.tag_ in ("VBN", "VBD") or (one.pos_ == "PROPN" and one.is_lower)
        for one in pair.sources_of(token)
    )
    if word.role == "predicate":
        renders_noun = any(one.pos_ == "NOUN" for one in pair.sources_of(token))
        return ("adverb" in classes or ("noun" in classes and renders_noun)) and not renders_adjective
    # "gafas aviador": a noun that describes another keeps its own form.
    may_be_noun = "noun" in classes and "participle" not in classes and word.index > mismatch.phrase.head
    is_confirmed = renders_adjective and (token.pos_ == "ADJ" or mismatch.is_confirmed(word))
    return (may_be_noun or bool(classes & {"finite", "adverb"})) and not is_confirmed


def has_other_owner(mismatch: Mismatch, word: Dependent) -> bool:
    doc, phrase = mismatch.pair.target, mismatch.phrase
    following = doc[word.index + 1 : word.index + 2].text
    if word.role in ("verb", "predicate") and _may_be_a_quantity(mismatch, word):
        return True
    if word.role == "verb":
        return following.startswith("-") or "-" in doc[word.index].text  # Quelles actions peut-on mener ?
    if word.role != "adjective" or word.index < phrase.head:
        return False
    # "sumados todos los coches", "maintes fois": it fits what comes next.
    next_cells = mismatch.grammar.word_cells(following)
    opens_no_phrase = mismatch.grammar.rules.preposition_in(following) or next_cells.adjective
    if word.cells & (next_cells.determiner or next_cells.noun) and not opens_no_phrase:
        return not mismatch.is_confirmed(word)
    # "le vendredi et le dimanche prochains"
    is_plural = not word.cells & SINGULAR and not phrase.cells & PLURAL
    before = [token.pos_ for token in doc[max(phrase.first - 2, 0) : phrase.first] if token.pos_ != "ADP"]
    return is_plural and before[-1:] == ["CCONJ"]


def _may_be_a_quantity(mismatch: Mismatch, word: Dependent) -> bool:
    """*Un trío de generales iniciaron un motín*: the verb may follow what is counted."""
    doc, phrase = mismatch.pair.target, mismatch.phrase
    link, counted = (doc[index : index + 1].text.lower() for index in (phrase.last + 1, phrase.last + 2))
    is_plural = not word.cells & SINGULAR and mismatch.grammar.word_cells(counted).noun & PLURAL
    return doc[phrase.first].lower_ in _INDEFINITE and link in _OF and bool(is_plural)
