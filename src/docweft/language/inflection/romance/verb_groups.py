"""A French or Spanish finite verb, and the participles and adjectives that follow its subject with it."""

from collections.abc import Iterator

from docweft.language.inflection.cells import MASCULINE, cells_of
from docweft.language.inflection.phrases import Dependent
from docweft.language.inflection.romance.sentence import Sentence


class VerbGroups(Sentence):
    def verb_at(self, index: int) -> int | None:
        words = self.words
        while words[index].text in self.language.clitics or self.is_adverb(words[index]):
            index += 1
        word = words[index]
        is_only_verb = not (
            word.entry.noun or word.entry.adjective or word.text in self.language.prepositions
        )
        tagged = word.pos in ("VERB", "AUX") or (is_only_verb and word.text not in self.language.determiners)
        return index if word.entry.finite and tagged and word.text not in ("como", "cela", "plus") else None

    def verb_group(self, verb: int) -> Iterator[Dependent]:
        """A finite verb, and the participles and adjectives after it that agree with its subject."""
        words, language = self.words, self.language
        forms = self.vocabulary.third_person(words[verb].text)
        if not forms:
            return
        predicates = list(self.predicates(verb))
        # "El problema son los precios": the verb may follow a noun after it.
        equates = language.drops_subjects and words[verb].entry.is_form_of(("ser",)) and not predicates
        yield Dependent(verb, "verb", forms, cells_of(forms, words[verb].text), firm=not equates)
        yield from predicates

    def predicates(self, verb: int) -> Iterator[Dependent]:
        """The participles and adjectives after a finite verb that agree with its subject."""
        words, language = self.words, self.language
        reflexive = any(word.text in ("se", "s'") for word in words[max(verb - 2, 0) : verb])
        index = verb
        while True:
            entry, following = words[index].entry, self.after_adverbs(index + 1)
            after = words[following].entry
            if entry.is_form_of(language.modals) and words[following].text in ("a", "que", "de"):
                if not words[following + 1].entry.infinitive:
                    return
                index = following + 1
            elif entry.is_form_of((language.perfect_auxiliary,)) and after.participle:
                if not after.is_form_of(language.copulas):
                    return
                index = following
            elif (entry.is_form_of(language.modals) and after.infinitive and not after.adjective) or (
                entry.is_form_of(language.copulas) and words[following].text == "siendo"
            ):
                index = following
            elif entry.is_form_of(language.copulas):
                yield from self.adjectives_at(following, reflexive=reflexive)
                if not (after.participle and after.is_form_of(language.copulas)):
                    return
                index = following
            else:
                return

    def adjectives_at(self, index: int, *, reflexive: bool) -> Iterator[Dependent]:
        words, language = self.words, self.language
        first = True
        while (word := words[index]).entry.adjective and not word.glued and not word.capital:
            following = words[index + 1]
            has_object = (
                following.text in language.determiners and following.text not in language.prepositions
            )
            if reflexive and language.participles_follow_objects:
                lemma = word.entry.adjective_lemma
                if has_object or following.entry.infinitive or not language.agrees_when_reflexive(lemma):
                    return
            if (following.pos == "NOUN" and not word.entry.participle) or word.text in ("été", "sido"):
                return
            if word.text in language.invariable or (words[index - 1].text, word.text) in language.idioms:
                return
            if word.entry.adverb and (self.is_number(following) or has_object):
                return
            if not first and (word.pos == "NOUN" or (word.entry.finite and word.pos == "VERB")):
                return
            predicate = self.adjective(index)
            predicate.role = "predicate"
            is_noun = word.entry.noun and word.pos == "NOUN" and not word.entry.participle
            predicate.firm = first and not (is_noun or word.pos == "ADV")
            yield predicate
            if following.text not in language.coordinators and following.text != ",":
                return
            index, first = self.after_adverbs(index + 2), False

    def participle_after_object(self, start: int) -> Iterator[Dependent]:
        """*la lettre qu'il a écrite*, *je l'ai vue*."""
        words = self.words
        verb = next((i for i in range(start, len(words)) if words[i].pos in ("VERB", "AUX")), None)
        if verb is not None and words[verb].entry.is_form_of((self.language.perfect_auxiliary,)):
            index = self.after_adverbs(verb + 1)
            word = words[index]
            if word.entry.participle and word.entry.adjective and not words[index + 1].entry.infinitive:
                participle = self.adjective(index)
                participle.role = "predicate"
                if word.text not in ("été", "pu", "dû", "voulu") or not participle.cells & MASCULINE:
                    yield participle

    def is_in_a_perfect(self, index: int) -> bool:
        """*Elle a employé*, *elle a co-fondé*: a verb, though the word list has a noun like it."""
        return self.words[index].entry.participle and any(
            word.entry.is_form_of((self.language.perfect_auxiliary,)) and self.after_adverbs(at + 1) == index
            for at, word in enumerate(self.words[:index])
        )

    def after_adverbs(self, index: int) -> int:
        """Also passes *pas*, and a subject after its verb: *n'êtes-vous pas prête*."""
        while True:
            word = self.words[index]
            inverted = word.text[:1] == "-" and (len(word.text) > 1 or self.words[index + 1].glued)
            inverted |= word.glued and self.words[index - 1].text == "-"
            if not (inverted or word.text == "pas" or self.is_adverb(word)):
                return index
            index += 1

    def is_copula(self, verb: int) -> bool:
        return self.words[verb].entry.is_form_of(self.language.copulas)
