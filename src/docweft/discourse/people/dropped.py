"""Into English: *he* or *she* for a subject that the source leaves out."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Token

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Candidate, Change, Evidence, Fault
from docweft.discourse.turns import member_named
from docweft.language.coreference.lexicon import PRONOUNS, first_name_gender, stated_gender
from docweft.language.inflection import grammar_for
from docweft.language.inflection.cells import features_of
from docweft.language.inflection.rewriting import cased_like, edits_for
from docweft.language.inflection.romance.loading import romance_rules
from docweft.language.locales import locale_table, locale_words
from docweft.language.pairs import Pair, span_of

_PERSONAL = {
    "m": {"it": "he", "its": "his", "itself": "himself"},
    "f": {"it": "she", "its": "her", "itself": "herself"},
}
_OTHER = {"he": "she", "his": "her", "himself": "herself", "she": "he", "herself": "himself", "her": "his"}
_REACH = 6
"""In sentences since the person was last the subject."""


class _Known(NamedTuple):
    gender: str | None
    sentence: int
    token: Token


def supplied_subjects(bitext: Bitext, brief: Brief) -> Iterator[Candidate | Fault]:
    """A subject that is left out is the last one, unless its own adjectives say otherwise."""
    language = brief.languages.source
    topic: _Known | None = None
    rivals: set[str | None] = set()
    for sentence, pair in enumerate(bitext):
        for token in pair.source:
            gender = _gender(pair, token, brief) if token.pos_ in ("NOUN", "PROPN", "PRON") else None
            is_subject = token.dep_ == "nsubj" and token.head.dep_ in ("ROOT", "conj")
            if gender and (is_subject or topic is None):
                topic, rivals = _Known(gender, sentence, token), set()
            elif gender or (is_subject and token.pos_ == "PROPN"):
                rivals.add(gender)
            elif (pronoun := _supplied_pronoun(pair, token, language)) is not None:
                if pronoun.lower_ == "it" and not (
                    topic and _is_of_a_person(bitext, sentence, token, pronoun, topic)
                ):
                    continue
                shown = (
                    (features_of(word.cells).gender, word.index)
                    for word in romance_rules(language).predicates(token)
                )
                if own := next((_Known(one, sentence, pair.source[at]) for one, at in shown if one), None):
                    topic, rivals = own, set()
                known = topic if topic and sentence - topic.sentence <= _REACH else None
                if known is None or known.gender != stated_gender(pronoun):
                    yield _doubted(
                        pair,
                        sentence,
                        pronoun,
                        known,
                        is_clear=known is not None and rivals <= {known.gender},
                    )


def _is_of_a_person(bitext: Bitext, sentence: int, verb: Token, it: Token, topic: _Known) -> bool:
    """Whether an *it* does what only people do, or goes on with a person's deeds where no thing could."""
    said = [it.head, *(one for one in it.head.children if one.dep_ == "acomp")]
    if topic.gender not in _PERSONAL or not it.dep_.startswith("nsubj") or sentence - topic.sentence > _REACH:
        return False
    of_people = locale_words(it.lang_, "genders", "of_people")
    if any(one.lemma_ in of_people or one.lower_ in of_people for one in said):
        return True
    since = [one for pair in bitext[topic.sentence : sentence] for one in pair.source] + list(
        verb.doc[: verb.i]
    )
    return (
        "Tense=Past" in verb.morph
        and sentence - topic.sentence <= 1
        and any(one.dep_ == "dobj" for one in it.head.children)
        and it.head.lemma_ not in locale_words(it.lang_, "genders", "impersonal")
        and not any(
            one.pos_ == "NOUN" and one.dep_ in ("nsubj", "obj") and one != topic.token for one in since
        )
    )


def _subjects(language: str) -> dict[str, str]:
    return dict(locale_table(language, "people")["subjects"])


def _gender(pair: Pair, token: Token, brief: Brief) -> str | None:
    """Of a word for one person; None for any other, and for the likes of *la víctima*."""
    language = brief.languages.source
    if token.lower_ in _subjects(language):
        return _subjects(language)[token.lower_]
    if token.dep_ == "flat" or token.pos_ == "PRON":
        return None
    if token.pos_ == "PROPN":
        member = member_named(brief.cast, token.text)
        return (member and member.gender) or first_name_gender(token.text)
    gender, number = grammar_for(language).features(token)
    is_person = romance_rules(language).other_gender(token) and any(
        one.lower_ != "it" for one in pair.targets_of(token)
    )
    stated = next(filter(None, map(stated_gender, pair.targets_of(token))), None)
    return (
        (stated or (gender if is_person and token.dep_ in ("nsubj", "obj", "appos") else None))
        if number == "sg"
        else None
    )


def _supplied_pronoun(pair: Pair, verb: Token, language: str) -> Token | None:
    """The *he*, *she* or *it* that the translation gives to a verb that has no subject."""
    if verb.pos_ not in ("VERB", "AUX") or not {"Person=3", "Number=Sing"} <= set(verb.morph):
        return None
    clause = verb.head if verb.dep_ in ("aux", "cop") else verb
    # Parsers take the object of "no dijo nada" for its subject. The translation shows what it is.
    subjects = (word for word in clause.children if word.dep_ in ("nsubj", "csubj"))
    if any(word < verb or all(one.dep_ != "dobj" for one in pair.targets_of(word)) for word in subjects):
        return None
    for word in (*pair.targets_of(verb), *pair.targets_of(clause)):
        governor = word if word.pos_ == "VERB" or word.dep_ == "ROOT" else word.head
        for one in (word, *governor.lefts, *word.lefts):
            if one.lower_ in ("he", "she", "it") and all(
                source.lower_ not in _subjects(language) for source in pair.sources_of(one)
            ):
                return one
    return None


def _doubted(
    pair: Pair, sentence: int, pronoun: Token, known: _Known | None, *, is_clear: bool
) -> Candidate | Fault:
    if known is None or known.gender == "x":
        message = f"The source has no subject here and gives no gender; “{pronoun}” is a guess."
        return Fault("pronoun", "note", message, sentence, span_of(pronoun), rule="guessed-gender")
    others = _PERSONAL[known.gender] if pronoun.lower_ == "it" and known.gender else _OTHER
    words = {
        word.i: cased_like(others[word.lower_], word.text)
        for word in pronoun.head.subtree
        if word == pronoun
        or (
            PRONOUNS.get(word.lower_) == pronoun.lower_
            and (word.tag_ == "PRP$" or word.lower_.endswith("self"))
        )
    }
    changes = tuple(Change(sentence, edit) for edit in edits_for(pair.target, words))
    message = f"“{pronoun}” does not fit the subject that the source leaves out; see “{known.token}”."
    evidence = (Evidence(known.sentence, span_of(known.token), None, known.token.text),)
    signs = {"gender": is_clear, "near": known.sentence - sentence, "shown_here": known.sentence == sentence}
    span = span_of(pronoun)
    return Candidate(
        "pronoun",
        "supplied-subject",
        message,
        sentence,
        span,
        None,
        evidence,
        changes,
        signs,
        reads_context=True,
    )
