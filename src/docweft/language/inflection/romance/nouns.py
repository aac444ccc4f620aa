"""Finds the nouns of a French or Spanish sentence, and the determiners and adjectives beside them.

The word list says what a word can be. The tagger, which a fault misleads, only breaks ties.
"""

from collections.abc import Iterator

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
)
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.inflection.romance.vocabulary import Vocabulary, Word, Words

QUOTES = frozenset("\"«»“”‘'")
_VERBAL = ("VERB", "AUX")


def of_one_number(paradigm: Paradigm, number: int) -> Paradigm:
    """The forms of one number, made to fill both: for a word that takes only its noun's gender."""
    return tuple((genders_of(cells), form) for cells, form in paradigm if cells & number)


class Nouns:
    def __init__(self, vocabulary: Vocabulary, words: Words) -> None:
        self.vocabulary, self.language, self.words = vocabulary, vocabulary.language, words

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
        self._add_words_before(phrase)
        self._add_adjectives_after(phrase)
        return phrase

    def _unlisted_noun(self, word: Word) -> Cells:
        if word.capital or not word.text.replace("-", "").isalpha():
            return ANY
        return word.entry.adjective or self.vocabulary.likely_noun(word.text)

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
        return following.pos not in _VERBAL or word.pos == "DET" or previous.pos in _VERBAL

    def _is_head(self, index: int) -> bool:
        word = self.words[index]
        if (self.words[index - 1].text, word.text) in self.language.idioms:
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
            return following.pos == "NOUN" or (following.pos not in _VERBAL or usual)
        if following.capital and not word.capital:
            return word.pos == "ADJ"
        if following.pos == "NOUN" or (following.pos == "PROPN" and not following.capital):
            return usual or word.pos == "ADJ"
        is_only_noun = not (following.entry.adjective or following.entry.verbs or following.entry.adverb)
        return (usual and word.pos == "ADJ" and following.pos not in _VERBAL) or (usual and is_only_noun)

    def _add_words_before(self, phrase: NounPhrase) -> None:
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
        self._share_out(adjectives, phrase)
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
            is_total = word.text in language.totals
            if found and not is_total and words[index + 1].text not in language.inner_determiners:
                break
            means_of = previous.pos in ("NOUN", "PROPN", "ADJ", "NUM") or previous.text in language.before_of
            means_of |= previous.entry.is_form_of(language.before_of)
            forms = language.determiner(word.text, words[index + 1].text, means_of=means_of)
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

    def _add_adjectives_after(self, phrase: NounPhrase) -> None:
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
            run.append(adjective)
            phrase.last = index
            index += 1
        self._share_out(run, phrase)
        phrase.dependents += run

    def _share_out(self, adjectives: list[Dependent], phrase: NounPhrase) -> None:
        """*les gouvernements français et allemand*: each adjective takes one of the noun's referents."""
        singular = [word for word in adjectives if word.cells & SINGULAR]
        if len(singular) > 1 and phrase.cells & PLURAL:
            joints = self.language.coordinators | {","}
            if any(self.words[word.index + 1].text in joints for word in adjectives):
                for adjective in singular:
                    adjective.paradigm = of_one_number(adjective.paradigm, SINGULAR)
                    adjective.cells = genders_of(adjective.cells)

    def _may_follow(self, index: int, *, joined: bool) -> bool:
        word = self.words[index]
        if not word.entry.adjective or word.glued or self._is_compound_colour(index):
            return False
        following = self.words[index + 1]
        is_adverb = word.text in self.language.adverbial and following.entry.participle
        is_only_verb = word.entry.finite and word.entry.participle and not self._has_other_verb(index)
        if is_adverb or is_only_verb or (self.words[index - 1].text, word.text) in self.language.idioms:
            return False
        if word.pos in _VERBAL and (not word.entry.participle or (word.entry.finite and word.dep == "ROOT")):
            return not word.entry.finite and following.text not in self.language.determiners
        if joined and (word.pos in ("NOUN", "PROPN") or following.pos == "NOUN"):
            return False
        opens_phrase = word.entry.adjective_lemma in self.language.prenominal and following.pos == "NOUN"
        return not opens_phrase and word.pos != "ADP"

    def _has_other_verb(self, index: int) -> bool:
        """*L'alliance écrit une lettre* has no verb if *écrit* is a participle."""
        others = (word for position, word in enumerate(self.words) if position != index)
        return self.words[index].pos == "ADJ" or any(
            word.entry.finite and word.pos in _VERBAL for word in others
        )

    def _is_compound_colour(self, index: int) -> bool:
        """*des chemises bleu clair*: neither word agrees."""
        word, following = self.words[index], self.words[index + 1]
        is_qualified = following.entry.noun or following.entry.adjective & MASCULINE & SINGULAR
        return word.text in self.language.colours and bool(is_qualified) and following.pos not in _VERBAL

    def _is_invariable(self, word: Word) -> bool:
        is_noun = word.entry.is_noun_among(self.language.invariable)
        return word.text in self.language.invariable or (is_noun and word.pos == "NOUN")

    def _must_agree(self, index: int) -> bool:
        word, language = self.words[index], self.language
        if (word.entry.noun and word.pos in ("NOUN", "PROPN")) or (word.entry.finite and word.pos in _VERBAL):
            return False
        return not word.capital and word.pos != "ADV" and word.text not in language.adverbial
