"""The determiners, numerals and adjectives before a French or Spanish noun."""

from docweft.language.inflection.cells import (
    ANY,
    PLURAL,
    cells_of,
)
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.inflection.romance.sentence import QUOTES, Sentence


class LeadingWords(Sentence):
    def add_words_before(self, phrase: NounPhrase) -> None:
        words, language = self.words, self.language
        index, counted = phrase.first - 1, False
        adjectives: list[Dependent] = []
        while True:
            word = words[index]
            if word.entry.adjective and not word.glued and self._may_come_first(index):
                adjective = self.adjective(index)
                adjective.paradigm = language.before_noun(adjective.paradigm)
                adjective.firm = not word.capital and word.entry.adjective_lemma not in ("demi", "nu", "mi")
                adjectives.append(adjective)
            elif self.language.ordinal.fullmatch(word.text):
                pass
            elif self.is_number(word) and phrase.cells & PLURAL and not counted:
                counted = True
            elif not (
                (word.text in QUOTES and (words[index - 1].text in language.determiners or not adjectives))
                or (adjectives and adjectives[-1].index > index and self._links_adjectives(index))
            ):
                break
            index -= 1
        determiners = self._determiners(index, phrase)
        if not determiners:
            adjectives = self._without_determiner(adjectives, phrase)
        for dependent in determiners:
            dependent.firm &= not counted or bool(dependent.cells & PLURAL)
        if counted:
            phrase.counted = True
            phrase.cells &= (
                PLURAL if any(w.text in language.numerals for w in words[index + 1 : phrase.head]) else ANY
            )
            determiners = [word for word in determiners if words[word.index].text not in ("quelque", "un")]
        self.share_out(adjectives, phrase)
        phrase.dependents += adjectives + determiners
        phrase.first = min((dependent.index for dependent in phrase.dependents), default=phrase.first)
        if counted and self.is_number(words[phrase.first - 1]):
            phrase.first -= 1

    def _may_come_first(self, index: int) -> bool:
        word = self.words[index]
        if (self.words[index - 1].text, word.text) in self.language.idioms or self.is_number(word):
            return False
        if word.entry.adjective_lemma in self.language.prenominal:
            return True
        return not word.entry.noun or word.pos == "ADJ"

    def _links_adjectives(self, index: int) -> bool:
        word = self.words[index]
        if word.text in self.language.coordinators:
            previous = self.words[index - 1]
            return bool(previous.entry.adjective) and self.words[index - 2].text in self.language.determiners
        return self.is_adverb(word) and word.text not in self.language.determiners

    def _without_determiner(self, adjectives: list[Dependent], phrase: NounPhrase) -> list[Dependent]:
        """With no determiner to open the phrase, an adjective may belong to what went before."""
        kept = []
        for adjective in adjectives:
            word, previous = self.words[adjective.index], self.words[adjective.index - 1]
            usual = word.entry.adjective_lemma in self.language.prenominal
            opens = previous.text in self.language.prepositions or not previous.text
            is_adjective = word.pos == "ADJ" or (opens and not word.entry.noun)
            if not usual and (word.entry.participle or previous.pos == "NOUN" or not is_adjective):
                break
            if not usual and word.entry.noun and previous.text in self.language.of:
                break
            is_adverb = word.text in self.language.adverbial | self.language.invariable
            adjective.firm &= (opens or (usual and previous.pos not in ("NOUN", "AUX"))) and not is_adverb
            adjective.firm &= not phrase.name and self.words[adjective.index + 1].pos != "NUM"
            kept.append(adjective)
        return kept

    def _determiners(self, index: int, phrase: NounPhrase) -> list[Dependent]:
        words, language = self.words, self.language
        found: list[Dependent] = []
        while self.is_determiner(index):
            word, previous = words[index], words[index - 1]
            following = words[index + 1 + (words[index + 1].text in QUOTES)]
            if (word.text, following.text) in language.idioms:
                break
            is_total = word.text in language.totals
            if found and not is_total and words[index + 1].text not in language.inner_determiners:
                break
            means_of = previous.pos in ("NOUN", "PROPN", "ADJ", "NUM") or previous.text in language.before_of
            means_of |= previous.entry.is_form_of(language.before_of)
            forms = language.determiner(word.text, following.text, means_of=means_of)
            determiner = Dependent(index, "determiner", forms, cells_of(forms, word.text))
            governed = not previous.text or previous.text in language.prepositions
            if is_total:
                if (
                    previous.text in language.adverbial_before_total
                    and word.text in language.adverbial_determiners
                ):
                    break
                determiner.firm = governed or (
                    bool(determiner.cells & PLURAL and phrase.cells & PLURAL) and previous.pos != "AUX"
                )
            elif word.text in language.adverbial_determiners:
                determiner.firm = governed and word.text not in ("tanto", "cuanto", "quelque")
            found.append(determiner)
            index -= 1
            if is_total:
                break
        return found
