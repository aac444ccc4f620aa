"""The words of a translation that show a person's gender."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from spacy.tokens import Token

from docweft.discourse.people.listed import listed_nouns, listed_predicates
from docweft.discourse.predicates import predicates_of, subject_of
from docweft.document import Edit
from docweft.language.coreference.lexicon import PRONOUNS, name_words, stated_gender, title_gender
from docweft.language.embedding import cosines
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
from docweft.language.locales import has_listed_forms, locale_table, trait
from docweft.language.pairs import Pair

_LEAST_LIKENESS = 0.35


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
    is_a_role = word.pos_ in ("NOUN", "PROPN") and not stated_gender(word) and not title_gender(word.text)
    if has_listed_forms(language):
        yield from _listed(pair, word, language, unless, is_a_role=is_a_role and word.pos_ == "NOUN")
        return
    if is_a_role:
        yield from _nouns(pair, word, language, unless)
    # The tagger takes an odd surname for a noun where it opens its sentence.
    is_common = word.pos_ == "NOUN" and not (word.is_title and not word.n_lefts)
    if unless and word.pos_ in ("NOUN", "PROPN") and not is_common:
        yield from _added_words(pair, word, language, unless)
    agrees = locale_table(language, "people").get("predicates_agree")
    if agrees and not is_common and word.dep_ in ("nsubj", "nsubjpass"):
        for group in predicates_of(pair, word, language):
            for gender in group.genders() - {unless} if group.is_singular() else ():
                yield Wording(group.first, str(gender), group.edits(_other(gender)), group.words[0].firm)


def _listed(
    pair: Pair, word: Token, language: str, unless: str | None, *, is_a_role: bool
) -> Iterator[Wording]:
    if is_a_role and unless == "f":
        is_accepted = locale_table(language, "people").get("masculine_for_all", False)
        yield from (Wording(*one, True, is_accepted) for one in listed_nouns(pair, word, language) if one[2])
    elif word.pos_ != "NOUN" and word.dep_ in ("nsubj", "nsubjpass"):
        yield from (
            Wording(*one, True) for one in listed_predicates(pair, word, language) if one[1] != unless
        )


def _nouns(pair: Pair, word: Token, language: str, unless: str | None) -> Iterator[Wording]:
    grammar = cast(InflectingGrammar, grammar_for(language))
    known, targets = locale_table(language, "people"), pair.targets_of(word)
    new_feminines, adjectival = known.get("new_feminines", {}), tuple(known.get("adjectival_endings", ()))
    for token in targets[:1] or _unlinked_role(pair, word, grammar):
        is_name = word.pos_ == "PROPN" and not _has_determiner(word)
        is_name &= token.text == word.text or word.dep_ in ("nsubj", "nsubjpass", "dobj", "poss")
        is_no_noun = token.is_lower and trait(language, "capitalises_nouns")
        if is_name or token.pos_ in ("DET", "ADP", "PRON", "AUX") or is_no_noun:
            continue
        if token.text == word.text and token.text.endswith(adjectival):
            continue  # an English title, such as *Detective*, that only looks like a German adjective
        if _is_complement_of_the_person(word, token) or _describes_the_noun_before(grammar, token):
            continue
        if token.lower_ in new_feminines:
            if unless != "m":
                substitution = grammar.substitute(
                    token.doc[token.i : token.i + 1], new_feminines[token.lower_]
                )
                yield Wording(token, "m", substitution.edits, substitution.sure, is_accepted_for_all=True)
            continue
        forms = grammar.rules.other_gender(token)
        feminine, masculine = (form_in(forms, gender & SINGULAR) for gender in (FEMININE, MASCULINE))
        gender, number = _shown(grammar, token) if feminine and masculine else (None, None)
        if gender is None and feminine and masculine and feminine != masculine == token.text:
            gender = "m"
        if gender == "f" and token.lower_.endswith(adjectival) and word.pos_ == "PROPN":
            continue  # a bare title, such as *Vorsitzende*, shows no gender for sure
        if gender in ("m", "f") and gender != unless and (number != "pl" or known.get("plurals_show_gender")):
            is_accepted = known.get("masculine_for_all", False) and gender == "m" and feminine == masculine
            yield from _worded(token, gender, grammar.regender(token, _other(gender), "sg"), is_accepted)


def _unlinked_role(pair: Pair, word: Token, grammar: InflectingGrammar) -> list[Token]:
    """The likest noun for a person that renders no other noun. A compound may be linked to its first part."""
    modifiers = [left for left in word.lefts if left.dep_ in ("compound", "amod", "nmod")]
    is_a_role = word.pos_ == "NOUN" or word.dep_ in ("attr", "oprd") or _has_determiner(word)
    is_a_title = word.dep_ in ("compound", "nmod")  # it may be a firm's or a storm's
    if is_a_title or not is_a_role or pair.source_vectors is None or pair.target_vectors is None:
        return []
    free = [
        token.i
        for token in pair.target
        if token.pos_ == "NOUN"
        and all(
            one.pos_ not in ("NOUN", "PROPN") or (one in modifiers and trait(token.lang_, "compounds"))
            for one in pair.sources_of(token)
        )
        and grammar.rules.other_gender(token)
    ]
    [likeness] = cosines(pair.source_vectors[word.i : word.i + 1], pair.target_vectors[free])
    return [pair.target[free[likeness.argmax()]]] if likeness.max(initial=0) > _LEAST_LIKENESS else []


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
    words, wrong, known = name_words(name), _other(wanted), locale_table(language, "people")
    for token in pair.targets_of(name) if len(words) == 1 else ():
        title = token.doc[max(token.i - 1, 0)]
        gender, other = known.get("titles", {}).get(title.text, (None, ""))
        if gender == wrong and title.text not in pair.source.text:
            yield Wording(title, wrong, edits_for(token.doc, {title.i: other}), sure=True)
    for token in pair.targets_of(name) if any(one.dep_ == "relcl" for one in name.rights) else ():
        for relative in (
            token.doc[token.i + 2 : token.i + 3] if token.doc[token.i + 1 :][:1].text == "," else ()
        ):
            gender, other = known.get("relatives", {}).get(relative.text, (None, ""))
            is_its_own = relative.tag_.startswith("PREL") and relative.dep_ in ("sb", "ag")
            if gender == wrong and is_its_own:
                yield Wording(relative, wrong, edits_for(token.doc, {relative.i: other}), sure=False)
    if name.dep_.startswith("nsubj") and not any(word.lower_ in PRONOUNS for word in pair.source):
        for token in pair.target:
            if known["subjects"].get(token.lower_) == wrong and _renders_a_clause_of(pair, token, name):
                substitution = grammar_for(language).regender(token, _other(wrong))
                yield from (one._replace(sure=False) for one in _worded(token, wrong, substitution, False))


def _renders_a_clause_of(pair: Pair, pronoun: Token, name: Token) -> bool:
    """*Before leaving, Haslam was...*: a verb with no subject of its own, in the name's clause."""
    clause = (pronoun.head, *(word for word in pronoun.head.children if word.dep_ in ("cp", "mark")))
    sources = (one for word in clause for one in pair.sources_of(word))
    verbs = (verb for one in sources for verb in (one, one.head, *one.rights) if verb.tag_ in ("VBG", "VBN"))
    is_its_subject = pronoun.dep_.startswith(("nsubj", "sb")) and not any(
        word.dep_ == "expl" for word in pair.source
    )
    return is_its_subject and any(subject_of(verb) == name for verb in verbs)


def _worded(
    token: Token, gender: str, substitution: Substitution | None, is_accepted: bool
) -> Iterator[Wording]:
    if substitution and (edits := tuple(one for one in substitution.edits if not _is_of_a_name(one, token))):
        yield Wording(token, gender, edits, substitution.sure, is_accepted)


def _is_of_a_name(edit: Edit, noun: Token) -> bool:
    """A capitalised word after the noun may look like its adjective: *de la Coalition Jubilé*."""
    return edit.span.start > noun.idx + len(noun) and edit.span.of(noun.doc.text).istitle() and noun.is_lower


def _has_determiner(word: Token) -> bool:
    return any(left.dep_ in ("det", "poss") for left in word.lefts)
