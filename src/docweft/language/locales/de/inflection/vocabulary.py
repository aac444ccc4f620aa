"""What a German word can be. simplemma lists the words; the model of endings declines the nouns."""

import re
from collections.abc import Iterator
from functools import lru_cache
from importlib.metadata import version
from typing import NamedTuple

from docweft.language.inflection.cells import Cells, Paradigm, cells_of
from docweft.language.inflection.lexicon import Lexicon, Row, word_set
from docweft.language.inflection.rewriting import capitalised
from docweft.language.locales.de.inflection.declensions import ADJECTIVAL, NAME, declined, is_listed, label_of
from docweft.language.locales.de.inflection.tables import DETERMINERS, ENDINGS
from docweft.language.locales.de.inflection.verbs import Verbs

_NOUN_ENDINGS = ("", "s", "es", "n", "en", "e", "er", "ern", "nen", "ns", "ens", "se", "sen", "ses", "ien")
_LINKS = ("", "s", "n", "en", "es", "e", "er", "ens")
_LAST_UMLAUT = re.compile(r"[äöüÄÖÜ](?=[^äöü]*$)")
_PLAIN_VOWELS = str.maketrans("äöüÄÖÜ", "aouAOU")
_SUFFIXES = word_set(
    """ion ionen ung ungen schaft schaften heit keit ist isten ent ant ier ieren ler ner chen lein nis tum
    ling bar sam haft innen ern ten ter ers ens den der gen ger ren sen ing ine ade age ate eur ur ik ei"""
)
_PREFIXES = word_set(
    """ab an auf aus be bei durch ein ent er ge hin her mit nach über um un unter ur ver vor zu zer wider
    miss zurück zusammen gegen vorder vorbe"""
)
TAKES_S = re.compile(r"(?:ung|heit|keit|schaft|ion|tät|ling|tum)$")
_LONGEST_WORD = 70


class Noun(NamedTuple):
    lemma: str
    forms: Paradigm
    cells: Cells
    """Those that the word in question fills."""


class Vocabulary:
    def __init__(self) -> None:
        self.lexicon = Lexicon("de", f"simplemma-{version('simplemma')}", _rows)
        self.verbs = Verbs(self.lexicon)
        self.nouns = lru_cache(maxsize=1 << 16)(self._nouns)
        self.adjective = lru_cache(maxsize=1 << 16)(self._adjective)
        self.lemmas = lru_cache(maxsize=1 << 17)(self._lemmas)
        self.split = lru_cache(maxsize=1 << 14)(self._split)

    def _lemmas(self, form: str, word_class: str) -> tuple[str, ...]:
        return tuple(r.lemma for r in self.lexicon.readings(form) if r.word_class == word_class)

    def _adjective(self, word: str) -> tuple[str, str] | None:
        """The stem and lemma of an adjective with an ending: *größeren* gives *größer* and *groß*."""
        for ending in ENDINGS:
            stem = word.removesuffix(ending)
            if stem != word and (lemmas := self.lemmas(stem, "adjective")):
                return stem, lemmas[0]
        return None

    def adjectival(self, word: str) -> str | None:
        """The stem of a noun that declines like an adjective: *Beschäftigt*."""
        found = self.adjective(word.lower())
        stem = word[: len(found[0])] if found else re.sub(r"e[mnrs]?$", "", word)
        if stem == word:
            return None
        listed = ADJECTIVAL in label_of(stem + "er").split("|") and (found or len(stem) > 4)
        return stem if listed or (found and not self._listed(word)) else None

    def is_name(self, word: str) -> bool:
        return bool(self.lemmas(word, "noun")) and label_of(word) == NAME

    def _nouns(self, word: str) -> tuple[Noun, ...]:
        """Each noun that the word is a form of, by itself or as a compound; none if it is unknown."""
        if len(word) > _LONGEST_WORD:
            return ()
        start, hyphen, last = word.rpartition("-")
        if hyphen:
            return _prefixed(start + hyphen, self.nouns(last), lower=False)
        if word[-1:].isupper():  # An abbreviation, as GmbH, has the gender of what it stands for.
            return ()
        found = self._listed(word)
        if "ss" in word:  # Swiss spelling: Strasse
            found += tuple(_with_ss(noun) for noun in self._listed(word.replace("ss", "ß")))
        parts = None if self.is_name(word) and not found else self.split(word)
        if parts is None:
            return found
        # "Gehalt" has two genders and "Wort" two plurals; the model may know just one for a compound.
        by_head = _prefixed(word[: -len(parts[1])], self.nouns(capitalised(parts[1])), lower=True)
        return tuple(dict.fromkeys(found + by_head))

    def guessed(self, word: str) -> Noun:
        """An unknown word, taken as a dictionary form."""
        declensions = (part for part in label_of(word).split("|") if ":" in part)
        forms = declined(word, next(declensions, "n:0s:0:0s"))
        return Noun(word, forms, cells_of(forms, word))

    def _listed(self, word: str) -> tuple[Noun, ...]:
        stems = [word.removesuffix(ending) for ending in _NOUN_ENDINGS if word.endswith(ending)]
        stems += [_LAST_UMLAUT.sub(lambda vowel: vowel[0].translate(_PLAIN_VOWELS), stem) for stem in stems]
        found = []
        for lemma in dict.fromkeys((*self.lemmas(word, "noun"), *stems)):
            if len(lemma) > 1 and (self.lemmas(lemma, "noun") or is_listed(lemma)):
                for declension in label_of(lemma).split("|"):
                    forms = declined(lemma, declension) if ":" in declension else ()
                    if cells := cells_of(forms, word):
                        found.append(Noun(lemma, forms, cells))
        infinitive = word.removesuffix("s")
        if infinitive.lower() in self.lemmas(infinitive.lower(), "verb"):
            forms = declined(infinitive, "n:0s:0:")
            found.append(Noun(infinitive, forms, cells_of(forms, word)))
            # Without a table it may be a noun in its own right, and those in -en are masculine: der Wagen.
            if self.is_name(infinitive):
                forms = declined(infinitive, "m:0s:0:0")
                found.append(Noun(infinitive, forms, cells_of(forms, word)))
        return tuple(found)

    def _split(self, word: str) -> tuple[str, str] | None:
        """The lemma of a compound's first part, and the rest as it is written; the longest rest wins."""
        for cut in range(2, min(len(word), _LONGEST_WORD) - 2):
            rest = word[cut:]
            is_noun = rest not in _SUFFIXES and self._listed(capitalised(rest))
            # Verteidigungs-amt, not Verteidigung-samt.
            is_link = rest[0] == "s" and TAKES_S.search(word[:cut]) and self._listed(capitalised(rest[1:]))
            if is_noun and not is_link and (modifier := self._modifier(word[:cut])):
                return modifier, rest
        return None

    def _modifier(self, start: str) -> str | None:
        lower = start.lower()
        if lower in _PREFIXES or (len(start) < 3 and lower not in ("öl", "ei")):
            return None
        stems = [start.removesuffix(link) for link in _LINKS if start.endswith(link)]
        for stem in (stem for stem in (*stems, start + "e") if len(stem) > 2 or stem == start):
            if nouns := [noun for noun in self._listed(stem) if noun.lemma.lower() != lower + "n"]:
                return min((noun.lemma for noun in nouns), key=len)
        if self.lemmas(lower, "adjective"):
            return lower
        for infinitive in (lower + "en", lower + "n"):
            if infinitive in self.lemmas(infinitive, "verb"):
                return infinitive
        compounds = (stem for stem in stems if len(stem) > 6 and self.split(stem))
        known = (stem for stem in stems if len(stem) > 3 and self.lexicon.readings(stem))
        return next(compounds, None) or next(known, None) or (lower if self.lemmas(lower, "other") else None)


def _with_ss(noun: Noun) -> Noun:
    forms = tuple((cells, form.replace("ß", "ss")) for cells, form in noun.forms)
    return Noun(noun.lemma.replace("ß", "ss"), forms, noun.cells)


def _prefixed(start: str, nouns: tuple[Noun, ...], *, lower: bool) -> tuple[Noun, ...]:
    def joined(form: str) -> str:
        return start + (form.lower() if lower else form)

    return tuple(
        Noun(joined(noun.lemma), tuple((cells, joined(form)) for cells, form in noun.forms), noun.cells)
        for noun in nouns
    )


def _rows() -> Iterator[Row]:
    """simplemma gives no word classes, but capitals and endings do. An adjective is listed by its stems."""
    from simplemma.strategies import DefaultDictionaryFactory

    lemmas = dict(DefaultDictionaryFactory().get_dictionary("de"))
    stems = {
        form[:-2]: lemma
        for form, lemma in lemmas.items()
        if form.endswith("em") and form.islower() and form[:-1] + "s" in lemmas and form not in DETERMINERS
    }
    for stem, lemma in stems.items():
        yield stem, stem if lemma == stem + "er" else lemma, "adjective", ""
    for lemma in sorted(set(lemmas.values())):
        if lemma[0].isupper():
            yield lemma, lemma, "noun", ""
    conjugated = {lemma for form, lemma in lemmas.items() if form.endswith("t") and lemma.endswith("n")}
    for form, lemma in lemmas.items():
        if lemma[0].isupper():
            if form[0].isupper() and not form.startswith(lemma):
                yield form, lemma, "noun", ""
        elif form.islower() and lemma in conjugated:
            yield form, lemma, "verb", ""
        elif form.islower() and form[:-1] not in stems and form[:-2] not in stems:
            yield form, lemma, "other", ""
