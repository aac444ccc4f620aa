"""Words that follow a change of a French or Spanish noun, but are too loosely tied to it to be checked."""

from collections.abc import Iterator

from docweft.language.inflection.cells import FEMININE, MASCULINE, cells_of
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.inflection.romance.clauses import Clauses


class DistantWords(Clauses):
    def add_distant_words(self, phrase: NounPhrase) -> None:
        found = [*self._adjectives_of_complements(phrase), *self.partitive(phrase)]
        nouns = [phrase, *self.complements(phrase)]
        for noun in nouns:
            rivals = tuple(other.head for other in nouns[1:] if other.cells & phrase.agreed())
            for dependent in self._after(noun.last + 1, is_next=noun is phrase):
                dependent.rivals = rivals if noun is not phrase else ()
                found.append(dependent)
        found += [*self._second_predicates(phrase), *self._superlative(phrase)]
        taken = {dependent.index for dependent in phrase.dependents}
        for dependent in found:
            if dependent.index not in taken and dependent.cells & phrase.cells:
                taken.add(dependent.index)
                phrase.dependents.append(dependent)
        # "une commune et ville française": the two nouns may share their words.
        if self.words[phrase.last + 1].text in self.language.coordinators:
            phrase.complete &= self.words[phrase.last + 2].pos not in ("NOUN", "ADJ")
        # "le susdit Accord": the word before may be an adjective, whatever the tagger made of it.
        before = self.words[phrase.first - 1]
        is_bare = phrase.first == phrase.head > 1 and self.is_determiner(phrase.first - 2)
        phrase.complete &= not (is_bare and before.entry.adjective & phrase.cells)
        later = self.words[phrase.last + 1 :]
        phrase.complete &= not any(word.text in self.language.stand_ins for word in later)
        phrase.complete &= not any(
            self._may_agree(index, phrase, taken) for index in range(len(self.words) - 1)
        )

    def _may_agree(self, index: int, phrase: NounPhrase, taken: set[int]) -> bool:
        """An adjective that the parser ties to the noun, and that no rule found."""
        word, head = self.words[index], self.words[phrase.head]
        if index in taken or phrase.first <= index <= phrase.last or word.pos not in ("ADJ", "VERB"):
            return False
        cells = word.entry.adjective
        marks_gender = not (cells & MASCULINE and cells & FEMININE) and cells & phrase.agreed()
        is_subject = head.dep.startswith("nsubj") and not word.entry.participle
        tied = word.head == phrase.head or (is_subject and head.head in (index, word.head))
        claimed = any(other.first <= index <= other.last for other in self.ending.values())
        is_perfect = self.words[index - 1].entry.is_form_of((self.language.perfect_auxiliary,))
        return bool(marks_gender) and tied and not claimed and not is_perfect and not word.entry.finite

    def _adjectives_of_complements(self, phrase: NounPhrase) -> Iterator[Dependent]:
        """*le code d'accès secret*."""
        for complement in self.complements(phrase):
            for word in complement.dependents:
                if word.role == "adjective" and word.index > complement.head:
                    rivals = (complement.head,) if word.cells & complement.agreed() else ()
                    if not rivals or self.words[word.index].head == phrase.head:
                        yield Dependent(word.index, "adjective", word.paradigm, word.cells, rivals)

    def _superlative(self, phrase: NounPhrase) -> Iterator[Dependent]:
        """*les boutiques les plus connues*."""
        index = phrase.last + 1
        article, degree, adjective = (self.words[min(index + step, len(self.words) - 1)] for step in range(3))
        if article.text in ("le", "la", "les") and degree.text in ("plus", "moins", "mieux"):
            forms = self.language.determiners[article.text]
            yield Dependent(index, "adjective", forms, cells_of(forms, article.text))
            yield from self.adjectives_at(index + 2, reflexive=False) if adjective.entry.adjective else ()

    def _after(self, index: int, *, is_next: bool) -> Iterator[Dependent]:
        """A relative clause or a detached adjective that begins here."""
        words, language = self.words, self.language
        if words[index].text == ",":
            index += 1
            detached = self.after_adverbs(index)
            if words[detached].pos in ("ADJ", "VERB") and not words[detached].entry.finite:
                yield from self.adjectives_at(detached, reflexive=False)
        if words[index].text == language.subject_relative and (verb := self.verb_at(index + 1)) is not None:
            yield from self.verb_group(verb)
        elif words[index].text in ("que", "qu'") and language.participles_follow_objects:
            yield from self.participle_after_object(index + 1)
        governed = words[index].text in language.prepositions and words[index].text not in language.articles
        index += governed
        text = words[index].text
        following = words[index + 1].text if text else ""
        is_relative = following in ("cual", "cuales") or (
            following == "que" and (governed or text in language.prepositions)
        )
        if text in language.articles and language.drops_subjects and is_relative:
            article = language.determiners[text]
            yield Dependent(index, "pronoun", article, cells_of(article, text))
            index, text = index + 1, following
        if forms := language.relative_pronouns.get(text, ()):
            yield Dependent(index, "pronoun", forms, cells_of(forms, text))

    def _second_predicates(self, phrase: NounPhrase) -> Iterator[Dependent]:
        """*La boutique a fermé et sera vendue*."""
        subject = self.words[phrase.head]
        if not any(word.role == "verb" and not word.loose for word in phrase.dependents):
            return
        for index in range(phrase.last + 1, len(self.words) - 1):
            if self.words[index].text in self.language.coordinators and index > subject.head:
                verb = self.verb_at(index + 1)
                yield from self.verb_group(verb) if verb is not None else ()
