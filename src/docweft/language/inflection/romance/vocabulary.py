"""What a French or Spanish word can be, from the word alone, and a sentence as a list of such words."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from docweft.language.inflection import verbs
from docweft.language.inflection.cells import (
    ANY,
    FEMININE,
    MASCULINE,
    PLURAL,
    SINGULAR,
    Cells,
    Paradigm,
    cells_of,
    genders_of,
    numbers_of,
)
from docweft.language.inflection.lexicon import Lexicon, Reading
from docweft.language.inflection.rewriting import is_glued, opens_sentence, plain
from docweft.language.inflection.romance.language import FOUR_CELLS, Romance

_MARKS = {"m": MASCULINE, "f": FEMININE, "s": SINGULAR, "p": PLURAL}
_ROMAN_ORDINAL = re.compile("[IVX]+e")
_PREFIX = re.compile(
    r"(?:(?:quasi|exo|hypo|sous|vice|ex|co|non|demi|semi|mini|micro|macro|auto|super|hyper|hiper|ultra|néo|neo|cyber|ciber"
    r"|télé|tele|éco|eco|bio|euro|multi|inter|intra|sub|pré|pre|électro|electro|radio|vidéo|video)-?"
    r"|[a-zé]+o-)(?=\w{4})"
)
"""Prefixes that leave the gender and the plural to the rest of the word."""


@dataclass(frozen=True, slots=True)
class Entry:
    """Everything that one spelling can be."""

    noun: Cells = 0
    noun_lemmas: tuple[str, ...] = ()
    adjective: Cells = 0
    adjective_lemma: str = ""
    participle: bool = False
    """Whether it is a past participle, which also counts as an adjective."""
    verbs: tuple[tuple[str, str], ...] = ()
    """Lemmas and slots."""
    finite: bool = False
    infinitive: bool = False
    adverb: bool = False
    known: bool = False
    name: bool = False
    """Whether it is written with a capital, and listed as a name too."""

    def is_form_of(self, lemmas: frozenset[str] | tuple[str, ...]) -> bool:
        return any(lemma in lemmas for lemma, _ in self.verbs)

    def is_noun_among(self, lemmas: frozenset[str]) -> bool:
        return not lemmas.isdisjoint(self.noun_lemmas)


class Word(NamedTuple):
    text: str
    """In lower case, with a straight apostrophe."""
    entry: Entry
    pos: str = ""
    dep: str = ""
    head: int = -1
    capital: bool = False
    """Capitalised, other than by opening the sentence."""
    glued: bool = False
    """Joined to its neighbour by a hyphen, slash or the like."""


EDGE = Word("", Entry())


class Words(list[Word]):
    """Ends in `EDGE`, which is then also the word before the first."""


class Vocabulary:
    def __init__(self, language: Romance) -> None:
        self.language = language
        self.lexicon = Lexicon(language.code, language.package.name, language.rows)
        self._function_words = (
            language.prepositions
            | language.coordinators
            | language.subordinators
            | language.clitics
            | language.degree_adverbs
            | language.numerals
            | language.other_function_words
            | language.determiners.keys()
        )
        self._sentences: WeakKeyDictionary[Doc, Words] = WeakKeyDictionary()
        self.entry = lru_cache(maxsize=1 << 16)(self._entry)
        self.adjective_forms = lru_cache(maxsize=1 << 14)(self._adjective_forms)
        self.noun_forms = lru_cache(maxsize=1 << 14)(self._noun_forms)
        self.third_person = lru_cache(maxsize=1 << 14)(lambda word: verbs.third_person(self.lexicon, word))

    def words(self, doc: Doc) -> Words:
        """Every phenomenon asks, for each noun or verb, so they are kept as long as the sentence is."""
        if doc not in self._sentences:
            self._sentences[doc] = self._words(doc)
        return self._sentences[doc]

    def _words(self, doc: Doc) -> Words:
        words = Words()
        text = doc.text
        shouts = text.isupper()
        for token in doc:
            spelled = token.text
            lower = plain(spelled.lower())
            capital = (
                spelled != spelled.lower()
                and not shouts
                and not (spelled[1:] == spelled[1:].lower() and opens_sentence(doc, token.i))
            )
            glued = is_glued(text, token.idx, token.idx + len(spelled))
            entry = self.entry(lower)
            if _ROMAN_ORDINAL.fullmatch(spelled) or (len(spelled) == 1 and entry.noun):
                entry = Entry(known=True)
            elif spelled.istitle() and entry.noun and self.is_name(spelled):
                entry = replace(entry, name=True)
            elif (
                not entry.known
                and lower not in self._function_words
                and (token.pos_ == "ADJ" or (words and words[-1].pos == token.pos_ == "NOUN"))
            ):
                entry = self._guessed_adjective(lower)
            words.append(Word(lower, entry, token.pos_, token.dep_, token.head.i, capital, glued))
        words.append(EDGE)
        return words

    def _guessed_adjective(self, word: str) -> Entry:
        if not (word.replace("-", "").isalpha() and self.language.adjective_endings.search(word)):
            return Entry()
        lemma = self.language.masculine(word)
        return Entry(adjective=cells_of(self.adjective_forms(lemma), word), adjective_lemma=lemma)

    def is_name(self, word: str) -> bool:
        return any(reading.word_class == "name" for reading in self.lexicon.readings(word))

    def guessed_noun(self, word: str) -> Cells:
        singular = next(iter(self.language.singulars(word)), word)
        gender = FEMININE if self.language.feminine_endings.search(singular) else MASCULINE
        return gender & (SINGULAR if singular == word else PLURAL)

    def likely_noun(self, word: str) -> Cells:
        """What an unknown word's ending settles; a word like *vieille-ville* is left open."""
        singular = next(iter(self.language.singulars(word)), word)
        if "-" in word or len(word) < 5:
            return ANY
        guess = self.guessed_noun(word)
        return guess if self.language.safe_endings.search(singular) else numbers_of(guess)

    def _readings(self, word: str) -> list[Reading]:
        if listed := self.lexicon.readings(word) or self.lexicon.readings(word.replace("œ", "oe")):
            return listed
        if (prefix := _PREFIX.match(word)) and (listed := self.lexicon.readings(word[prefix.end() :])):
            nominal = (reading for reading in listed if reading.word_class in ("noun", "adjective"))
            return [r._replace(form=word, lemma=prefix[0] + r.lemma) for r in nominal]
        return []

    def _forms(self, lemma: str) -> list[Reading]:
        if listed := self.lexicon.forms(lemma):
            return listed
        if "œ" in lemma or (prefix := _PREFIX.match(lemma)) is None:
            return []
        return [r._replace(form=prefix[0] + r.form) for r in self.lexicon.forms(lemma[prefix.end() :])]

    def _entry(self, word: str) -> Entry:
        readings = self._readings(word)
        slots = tuple(verbs.slots(self.lexicon, word))
        nominal = [] if word in self._function_words else readings
        nouns = [reading for reading in nominal if reading.word_class == "noun"]
        # A word of its own (nouvelle) comes before the feminine or plural of another (nouveau).
        nouns.sort(key=lambda reading: (-len(reading.lemma), reading.lemma))
        adjectives = [reading for reading in nominal if reading.word_class in ("adjective", "participle")]
        adjectives.sort(key=lambda reading: (len(reading.lemma), reading.lemma))
        noun = adjective = 0
        for reading in nouns:
            noun |= self._noun_cells(reading)
        if (
            self.language.has_plural_compounds
            and noun & MASCULINE & PLURAL
            and self._is_verb_and_plural(word)
        ):
            noun |= MASCULINE
        # The Lefff lists some feminines as adjectives of their own, for either gender: "relative".
        variants = {form for _, form in self.adjective_forms(adjectives[0].lemma)} if adjectives else set()
        for reading in adjectives:
            if reading.lemma == adjectives[0].lemma or reading.lemma not in variants or "m" in reading.tag:
                adjective |= _cells(reading.tag)
        return Entry(
            noun=noun,
            noun_lemmas=tuple(dict.fromkeys(reading.lemma for reading in nouns)),
            adjective=adjective,
            adjective_lemma=adjectives[0].lemma if adjectives else "",
            participle=any(slot[0] == "K" for _, slot in slots or self._slots_after_a_prefix(word)),
            verbs=slots,
            finite=any(slot[0] not in "WGKY" for _, slot in slots),
            infinitive=any(slot == "W" for _, slot in slots),
            adverb=any(reading.word_class == "adverb" for reading in readings),
            known=bool(readings) or word in self._function_words,
        )

    def _slots_after_a_prefix(self, word: str) -> list[tuple[str, str]]:
        prefix = None if self.lexicon.readings(word) else _PREFIX.match(word)
        return verbs.slots(self.lexicon, word[prefix.end() :]) if prefix else []

    def _is_verb_and_plural(self, word: str) -> bool:
        return any(
            any(slot == "P3s" for _, slot in verbs.slots(self.lexicon, word[:cut]))
            and any(one.word_class == "noun" for one in self.lexicon.readings(word[cut:]))
            for cut in range(4, len(word) - 3)
        )

    def _noun_cells(self, reading: Reading) -> Cells:
        cells = _cells(reading.tag)
        # A plural with no mark is a loan's or a slip of the word list, and serves as the singular too.
        if not cells & SINGULAR and reading.form[-1] not in "sxz":
            cells = genders_of(cells)
        is_feminine_form = genders_of(cells) == FEMININE and not reading.form.startswith(reading.lemma + "s")
        if is_feminine_form and reading.form != reading.lemma:
            return cells
        listed = ANY if cells & MASCULINE and cells & FEMININE else genders_of(cells)
        gender = self.language.genders.get(reading.lemma) or self.language.noun_gender(reading.lemma, listed)
        return gender & numbers_of(cells)

    def _noun_forms(self, lemma: str) -> Paradigm:
        nouns = (reading for reading in self._forms(lemma) if reading.word_class == "noun")
        forms = [(self._noun_cells(reading), reading.form) for reading in nouns]
        # The word list has abbreviations among the forms: Cie, manifs, tél.
        short = {form for _, form in forms if len(form) < len(lemma) or form.islower() != lemma.islower()}
        # Forms of one gender (présidente) are better for it than forms of both (président).
        return tuple(sorted(forms, key=lambda pair: (pair[1] in short, bool(pair[0] & MASCULINE))))

    def _adjective_forms(self, lemma: str) -> Paradigm:
        readings = self._forms(lemma)
        forms = [(_cells(r.tag), r.form) for r in readings if r.word_class in ("adjective", "participle")]
        if not forms:
            feminine = self.language.feminine(lemma)
            regular = (lemma, feminine, self.language.plural(lemma), self.language.plural(feminine))
            return tuple(zip(FOUR_CELLS, regular, strict=True))
        # The lemma comes before its variants (beau, bel), and a marked plural before an invariable one.
        if cells_of(tuple(forms), lemma) == ANY and len({form for _, form in forms}) > 1:
            return tuple(sorted(forms, key=lambda pair: pair[0] == ANY))
        return tuple(sorted(forms, key=lambda pair: (pair[1] != lemma, not pair[1].startswith(lemma[:-2]))))


def _cells(tag: str) -> Cells:
    cells = ANY
    for mark in tag:
        cells &= _MARKS.get(mark, ANY)
    return cells
