"""The tense of the French or Spanish verb that translates an English one.

Tenses are read from the word list, since the taggers take many an imperfect or simple past for a present.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from docweft.discourse.tense.conjugation import finite_readings, participle_of
from docweft.discourse.tense.english import VerbPhrase
from docweft.document import Span
from docweft.language.pairs import Pair, span_of
from docweft.language.phrase_lists import listed

if TYPE_CHECKING:
    from spacy.tokens import Token

LANGUAGES = ("es", "fr")
PRESENT, IMPERFECT, PERFECT, PRETERITE = "present", "imperfect", "perfect", "preterite"
"""The perfect is the passé composé, and the preterite the passé simple."""
_SIMPLE = {"P": PRESENT, "I": IMPERFECT, "J": PRETERITE, "F": "future", "C": "conditional"}
_COMPOUND = {"P": PERFECT, "I": "pluperfect", "J": "pluperfect", "F": "future", "C": "conditional"}

WITH_ETRE = listed(
    """aller, arriver, décéder, devenir, entrer, intervenir, mourir, naître, partir, parvenir, redevenir,
    rentrer, repartir, rester, retomber, revenir, survenir, tomber, venir, advenir"""
)
WITH_EITHER = listed(
    """apparaître, demeurer, descendre, monter, passer, remonter, ressortir, retourner, sortir"""
)
_PERFECT_AUXILIARIES = ("avoir", "haber")
_PASSIVE_AUXILIARIES = ("être", "ser", "estar")
_BETWEEN = listed(
    """pas, plus, jamais, rien, tout, tous, toutes, été, sido, t, il, elle, ils, elles, on, je, nous, vous"""
)
JOINERS = ("et", "ou", "puis", "mais", "y", "o", ",")
_LONGEST_GAP = 5


class TargetVerb(NamedTuple):
    finite: Token
    participle: Token | None
    """Of a compound tense: *été* in *a été construit*."""
    lemma: str
    """Of the participle, if there is one."""
    person: str
    """Such as `3s`."""
    tense: str
    is_shared: bool = False
    """Whether it borrows an earlier verb's auxiliary: *allumé* in *a ouvert la porte et allumé la lampe*."""

    @property
    def is_perfective(self) -> bool | None:
        """None for any tense but the imperfect and the two that compete with it."""
        return {PERFECT: True, PRETERITE: True, IMPERFECT: False}.get(self.tense)

    @property
    def span(self) -> Span:
        return span_of(self.finite, self.participle)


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
    if not word.i or word.nbor(-1).lower_ not in JOINERS or not participle_of(word, language):
        return None
    earlier = (one for one in reversed(word.doc[word.sent.start : word.i]) if participle_of(one, language))
    helpers = (_helper_of(one, language) for one in earlier)
    return next(filter(None, helpers), None) if word.dep_ == "conj" else None


def is_reflexive(finite: Token) -> bool:
    before = [one.lower_.rstrip("'’") for one in finite.doc[max(finite.i - 3, 0) : finite.i]]
    words = [word for word in before if word not in ("n", "ne", "en", "y", "le", "la", "les", "l")][-2:]
    if words[-1:] in (["se"], ["s"]):
        return True
    return words in (["je", "me"], ["je", "m"], ["tu", "te"], ["tu", "t"], ["nous"] * 2, ["vous"] * 2)


def _has_only_past_readings(word: Token, language: str) -> bool:
    slots = [slot for _, slot in finite_readings(word, language)]
    return (
        bool(slots)
        and all(slot[0] in "IJ" for slot in slots)
        and word.text.endswith(("ait", "aient", "ó", "aba"))
    )


def _may_intervene(token: Token) -> bool:
    word = token.lower_.strip("-")
    return token.pos_ == "ADV" or not word or word.removeprefix("t-") in _BETWEEN or word in ('"', "«")


def _helper_of(participle: Token, language: str) -> Token | None:
    for token in reversed(participle.doc[max(participle.i - _LONGEST_GAP, 0) : participle.i]):
        if any(
            one[0] in _PERFECT_AUXILIARIES + _PASSIVE_AUXILIARIES for one in finite_readings(token, language)
        ):
            return token
        if not _may_intervene(token):
            break
    return next(
        (one for one in participle.lefts if one.dep_.startswith("aux") and finite_readings(one, language)),
        None,
    )


def _participle_after(finite: Token, language: str) -> Token | None:
    for token in finite.doc[finite.i + 1 : finite.i + 1 + _LONGEST_GAP]:
        if participle_of(token, language) and token.lower_ != "plus":
            return token
        if not _may_intervene(token):
            break
    if finite.dep_.startswith("aux") and finite.head.i > finite.i and participle_of(finite.head, language):
        between = finite.doc[finite.i : finite.head.i]
        return next((one for one in between if one.lower_ in ("été", "sido")), finite.head)
    return None


def _read(finite: Token, phrase: VerbPhrase, language: str) -> TargetVerb | None:
    options = finite_readings(finite, language)
    if not options:
        return None
    is_mine = phrase.subject is not None and phrase.subject.lower_ == "i"
    is_past = phrase.verbs[0].tag_ == "VBD" and language == "es"  # "hablamos" is present or past
    lemma, slot = max(
        options,
        key=lambda one: (
            one[0] == "ir" and phrase.main.lemma_ == "go",
            one[0] in _PERFECT_AUXILIARIES + _PASSIVE_AUXILIARIES,
            is_past and one[1][0] == "J",
            is_mine and one[1][0] == options[0][1][0] and one[1][1] == "1",
        ),
    )
    participle = _participle_after(finite, language) if lemma in (*_PERFECT_AUXILIARIES, "être") else None
    main = participle_of(participle, language) if participle else None
    if main and (lemma != "être" or main in WITH_ETRE + WITH_EITHER or is_reflexive(finite)):
        return TargetVerb(finite, participle, main, slot[1:], _COMPOUND.get(slot[0], "subjunctive"))
    return TargetVerb(finite, None, lemma, slot[1:], _SIMPLE.get(slot[0], "subjunctive"))
