"""Puts a verb into the imperfect or a perfective past. Where the grammar is not plain, it declines."""

from __future__ import annotations

from typing import TYPE_CHECKING

from docweft.discourse.tense.conjugation import conjugated, participle_of, readings
from docweft.discourse.tense.target import JOINERS, WITH_EITHER, WITH_ETRE, TargetVerb, is_reflexive
from docweft.document import Edit, Span
from docweft.language.inflection import grammar_for
from docweft.language.inflection.rewriting import cased_like, edits_for, plain
from docweft.language.inflection.romance import french_elision
from docweft.language.pairs import span_of
from docweft.language.phrase_lists import listed

if TYPE_CHECKING:
    from spacy.tokens import Token

_BEFORE_PARTICIPLE = listed(
    """pas, plus, jamais, rien, guère, aussi, également, déjà, toujours, encore, même, bien, donc, alors,
    cependant, toutefois"""
)
_OBJECTS = frozenset({"la", "les", "l'", "me", "m'", "te", "t'", "nous", "vous"})
_PRONOUN_GENDERS = {"il": "m", "ils": "m", "elle": "f", "elles": "f", "cela": "m", "ça": "m", "on": "m"}


def recast(verb: TargetVerb, language: str, *, perfective: bool, literary: bool = False) -> tuple[Edit, ...]:
    """From the present or the other aspect. A `literary` French text takes the passé simple."""
    finite = verb.finite
    if verb.is_shared or _is_of_two_verbs(verb, language):
        return ()
    if perfective and language == "fr" and not (literary and verb.person[0] == "3"):
        return _as_perfect(verb)
    form = conjugated(language, verb.lemma, ("J" if perfective else "I") + verb.person)
    if not form or _shares_its_helper(verb):
        return ()
    edits = _with_finite(finite, form, language)
    if edits and verb.participle:
        before = finite.doc[verb.participle.i - 1]
        if not all(
            one.lower_ in _BEFORE_PARTICIPLE or one.pos_ == "ADV"
            for one in finite.doc[finite.i + 1 : before.i + 1]
        ):
            return ()
        return _merged([*edits, Edit(Span(span_of(before).end, span_of(verb.participle).end), "")])
    return edits


def _is_of_two_verbs(verb: TargetVerb, language: str) -> bool:
    """*Fondait* is of *fonder* and of *fondre*. The source has settled *fue* and *suis*."""
    forms = readings(verb.participle or verb.finite, language)
    slots = {slot for lemma, slot in forms if lemma == verb.lemma}
    rivals = {lemma for lemma, slot in forms if slot in slots} - {verb.lemma}
    return bool(rivals) and verb.lemma not in ("être", "ser", "ir")


def _as_perfect(verb: TargetVerb) -> tuple[Edit, ...]:
    finite, doc = verb.finite, verb.finite.doc
    if (
        verb.lemma in WITH_EITHER
        or _may_follow_its_object(verb)
        or doc.text.startswith("-", span_of(finite).end)
    ):
        return ()
    is_pronominal = is_reflexive(finite)
    takes_etre = verb.lemma in WITH_ETRE or is_pronominal
    gender = _subject_gender(finite) if takes_etre else "m"
    number = verb.person[1] if takes_etre else "s"
    if is_pronominal and (gender, number) != ("m", "s"):  # it agrees only if the pronoun is the direct object
        return ()
    participle = conjugated("fr", verb.lemma, f"K{gender}{number}")
    helper = conjugated("fr", "être" if takes_etre else "avoir", f"P{verb.person}")
    if not participle or not helper or not (edits := _with_finite(finite, helper, "fr")):
        return ()
    last = finite
    while last.i + 1 < len(doc) and _goes_before_participle(doc[last.i + 1], verb):
        last = doc[last.i + 1]
    end = span_of(last).end
    return _merged(
        [*edits, Edit(Span(end, end), " " + (participle.upper() if finite.is_upper else participle))]
    )


def _goes_before_participle(word: Token, verb: TargetVerb) -> bool:
    """*N'a plus été*, but *a été plus grand*."""
    if word.lower_ == "plus":
        before = word.doc[max(verb.finite.i - 3, 0) : verb.finite.i]
        return word.i == verb.finite.i + 1 and any(plain(one.lower_) in ("ne", "n'") for one in before)
    is_degree = word.lower_ in ("aussi", "bien") and word.head.i > word.i
    return word.lower_ in _BEFORE_PARTICIPLE and not is_degree


def _with_finite(finite: Token, form: str, language: str) -> tuple[Edit, ...]:
    doc = finite.doc
    words = {finite.i: cased_like(form, finite.text)}
    if language == "fr":
        previous = plain(doc[finite.i - 1].lower_) if finite.i else ""
        if previous in ("c'", "ce") or (previous == "l'" and not french_elision.elides(form)):
            return ()
        french_elision.join(doc, words)
    return edits_for(doc, words)


def _shares_its_helper(verb: TargetVerb) -> bool:
    """As in *a ouvert la porte et allumé la lampe*."""
    if verb.participle is None or verb.lemma in ("être", "ser"):
        return False
    doc, language = verb.finite.doc, verb.finite.doc.lang_
    return any(
        word.lower_ in JOINERS and word.nbor().pos_ == "VERB" and participle_of(word.nbor(), language)
        for word in doc[verb.participle.i : -1]
    )


def _may_follow_its_object(verb: TargetVerb) -> bool:
    """The participle would have to agree with it."""
    finite = verb.finite
    if verb.lemma == "être" or verb.lemma in WITH_ETRE:
        return False
    previous = finite.doc[finite.i - 1]
    if finite.i and plain(previous.lower_) in _OBJECTS:
        return not (previous.lower_ in ("nous", "vous") and verb.person in ("1p", "2p"))
    is_relative = finite.dep_.startswith("acl")
    return any(
        plain(one.lower_) in ("que", "qu'") and (is_relative or one.pos_ == "PRON") for one in finite.lefts
    )


def _subject_gender(finite: Token) -> str | None:
    clause = finite.head if finite.dep_ in ("cop", "aux:pass") else finite
    subject = next((one for one in clause.children if one.dep_.startswith(("nsubj", "expl:subj"))), None)
    if subject is None or subject.conjuncts:
        return None
    if subject.pos_ == "NOUN":
        return grammar_for("fr").features(subject).gender
    return _PRONOUN_GENDERS.get(subject.lower_)


def _merged(edits: list[Edit]) -> tuple[Edit, ...]:
    """Edits that touch become one."""
    merged = edits[:1]
    for edit in edits[1:]:
        if (last := merged[-1]).span.end == edit.span.start:
            merged[-1] = Edit(Span(last.span.start, edit.span.end), last.replacement + edit.replacement)
        else:
            merged.append(edit)
    return tuple(merged)
