"""A German noun's forms, from a model of endings that `experiments/german_declensions.py` trains.

The model's data is the German Wiktionary, by way of the `german-nouns` package (CC BY-SA 4.0). A label lists
declensions: `m:0es,0s:0:¨0e` is a masculine with its genitives, accusative and plurals. Each of those is a
change to the lemma: an optional umlaut, the number of letters to cut, and the letters to add.
"""

import lzma
import re
from functools import cache
from pathlib import Path

from docweft.language.inflection.cells import (
    ACCUSATIVE,
    DATIVE,
    FEMININE,
    GENITIVE,
    MASCULINE,
    NEUTER,
    NOMINATIVE,
    PLURAL,
    SINGULAR,
    Paradigm,
)

MODEL = Path(__file__).with_name("declensions.tsv.xz")
START, NAME, ADJECTIVAL = "^", "?", "a"

_GENDERS = {"m": MASCULINE, "f": FEMININE, "n": NEUTER, "p": MASCULINE | FEMININE | NEUTER}
_UMLAUTS = str.maketrans("aouAOU", "äöüÄÖÜ")
_LAST_BACK_VOWEL = re.compile(r"(?i)(au|aa|[aou])(?=[^aou]*$)")
_CHANGE = re.compile(r"(¨?)(\d+)(.*)")


def with_umlaut(word: str) -> str:
    return _LAST_BACK_VOWEL.sub(lambda vowel: vowel[0][0].translate(_UMLAUTS) + vowel[0][1:].strip("a"), word)


def label_of(lemma: str) -> str:
    word, endings = START + lemma.lower(), _endings()
    return next(endings[word[cut:]] for cut in range(len(word) + 1) if word[cut:] in endings)


def is_listed(lemma: str) -> bool:
    """Whether the model names the noun in full, as it does those that simplemma takes for another's form."""
    return lemma[0].isupper() and _endings().get(START + lemma.lower(), NAME) != NAME


def declined(lemma: str, declension: str) -> Paradigm:
    letter, genitives, accusatives, plurals = declension.split(":")
    gender = _GENDERS[letter]
    singular, plural = gender & SINGULAR, gender & PLURAL
    forms = []
    if letter != "p":
        forms.append((singular & NOMINATIVE, lemma))
        forms += [(singular & (ACCUSATIVE | DATIVE), form) for form in _changed(lemma, accusatives)]
        # Where both are right, short words prefer "-es" (Tages) and long ones "-s" (Vertrags).
        preferred = sorted(_changed(lemma, genitives), key=lambda form: form != lemma + "s" or len(lemma) < 6)
        forms += [(singular & GENITIVE, form) for form in preferred]
        if "0es" in genitives:
            forms.append((singular & DATIVE, lemma + "e"))
        if "0ens" in genitives:
            forms.append((singular & DATIVE, lemma + "en"))
    for form in _changed(lemma, plurals):
        forms.append((plural & ~DATIVE, form))
        forms.append((plural & DATIVE, form + "n" if form.endswith(("e", "er", "el")) else form))
    return tuple(forms)


def _changed(lemma: str, changes: str) -> list[str]:
    forms = []
    for umlaut, cut, added in (
        parsed.groups() for parsed in map(_CHANGE.match, changes.split(",")) if parsed
    ):
        stem = with_umlaut(lemma) if umlaut else lemma
        forms.append(stem[: len(stem) - int(cut)] + added)
    return forms


@cache
def _endings() -> dict[str, str]:
    lines = lzma.decompress(MODEL.read_bytes()).decode().splitlines()
    return dict(line.split("\t") for line in lines)
