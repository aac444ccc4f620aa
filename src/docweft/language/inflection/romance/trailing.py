"""The adjectives straight after a French or Spanish noun."""

from docweft.language.inflection.cells import (
    ANY,
    MASCULINE,
    SINGULAR,
)
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.inflection.romance.sentence import QUOTES, VERBAL, Sentence
from docweft.language.inflection.romance.vocabulary import Word


class TrailingWords(Sentence):
    def add_adjectives_after(self, phrase: NounPhrase) -> None:
        index = phrase.last + 1
        run: list[Dependent] = []
        while True:
            start = index
            joined = bool(run) and self.words[index].text in self.language.coordinators | {","}
            index += joined
            while self.is_adverb(self.words[index]) or self.words[index].text in QUOTES:
                index += 1
            if not self._may_follow(index, joined=joined):
                break
            adjective = self.adjective(index)
            adjective.firm = self._must_agree(index) and self.words[start].text != ","
            if self._is_invariable(self.words[index]):
                adjective.cells = ANY
            if self._describes_another(index, phrase):
                break
            run.append(adjective)
            phrase.last = index
            index += 1
        self.share_out(run, phrase)
        phrase.dependents += run

    def _describes_another(self, index: int, phrase: NounPhrase) -> bool:
        """The subject, in *pilotó el avión sola*; one of several, in *los ministros checo como belga*."""
        entry, following = self.words[index].entry, self.words[index + 1].text
        if entry.adjective & phrase.cells:
            return False
        if following in ("como", "comme") and not phrase.cells & SINGULAR:
            return bool(self.words[index + 2].entry.adjective)
        has_agent = entry.participle and following in ("por", "par")
        is_object = self.words[phrase.first - 1].pos in VERBAL
        return is_object and (has_agent or entry.adjective_lemma in self.language.depictives)

    def _may_follow(self, index: int, *, joined: bool) -> bool:
        word = self.words[index]
        if not word.entry.adjective or word.glued or self._is_compound_colour(index):
            return False
        following = self.words[index + 1]
        is_adverb = word.text in self.language.adverbial and following.entry.participle
        is_idiom = (self.words[index - 1].text, word.text) in self.language.idioms
        is_gerund = any(slot == "G" for _, slot in word.entry.verbs) and word.pos != "ADJ"
        if is_gerund or is_adverb or is_idiom or self._is_the_verb(index):
            return False
        if word.pos in VERBAL and (not word.entry.participle or (word.entry.finite and word.dep == "ROOT")):
            return not word.entry.finite and following.text not in self.language.determiners
        if joined and (word.pos in ("NOUN", "PROPN") or following.pos == "NOUN"):
            return False
        opens_phrase = word.entry.adjective_lemma in self.language.prenominal and following.pos == "NOUN"
        return not opens_phrase and word.pos != "ADP"

    def _is_the_verb(self, index: int) -> bool:
        """*Le contrat dure deux ans* has no verb if *dure* is an adjective."""
        word = self.words[index]
        if not word.entry.finite or not self.words[index + 1].text[:1].isalnum():
            return False
        others = (other for other in self.words if other is not word)
        return not any(other.entry.finite and other.pos in VERBAL for other in others)

    def _is_compound_colour(self, index: int) -> bool:
        """*des chemises bleu clair*: neither word agrees."""
        word, following = self.words[index], self.words[index + 1]
        is_qualified = following.entry.noun or following.entry.adjective & MASCULINE & SINGULAR
        return word.text in self.language.colours and bool(is_qualified) and following.pos not in VERBAL

    def _is_invariable(self, word: Word) -> bool:
        is_noun = word.entry.is_noun_among(self.language.invariable)
        return word.text in self.language.invariable or is_noun

    def _must_agree(self, index: int) -> bool:
        word, language = self.words[index], self.language
        if (word.entry.noun and word.pos in ("NOUN", "PROPN")) or (word.entry.finite and word.pos in VERBAL):
            return False
        return not word.capital and word.pos != "ADV" and word.text not in language.adverbial
