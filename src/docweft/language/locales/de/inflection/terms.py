"""Declines German terms of one word or several: *Rechnung*, *juristische Person*, *Stand der Technik*."""

import re

from docweft.language.inflection.cells import (
    ANY,
    FEMININE,
    MASCULINE,
    NOMINATIVE,
    PLURAL,
    SINGULAR,
    Cells,
    Paradigm,
    cells_of,
    each,
    form_in,
    genders_of,
    narrowed,
)
from docweft.language.inflection.phrases import Term
from docweft.language.inflection.rewriting import cased_like, inclusive_plural
from docweft.language.locales.de.inflection import tables
from docweft.language.locales.de.inflection.declensions import with_umlaut
from docweft.language.locales.de.inflection.vocabulary import Noun, Vocabulary

_SAFE_ENDINGS = re.compile(r"(?:ung|heit|keit|schaft|tion|ität|ismus|chen|lein|ing|ator|erin)$")
_OF_EITHER_SEX = ("mensch", "gast", "fan", "star", "teenager", "boss", "ling", "vormund", "engel", "typ")
"""Masculines that are said of women too, though a word list may know a rare feminine."""
_COUNTERPARTS = {"mann": "frau", "herr": "frau", "vater": "mutter", "bruder": "schwester", "sohn": "tochter"}


def head_of(words: list[str]) -> int:
    """The last capitalised word before any preposition, article or other small word."""
    head = 0
    for index, word in enumerate(words):
        if word[0].isupper():
            head = index
        elif words[head][0].isupper() and index:
            break
    return head


class Terms:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def stem(self, adjective: str) -> str:
        """*hoh* for *hoch*, *teur* for *teuer*."""
        stems = [
            form.form for form in self.vocabulary.lexicon.forms(adjective) if form.word_class == "adjective"
        ]
        return min(stems, key=len) if stems and adjective not in stems else adjective

    def term(self, term: str, declension: tables.Declension, replaced: str) -> Term:
        words = term.split()
        if len(words) > 1 and words[0] in ("der", "die", "das"):
            words = words[1:]
        head = head_of(words)
        stems = {i: found[0] for i in range(head) if (found := self.vocabulary.adjective(words[i].lower()))}
        # The adjective of "neuer Workspace" gives the gender away.
        told = NOMINATIVE
        for index, stem in stems.items():
            told = narrowed(told, cells_of(tables.adjective_forms(stem, "strong"), words[index].lower()))
        forms, known, regular = self._head_forms(words[head], told, declension)
        if self._is_woman(replaced) and (sexes := self.both_sexes(words[head], declension)):
            forms = tuple((cells & FEMININE, form) for cells, form in sexes if cells & FEMININE)
        paradigm = []
        for cell in each(ANY):
            if form := form_in(forms, cell):
                inflected = {
                    i: form_in(tables.adjective_forms(stem, declension), cell) for i, stem in stems.items()
                }
                cased = [cased_like(inflected.get(i) or word, word) for i, word in enumerate(words)]
                paradigm.append((cell, " ".join([*cased[:head], form, *words[head + 1 :]])))
        return Term(tuple(paradigm), known, regular)

    def both_sexes(self, word: str, declension: tables.Declension) -> Paradigm:
        """*Arzt* and *Ärztin*, or *der* and *die Angestellte*; empty for other nouns."""
        if stem := self.vocabulary.adjectival(word):
            return _of_people(tables.adjective_forms(stem, declension))
        for noun in self.vocabulary.nouns(word):
            is_masculine = bool(noun.cells & MASCULINE)
            for other in self._counterparts(noun.lemma, is_masculine=is_masculine):
                wanted = FEMININE if is_masculine else MASCULINE
                for found in self.vocabulary.nouns(other):
                    if found.lemma == other and found.cells & wanted & SINGULAR:
                        return noun.forms + found.forms
        return ()

    def _counterparts(self, lemma: str, *, is_masculine: bool) -> list[str]:
        pairs = _COUNTERPARTS.items() if is_masculine else [(f, m) for m, f in _COUNTERPARTS.items()]
        for own, other in pairs:
            if lemma.lower().endswith(own):
                return [cased_like(lemma[: -len(own)].lower() + other, lemma)]
        if lemma.lower().endswith(_OF_EITHER_SEX):
            return []
        if is_masculine:
            stem = lemma.removesuffix("e")
            return [stem + "in", with_umlaut(stem) + "in"]
        stem = lemma.removesuffix("in")
        plain = stem.translate(str.maketrans("äöüÄÖÜ", "aouAOU"))
        return [stem, stem + "e", plain, plain + "e"] if stem != lemma else []

    def _is_woman(self, word: str) -> bool:
        return word.endswith(("in", "innen")) and any(
            noun.cells & FEMININE and self.both_sexes(word, "strong") for noun in self.vocabulary.nouns(word)
        )

    def _head_forms(
        self, word: str, told: Cells, declension: tables.Declension
    ) -> tuple[Paradigm, bool, bool]:
        """The forms, and whether the gender and the forms are known."""
        if plural := inclusive_plural(word, "de"):
            return ((FEMININE & SINGULAR, word), (FEMININE & PLURAL, plural)), True, True
        nouns = [noun for noun in self.vocabulary.nouns(word) if noun.cells & told]
        stem = self.vocabulary.adjectival(word)
        if stem and all(noun.lemma == stem + "e" for noun in nouns):
            return _of_people(tables.adjective_forms(stem, declension)), True, True
        if nouns:
            noun = min(nouns, key=lambda noun: (noun.lemma != word, form_in(noun.forms, PLURAL) is None))
            plurals = [other for other in nouns if other.lemma != word]
            if plurals and form_in(noun.forms, PLURAL) is None:
                noun = plurals[0]
            return _in_its_number(noun, word), True, True
        noun = self.vocabulary.guessed(word)
        gender = genders_of(narrowed(told, SINGULAR))
        forms = noun.forms
        if word.isupper() or not noun.cells & gender:
            forms = ((narrowed(gender, genders_of(noun.cells), MASCULINE), word),)
        return forms, told != NOMINATIVE or _SAFE_ENDINGS.search(word) is not None, False


def _in_its_number(noun: Noun, word: str) -> Paradigm:
    """A term listed in the plural (Daten) stays plural."""
    return noun.forms if noun.lemma == word else tuple(pair for pair in noun.forms if pair[0] & PLURAL)


def _of_people(forms: Paradigm) -> Paradigm:
    people = MASCULINE | FEMININE
    return tuple((cells & people, form) for cells, form in forms if cells & people)
