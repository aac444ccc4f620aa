"""Inflects French and Spanish terms of one word or several: *carte mémoire*, *nouveau code d'accès*."""

from itertools import pairwise

from docweft.language.inflection.cells import (
    ANY,
    FEMININE,
    MASCULINE,
    PLURAL,
    SINGULAR,
    Cells,
    Paradigm,
    each,
    form_in,
    genders_of,
    narrowed,
    numbers_of,
)
from docweft.language.inflection.phrases import Term
from docweft.language.inflection.rewriting import cased_like, plain
from docweft.language.inflection.romance.language import FOUR_CELLS
from docweft.language.inflection.romance.vocabulary import Vocabulary


class Terms:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.language = vocabulary, vocabulary.language

    def lemma(self, word: str) -> str:
        """Nouns and adjectives share lemmas, so that a word keeps its lemma however it is tagged."""
        entry = self.vocabulary.entry(word)
        if entry.adjective_lemma and not (entry.noun and self._is_only_participle(entry.adjective_lemma)):
            return entry.adjective_lemma
        return entry.noun_lemmas[0]

    def _is_only_participle(self, lemma: str) -> bool:
        return not any(form.word_class == "adjective" for form in self.vocabulary.lexicon.forms(lemma))

    def is_noun(self, term: str) -> bool:
        words = self._without_article(plain(term).lower().split())
        if not words:
            return False
        entry = self.vocabulary.entry(words[self._head(words)])
        if entry.infinitive or (len(words) == 1 and entry.adjective_lemma == words[0] and not entry.noun):
            return False
        return bool(entry.noun) or not entry.known

    def usual_gender(self, word: str) -> Cells:
        lemmas = self.vocabulary.entry(word).noun_lemmas
        return next(filter(None, map(self.language.usual_genders.get, lemmas)), ANY)

    def both_sexes(self, word: str) -> Paradigm:
        """The forms of a noun that has a masculine and a feminine, or one form for both."""
        if self.usual_gender(word) == ANY or word in self.language.genders:
            for lemma in reversed(self.vocabulary.entry(word).noun_lemmas):
                forms = self.vocabulary.noun_forms(lemma)
                if form_in(forms, MASCULINE) and form_in(forms, FEMININE):
                    return forms
        return self.language.counterparts.get(word, ())

    def term(self, term: str, *, is_for_a_woman: bool = False) -> Term:
        words = self._without_article(term.split())
        head = self._head(words)
        word = words[head].lower()
        entry = self.vocabulary.entry(word)
        if not entry.noun and not words[head].islower():
            return Term(((ANY, " ".join(words)),), known=True)
        own = narrowed(entry.noun, self.usual_gender(word)) or self.vocabulary.guessed_noun(word)
        agreeing = self._agreeing(words, head, own)
        own = narrowed(own, *(self.vocabulary.entry(words[index].lower()).adjective for index in agreeing))
        forms = self._head_forms(word, own, is_for_a_woman)
        paradigm = tuple(
            (cell, self._inflected(words, {head: form}, agreeing, cell))
            for cell in FOUR_CELLS
            if (form := form_in(forms, cell))
        )
        known = bool(entry.noun or self.language.safe_endings.search(word))
        return Term(paradigm, known, regular=bool(entry.noun) or "-" not in word)

    def singular(self, text: str, cells: Cells) -> str:
        words = text.split()
        head = self._head(words)
        word = plain(words[head].lower())
        entry = self.vocabulary.entry(word)
        cells = narrowed(entry.noun or self.vocabulary.guessed_noun(word), cells)
        # "Frais" is a word of its own before it is the plural of "frai".
        if cells & SINGULAR or word in entry.noun_lemmas:
            return text
        singular = genders_of(cells) & SINGULAR
        lemmas = self._own_lemmas(word)
        listed = (form_in(self.vocabulary.noun_forms(lemma), singular) for lemma in lemmas)
        guessed = [] if entry.noun and lemmas else self.language.singulars(word)
        form = next(filter(None, (*listed, *guessed)), None)
        if form is None:
            return text
        return self._inflected(words, {head: form}, self._agreeing(words, head, cells), next(each(singular)))

    def _own_lemmas(self, word: str) -> list[str]:
        """Not those that it is short for: *kilos* is no form of *kilo-octet*."""
        return [lemma for lemma in self.vocabulary.entry(word).noun_lemmas if len(lemma) <= len(word)]

    def _head_forms(self, word: str, own: Cells, is_for_a_woman: bool) -> Paradigm:
        # A term listed in the plural (données) stays plural.
        if not own & SINGULAR:
            return ((own, word),)
        if is_for_a_woman and self._is_person(word):
            return tuple(
                (cells & FEMININE, form) for cells, form in self.both_sexes(word) if cells & FEMININE
            )
        gender = genders_of(own)
        listed = (
            form_in(self.vocabulary.noun_forms(lemma), gender & PLURAL) for lemma in self._own_lemmas(word)
        )
        plural = word if numbers_of(own) == ANY else next(filter(None, listed), self.language.plural(word))
        if gender == MASCULINE | FEMININE:
            plural = self.language.plural(word)
        return (gender & SINGULAR, word), (gender & PLURAL, plural)

    def names_a_woman(self, word: str, shown: Cells) -> bool:
        """*La ministre* does, and so does *la professeure*, which is newer than the word list."""
        cells = narrowed(self.vocabulary.entry(word).noun or ANY, shown)
        return not cells & MASCULINE and any(map(self._is_person, (word, word.rstrip("s").removesuffix("e"))))

    def _is_person(self, word: str) -> bool:
        """Pairs such as *vendeur*, *vendeuse*; not *ordenador*, *computadora*."""
        return bool(self.both_sexes(word)) and self.lemma(word) not in self.language.things

    def _without_article(self, words: list[str]) -> list[str]:
        return words[1:] if len(words) > 1 and self.language.articles.get(words[0]) == "" else words

    def _head(self, words: list[str]) -> int:
        entries = [self.vocabulary.entry(plain(word.lower())) for word in words]
        for index, (entry, following) in enumerate(pairwise(entries)):
            comes_first = entry.adjective_lemma in self.language.prenominal or not entry.noun
            if not (entry.adjective and comes_first and (following.noun or not following.known)):
                return index
        return len(words) - 1

    def _agreeing(self, words: list[str], head: int, cells: Cells) -> list[int]:
        found = list(range(head))
        for index in range(head + 1, len(words)):
            word = plain(words[index].lower())
            if self.vocabulary.entry(word).adjective & cells:
                found.append(index)
            elif word not in self.language.coordinators | self.language.degree_adverbs:
                break
        return found

    def _inflected(self, words: list[str], forms: dict[int, str], agreeing: list[int], cell: Cells) -> str:
        (head,) = forms
        for index in agreeing:
            entry = self.vocabulary.entry(words[index].lower())
            if not entry.adjective & cell:
                paradigm = self.vocabulary.adjective_forms(entry.adjective_lemma)
                paradigm = self.language.before_noun(paradigm) if index < head else paradigm
                forms[index] = form_in(paradigm, cell) or words[index]
        return " ".join(
            cased_like(forms[index], word) if forms.get(index, word.lower()) != word.lower() else word
            for index, word in enumerate(words)
        )
