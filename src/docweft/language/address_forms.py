"""A word's twins in the other form of address, from the rows of a language's `address.toml`."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import simplemma

from docweft.formats.cast import Formality
from docweft.language.locales import locale_table, locale_words

FORMALITIES: tuple[Formality, Formality] = ("informal", "formal")


class Twin(NamedTuple):
    kind: str
    """The key of its row, such as `objects` or `commands`."""
    form: Formality
    """Of the word that was given."""
    other: str
    ending: str
    """What the row matched of the word that was given."""
    is_listed: bool


@lru_cache(maxsize=1 << 14)
def twins_of(word: str, language: str, *kinds: str) -> tuple[Twin, ...]:
    """For a word in lower case. Of the rows that fit, those with the longest ending count."""
    found = [one for one in _fitting(word, language, kinds) if _leads_back(one, word, language, kinds)]
    longest = max((len(one.ending) for one in found), default=0)
    return tuple(dict.fromkeys(one for one in found if len(one.ending) == longest))


def _leads_back(twin: Twin, word: str, language: str, kinds: tuple[str, ...]) -> bool:
    """*Děkuji* is no command, since *děkujete* is the twin of *děkuješ*."""
    back = [one for one in _fitting(twin.other.lower(), language, kinds) if one.form != twin.form]
    longest = max((len(one.ending) for one in back), default=0)
    return (
        any(one.other.lower() == word for one in back if one.is_listed or len(one.ending) == longest)
        or not back
    )


def _fitting(word: str, language: str, kinds: tuple[str, ...]) -> list[Twin]:
    found, guessed = [], []
    for kind in kinds:
        for row in _rows(language, kind):
            for side, form in enumerate(FORMALITIES):
                own, other = row[side], row[1 - side]
                if own.lower() == word:
                    found.append(Twin(kind, form, other, word, is_listed=True))
                elif own[0] == "-" and word.endswith(own[1:]):
                    if len(stem := word.removesuffix(own[1:])) < 2 and not _are_marked(language):
                        continue
                    twin = Twin(kind, form, stem + other[1:], own[1:], is_listed=False)
                    if _is_borne_out(word, twin, stem + row[2][1:] if row[2:] else "", language):
                        found.append(twin)
                    elif _is_regular(word, twin, language):
                        guessed.append(twin)
    return found or guessed


def _is_borne_out(word: str, twin: Twin, infinitive: str, language: str) -> bool:
    lemmas = [lemma_of(one, language) for one in (word, twin.other)]
    if infinitive:
        is_verb_with_a_pronoun = twin.kind in ("objects", "reflexives")
        return bool(lemma_of(infinitive, language)) and (is_verb_with_a_pronoun or all(lemmas))
    are_verbs = [is_infinitive(lemma, language) for lemma in lemmas]
    if twin.kind == "inverted":
        # Only the present changes: *maak je*, but *vond je*.
        short, long = sorted((word, twin.other), key=len)
        stem, lemma = (re.sub(r"(.)\1", r"\1", one) for one in (short, lemma_of(long, language)))
        return is_infinitive(lemma, language) and lemma[:-3] == stem[:-1]
    return all(are_verbs) if _are_marked(language) else all(lemmas) and any(are_verbs)


def _is_regular(word: str, twin: Twin, language: str) -> bool:
    """The word list has gaps, so one form of a verb is enough where the ending leaves no doubt."""
    own, other = (lemma_of(one, language) for one in (word, twin.other))
    if not _are_marked(language) or (own and other):
        return False
    is_plain = twin.form == "formal" or twin.kind == "statements"
    return is_infinitive(other, language) or (
        is_infinitive(own, language) and is_plain and len(twin.ending) > 2
    )


def has_a_verbs_ending(word: str, form: Formality, language: str) -> bool:
    rows = _rows(language, "statements")
    endings = (row[FORMALITIES.index(form)] for row in rows)
    return any(word.endswith(ending[1:]) for ending in endings if ending[0] == "-")


def _are_marked(language: str) -> bool:
    return bool(locale_table(language, "address").get("verbs_are_marked"))


def is_infinitive(lemma: str, language: str) -> bool:
    return lemma.endswith(tuple(locale_words(language, "address", "infinitives")))


def lemma_of(word: str, language: str) -> str:
    """Empty for a word that the list lacks."""
    spellings = (word, word.removeprefix(locale_table(language, "address").get("negative_prefix", "")))
    known = (one for one in spellings if one and simplemma.is_known(one, lang=language))
    return next((simplemma.lemmatize(one, lang=language) for one in known), "")


@cache
def _rows(language: str, kind: str) -> list[list[str]]:
    rows = locale_table(language, "address").get(kind, "").split(";")
    return [[word.replace("_", " ") for word in row.split()] for row in rows if row.strip()]
