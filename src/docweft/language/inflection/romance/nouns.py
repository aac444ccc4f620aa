"""Finds the nouns of a French or Spanish sentence, and the determiners and adjectives beside them.

The word list says what a word can be. The tagger, which a fault misleads, only breaks ties.
"""

from collections.abc import Iterator

from docweft.language.inflection.cells import (
    ANY,
    FEMININE,
    MASCULINE,
    Cells,
)
from docweft.language.inflection.phrases import NounPhrase
from docweft.language.inflection.romance.leading import LeadingWords
from docweft.language.inflection.romance.sentence import QUOTES, VERBAL, Sentence
from docweft.language.inflection.romance.trailing import TrailingWords
from docweft.language.inflection.romance.vocabulary import Word


class Nouns(Sentence):
    def phrases(self) -> Iterator[NounPhrase]:
        """Each noun with what stands before it and the adjectives straight after it."""
        index = 0
        while index < len(self.words) - 1:
            if self._is_head(index):
                phrase = self.phrase(index, index, index)
                yield phrase
                index = phrase.last
            index += 1

    def phrase(self, head: int, first: int, last: int) -> NounPhrase:
        word = self.words[head]
        phrase = NounPhrase(head, word.entry.noun or self._unlisted_noun(word), first, last)
        # An adjective that stands for a noun left out has that noun's gender: "la portátil".
        if word.entry.adjective & MASCULINE and word.entry.adjective & FEMININE:
            phrase.cells |= word.entry.adjective
        phrase.firm = bool(word.entry.noun) and not word.glued and not word.entry.name
        phrase.name = word.capital
        LeadingWords(self.vocabulary, self.words).add_words_before(phrase)
        TrailingWords(self.vocabulary, self.words).add_adjectives_after(phrase)
        return phrase

    def _unlisted_noun(self, word: Word) -> Cells:
        if word.capital or not word.text.replace("-", "").isalpha():
            return ANY
        return word.entry.adjective or (ANY if word.entry.known else self.vocabulary.likely_noun(word.text))

    def _is_head(self, index: int) -> bool:
        word = self.words[index]
        if (self.words[index - 1].text, word.text) in self.language.idioms:
            return False
        # "Esta solo tenía una": a pronoun and an adverb.
        if word.entry.adverb and word.text in self.language.adverbial and self.words[index + 1].entry.finite:
            return False
        if not word.entry.noun:
            is_unknown = not word.entry.known or word.capital or self.is_determiner(index - 1)
            return is_unknown and word.pos in ("NOUN", "PROPN") and not self._precedes_its_noun(index)
        if self._precedes_its_noun(index):
            return False
        if word.pos in ("NOUN", "PROPN"):
            return True
        before = index - 1
        while self._precedes_its_noun(before):
            before -= 1
        previous = self.words[before]
        if previous.text in self.language.adverbial_determiners | self.language.totals:
            return False
        only_noun = not (word.entry.verbs or word.entry.adjective or word.entry.adverb)
        return only_noun or self.is_determiner(before)

    def _precedes_its_noun(self, index: int) -> bool:
        word = self.words[index]
        if not word.entry.adjective:
            return False
        following = self.words[index + 1 + (self.words[index + 1].text in QUOTES)]
        usual = word.entry.adjective_lemma in self.language.prenominal
        if following.text in self.language.coordinators:
            return (usual or word.pos == "ADJ") and self._precedes_its_noun(index + 2)
        if not following.entry.noun:
            if following.entry.adjective and usual and self._precedes_its_noun(index + 1):
                return True
            return following.pos in ("NOUN", "PROPN") and (word.pos == "ADJ" or not word.entry.noun)
        if not word.entry.noun:
            return following.pos == "NOUN" or (following.pos not in VERBAL or usual)
        if following.capital and not word.capital:
            return word.pos == "ADJ"
        if following.pos == "NOUN" or (following.pos == "PROPN" and not following.capital):
            return usual or word.pos == "ADJ"
        is_only_noun = not (following.entry.adjective or following.entry.verbs or following.entry.adverb)
        return (usual and word.pos == "ADJ" and following.pos not in VERBAL) or (usual and is_only_noun)
