"""The tense of the verb that translates an English one.

Tenses are read from the word list, since the taggers take many an imperfect or simple past for a present.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from docweft.discourse.tense.english import VerbPhrase
from docweft.language.inflection.conjugation import finite_readings, participle_of
from docweft.language.inflection.tenses import (
    IMPERFECT,
    PERFECT,
    PRESENT,
    PRETERITE,
    TargetVerb,
    is_reflexive,
    tense_words,
)
from docweft.language.locales import locale_table
from docweft.language.pairs import Pair

if TYPE_CHECKING:
    from spacy.tokens import Token

_SIMPLE = {"P": PRESENT, "I": IMPERFECT, "J": PRETERITE, "F": "future", "C": "conditional"}
_COMPOUND = {"P": PERFECT, "I": "pluperfect", "J": "pluperfect", "F": "future", "C": "conditional"}
_LONGEST_GAP = 5


def target_verb(pair: Pair, phrase: VerbPhrase, language: str) -> TargetVerb | None:
    particles = (one for one in phrase.main.rights if one.dep_ == "prt")
    for word in (word for verb in (*reversed(phrase.verbs), *particles) for word in pair.targets_of(verb)):
        helper = _helper_of(word, language) if participle_of(word, language) else None
        is_verb = word.pos_ in ("VERB", "AUX") or _has_only_past_readings(word, language)
        if (helper or is_verb) and (found := _read(helper or word, phrase, language)):
            return found
        if (first := _first_conjunct(word, language)) and (found := _read(first, phrase, language)):
            return found._replace(is_shared=True)
    return None


def _first_conjunct(word: Token, language: str) -> Token | None:
    """The auxiliary of the nearest participle before one that follows *et* or a comma."""
    if (
        not word.i
        or word.nbor(-1).lower_ not in tense_words(language, "joiners")
        or not participle_of(word, language)
    ):
        return None
    earlier = (one for one in reversed(word.doc[word.sent.start : word.i]) if participle_of(one, language))
    helpers = (_helper_of(one, language) for one in earlier)
    return next(filter(None, helpers), None) if word.dep_ == "conj" else None


def _has_only_past_readings(word: Token, language: str) -> bool:
    slots = [slot for _, slot in finite_readings(word, language)]
    return (
        bool(slots)
        and all(slot[0] in "IJ" for slot in slots)
        and word.text.endswith(tuple(tense_words(language, "past_endings")))
    )


def _may_intervene(token: Token, language: str) -> bool:
    word = token.lower_.strip("-")
    return (
        token.pos_ == "ADV"
        or not word
        or word.removeprefix("t-") in tense_words(language, "between")
        or word in ('"', "«")
    )


def _auxiliaries(language: str) -> frozenset[str]:
    return tense_words(language, "perfect_auxiliaries", "passive_auxiliaries")


def _helper_of(participle: Token, language: str) -> Token | None:
    for token in reversed(participle.doc[max(participle.i - _LONGEST_GAP, 0) : participle.i]):
        if any(one[0] in _auxiliaries(language) for one in finite_readings(token, language)):
            return token
        if not _may_intervene(token, language):
            break
    return next(
        (one for one in participle.lefts if one.dep_.startswith("aux") and finite_readings(one, language)),
        None,
    )


def _participle_after(finite: Token, language: str) -> Token | None:
    for token in finite.doc[finite.i + 1 : finite.i + 1 + _LONGEST_GAP]:
        if participle_of(token, language) and token.lower_ not in tense_words(language, "no_participles"):
            return token
        if not _may_intervene(token, language):
            break
    if finite.dep_.startswith("aux") and finite.head.i > finite.i and participle_of(finite.head, language):
        between = finite.doc[finite.i : finite.head.i]
        return next((one for one in between if one.lower_ in tense_words(language, "been")), finite.head)
    return None


def _read(finite: Token, phrase: VerbPhrase, language: str) -> TargetVerb | None:
    options = finite_readings(finite, language)
    if not options:
        return None
    is_mine = phrase.subject is not None and phrase.subject.lower_ == "i"
    is_past = phrase.verbs[0].tag_ == "VBD" and locale_table(language, "tense").get(
        "past_like_present", False
    )
    lemma, slot = max(
        options,
        key=lambda one: (
            one[0] in tense_words(language, "going") and phrase.main.lemma_ == "go",
            one[0] in _auxiliaries(language),
            is_past and one[1][0] == "J",
            is_mine and one[1][0] == options[0][1][0] and one[1][1] == "1",
        ),
    )
    is_auxiliary = lemma in tense_words(language, "perfect_auxiliaries", "second_auxiliaries")
    participle = _participle_after(finite, language) if is_auxiliary else None
    main = participle_of(participle, language) if participle else None
    if main and (
        lemma in tense_words(language, "perfect_auxiliaries")
        or main in tense_words(language, "with_second", "with_either")
        or is_reflexive(finite, language)
    ):
        return TargetVerb(finite, participle, main, slot[1:], _COMPOUND.get(slot[0], "subjunctive"))
    return TargetVerb(finite, None, lemma, slot[1:], _SIMPLE.get(slot[0], "subjunctive"))
