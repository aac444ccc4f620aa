"""Puts a verb into the imperfect or a perfective past. Where the grammar is not plain, it declines."""

from __future__ import annotations

from docweft.document import Edit, Span
from docweft.language.inflection.conjugation import conjugated, participle_of, readings
from docweft.language.inflection.tenses import TargetVerb, merged, tense_words, with_finite
from docweft.language.locales import locale_module
from docweft.language.pairs import span_of


def recast(verb: TargetVerb, language: str, *, perfective: bool, literary: bool = False) -> tuple[Edit, ...]:
    """From the present or the other aspect. A `literary` French text takes the passé simple."""
    finite = verb.finite
    if verb.is_shared or _is_of_two_verbs(verb, language):
        return ()
    perfect = locale_module(language, "perfect")
    if perfective and perfect and not (literary and verb.person[0] == "3"):
        return tuple(perfect.as_perfect(verb))
    form = conjugated(language, verb.lemma, ("J" if perfective else "I") + verb.person)
    if not form or _shares_its_helper(verb, language):
        return ()
    edits = with_finite(finite, form, language)
    if edits and verb.participle:
        before = finite.doc[verb.participle.i - 1]
        if not all(
            one.lower_ in tense_words(language, "before_participles") or one.pos_ == "ADV"
            for one in finite.doc[finite.i + 1 : before.i + 1]
        ):
            return ()
        return merged([*edits, Edit(Span(span_of(before).end, span_of(verb.participle).end), "")])
    return edits


def _is_of_two_verbs(verb: TargetVerb, language: str) -> bool:
    """*Fondait* is of *fonder* and of *fondre*. The source has settled *fue* and *suis*."""
    forms = readings(verb.participle or verb.finite, language)
    slots = {slot for lemma, slot in forms if lemma == verb.lemma}
    rivals = {lemma for lemma, slot in forms if slot in slots} - {verb.lemma}
    return bool(rivals) and verb.lemma not in tense_words(language, "settled")


def _shares_its_helper(verb: TargetVerb, language: str) -> bool:
    """As in *a ouvert la porte et allumé la lampe*."""
    if verb.participle is None or verb.lemma in tense_words(language, "copulas"):
        return False
    doc = verb.finite.doc
    return any(
        word.lower_ in tense_words(language, "joiners")
        and word.nbor().pos_ == "VERB"
        and participle_of(word.nbor(), language)
        for word in doc[verb.participle.i : -1]
    )
