"""Verb forms, looked up by slot: `P3s` is the present tense, third person singular."""

from docweft.language.inflection.cells import PLURAL, SINGULAR, Paradigm
from docweft.language.inflection.lexicon import Lexicon

_TENSES = "PIJFCSTYWGK"
"""Present, imperfect, simple past, future, conditional, two subjunctives, imperative, infinitive, gerund
and past participle: the order in which an ambiguous form is read."""


def slots(lexicon: Lexicon, word: str) -> list[tuple[str, str]]:
    """Each verb that the word may be a form of, with the slot; the likelier tenses first."""
    found = [
        (reading.lemma, slot)
        for reading in lexicon.readings(word)
        if reading.word_class == "verb"
        for slot in reading.tag.split()
    ]
    return sorted(found, key=lambda pair: (_TENSES.index(pair[1][0]), "3" not in pair[1]))


def verb_form(lexicon: Lexicon, lemma: str, slot: str) -> str | None:
    verbs = (reading for reading in lexicon.forms(lemma) if reading.word_class == "verb")
    return next((reading.form for reading in verbs if slot in reading.tag.split()), None)


def third_person(lexicon: Lexicon, word: str) -> Paradigm:
    """The singular and plural of a verb in the third person.

    Empty for any other word, and for one that is both: *pressent* is of *pressentir* and of *presser*.
    """
    found = [(lemma, slot) for lemma, slot in slots(lexicon, word) if slot[1:] in ("3s", "3p")]
    if len({slot[1:] for _, slot in found}) > 1:
        return ()
    # Of two verbs, the commoner has the shorter name: "étaient" is of "être" rather than of "étayer".
    for lemma, slot in sorted(found, key=lambda pair: len(pair[0])):
        if slot[1:] == "3s" and (plural := verb_form(lexicon, lemma, f"{slot[0]}3p")):
            return (SINGULAR, word), (PLURAL, plural)
        if slot[1:] == "3p" and (singular := verb_form(lexicon, lemma, f"{slot[0]}3s")):
            return (SINGULAR, singular), (PLURAL, word)
    return ()
