"""A French or Spanish sentence, with the questions that every rule asks of its words."""

from itertools import takewhile

from docweft.language.inflection.cells import (
    PLURAL,
    SINGULAR,
    Paradigm,
    genders_of,
)
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.inflection.romance.vocabulary import Vocabulary, Word, Words

QUOTES = frozenset("\"«»“”‘'")
VERBAL = ("VERB", "AUX")


def of_one_number(paradigm: Paradigm, number: int) -> Paradigm:
    """The forms of one number, made to fill both: for a word that takes only its noun's gender."""
    return tuple((genders_of(cells), form) for cells, form in paradigm if cells & number)


class Sentence:
    def __init__(self, vocabulary: Vocabulary, words: Words) -> None:
        self.vocabulary, self.language, self.words = vocabulary, vocabulary.language, words

    def is_number(self, word: Word) -> bool:
        return word.text in self.language.numerals or word.text[:1].isdigit() or word.text == "neuf"

    def is_adverb(self, word: Word) -> bool:
        if word.text in self.language.degree_adverbs or (word.pos == "ADV" and not word.entry.adjective):
            return True
        return word.text.endswith(("mente", "ment")) and word.entry.adverb and not word.entry.noun

    def adjective(self, index: int) -> Dependent:
        entry = self.words[index].entry
        forms = self.vocabulary.adjective_forms(entry.adjective_lemma)
        return Dependent(index, "adjective", forms, entry.adjective)

    def is_determiner(self, index: int) -> bool:
        """Tells *la porte* (the door) from *il la porte* (he carries it)."""
        language, word = self.language, self.words[index]
        if word.text not in language.determiners or word.glued:
            return False
        previous, following = self.words[index - 1], self.words[index + 1]
        if word.text in language.partitives and previous.text in ("l'", "quelqu'"):
            return False
        ends_numeral = previous.text in language.coordinators and self.is_number(self.words[index - 2])
        if (ends_numeral and word.text == "un") or (word.entry.participle and previous.pos == "AUX"):
            return False
        if word.text not in language.clitics and word.text != "ce":
            return word.pos not in ("NOUN", "AUX") or previous.text not in language.determiners
        if following.entry.infinitive and language.participles_follow_objects:
            return following.pos == "NOUN" and word.pos == "DET"
        if (
            not following.entry.finite
            or not previous.text
            or previous.text in language.prepositions | language.totals
        ):
            return True
        if previous.text in language.clitics or (previous.pos == "PRON" and word.pos == "PRON"):
            return False
        if previous.pos in ("ADV", "PRON", "CCONJ", "SCONJ") and not self._has_verb_beside(index):
            return False
        return following.pos not in VERBAL or word.pos == "DET" or previous.pos in VERBAL

    def _has_verb_beside(self, index: int) -> bool:
        """Whether the clause has a verb other than the next word, as *nunca las tiro* does not."""
        for side in (reversed(self.words[:index]), iter(self.words[index + 2 :])):
            clause = takewhile(lambda word: word.pos not in ("PUNCT", "CCONJ", "SCONJ"), side)
            if any(word.entry.finite and word.pos in VERBAL for word in clause):
                return True
        return False

    def share_out(self, adjectives: list[Dependent], phrase: NounPhrase) -> None:
        """*les gouvernements français et allemand*: each adjective takes one of the noun's referents."""
        singular = [word for word in adjectives if word.cells & SINGULAR]
        if len(singular) > 1 and phrase.cells & PLURAL:
            joints = self.language.coordinators | {","}
            if any(self.words[word.index + 1].text in joints for word in adjectives):
                for adjective in singular:
                    adjective.paradigm = of_one_number(adjective.paradigm, SINGULAR)
                    adjective.cells = genders_of(adjective.cells)
