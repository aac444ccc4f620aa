"""What agrees with a French or Spanish noun from afar: its verb, predicate and relative clause."""

from collections.abc import Iterator

from docweft.language.inflection.cells import FEMININE, MASCULINE, PLURAL, SINGULAR, cells_of
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.inflection.romance.nouns import QUOTES, Nouns, of_one_number
from docweft.language.inflection.romance.vocabulary import Word

_CLAUSE_OPENERS = frozenset(("", ".", ":", ";", "!", "?", "¿", "¡", "-", "–", "—", "(", ",")) | QUOTES


class Clauses:
    def __init__(self, nouns: Nouns, phrases: list[NounPhrase]) -> None:
        self.nouns, self.words, self.language = nouns, nouns.words, nouns.language
        self._starting = {phrase.first: phrase for phrase in phrases}
        self._ending = {phrase.last: phrase for phrase in phrases}

    def nouns_before(self, phrase: NounPhrase) -> tuple[list[NounPhrase], bool]:
        """The nouns that this one hangs on or is listed with, nearest first, and whether any are listed."""
        found, listed = [], False
        index = phrase.first - 1
        while index >= 0 and len(found) < 8:
            word = self.words[index]
            if index in self._ending:
                found.append(self._ending[index])
                index = self._ending[index].first
            elif word.text in self.language.coordinators or word.text == ",":
                listed = True
            elif word.text in self.language.subordinators or word.text in (".", ":", ";") or _is_finite(word):
                break
            index -= 1
        return found, listed and bool(found)

    def complements(self, phrase: NounPhrase) -> list[NounPhrase]:
        """The nouns that hang on this one by prepositions or stand beside it."""
        found = []
        index = phrase.last + 1
        while len(found) < 8:
            linked = self.words[index].text in self.language.prepositions
            if linked and index not in self._starting:
                index += 1
            following = self._starting.get(index)
            if following is None or not (linked or (following.name and following.first == following.head)):
                break
            found.append(following)
            index = following.last + 1
        return found

    def add_verb(self, phrase: NounPhrase) -> None:
        """Add the verb and predicate of which the phrase is the subject."""
        head = self.words[phrase.head]
        complements = self.complements(phrase)
        beside = self._verb_at((complements or [phrase])[-1].last + 1)
        parsed = self._parsed_verb(phrase.head)
        before = self.words[phrase.first - 1]
        opens = before.text in _CLAUSE_OPENERS or before.text in self.language.subordinators
        governed = self.words[phrase.first].text in self.language.prepositions
        stands_first = not before.text and not governed and phrase.first < phrase.head
        verb = beside if beside is not None and (stands_first or beside == parsed) else parsed
        verb = self._verb_after_clause(phrase) if verb is None and stands_first else verb
        if verb is None or before.text in self.language.prepositions:
            return
        phrase.alone = not self._is_coordinated(phrase, verb)
        if not phrase.alone:
            phrase.complete = all(word.role == "verb" for word in self.verb_group(verb))
            return
        collective = head.entry.is_noun_among(self.language.collectives) or head.text == "%"
        if collective and (complements or not head.entry.adjective):
            return
        firm = verb == beside and (opens or head.pos == "PRON") and not governed
        firm &= phrase.first < phrase.head or head.text in self.language.subject_pronouns
        firm &= not self._is_doubled(phrase, verb)
        firm &= (
            head.pos != "PRON" or before.text not in self.language.coordinators - {"mais", "pero"} or opens
        )
        firm &= not head.entry.is_noun_among(self.language.times) or self._is_copula(verb)
        for dependent in self.verb_group(verb):
            dependent.firm &= firm
            phrase.dependents.append(dependent)

    def add_relative_clause(self, phrase: NounPhrase) -> None:
        index = phrase.last + 1
        index += self.words[index].text == ","
        if self.words[index].text != self.language.subject_relative:
            return
        verb = self._verb_at(index + 1)
        is_one_of = any(self._partitive(phrase))
        for dependent in self.verb_group(verb) if verb is not None else ():
            # Spanish "que" may be the object of a verb whose subject is left out.
            dependent.firm &= index == phrase.last + 1 and not (self.language.drops_subjects or is_one_of)
            dependent.loose = True
            phrase.dependents.append(dependent)

    def verb_group(self, verb: int) -> Iterator[Dependent]:
        """A finite verb, and the participles and adjectives after it that agree with its subject."""
        words, language = self.words, self.language
        forms = self.nouns.vocabulary.third_person(words[verb].text)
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
            entry, following = words[index].entry, self._after_adverbs(index + 1)
            after = words[following].entry
            if entry.is_form_of(language.modals) and words[following].text in ("a", "que", "de"):
                if not words[following + 1].entry.infinitive:
                    return
                index = following + 1
            elif entry.is_form_of((language.perfect_auxiliary,)) and after.participle:
                if not after.is_form_of(language.copulas):
                    return
                index = following
            elif entry.is_form_of(language.modals | language.copulas) and (
                (after.infinitive and not after.adjective) or words[following].text == "siendo"
            ):
                index = following
            elif entry.is_form_of(language.copulas):
                yield from self._adjectives(following, reflexive=reflexive)
                if not (after.participle and after.is_form_of(language.copulas)):
                    return
                index = following
            else:
                return

    def _adjectives(self, index: int, *, reflexive: bool) -> Iterator[Dependent]:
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
            if not first and (word.pos == "NOUN" or (word.entry.finite and word.pos == "VERB")):
                return
            predicate = self.nouns.adjective(index)
            predicate.role = "predicate"
            is_noun = word.entry.noun and word.pos == "NOUN" and not word.entry.participle
            predicate.firm = first and not (is_noun or word.text in language.invariable or word.pos == "ADV")
            yield predicate
            if following.text not in language.coordinators and following.text != ",":
                return
            index, first = self._after_adverbs(index + 2), False

    def _after_adverbs(self, index: int) -> int:
        """Also passes *pas*, and a subject after its verb: *n'êtes-vous pas prête*."""
        while True:
            word = self.words[index]
            inverted = word.text[:1] == "-" and (len(word.text) > 1 or self.words[index + 1].glued)
            inverted |= word.glued and self.words[index - 1].text == "-"
            if not (inverted or word.text == "pas" or self.nouns.is_adverb(word)):
                return index
            index += 1

    def _is_doubled(self, phrase: NounPhrase, verb: int) -> bool:
        """*El premio lo recibieron ellos*: an object in front, taken up by a pronoun."""
        clitic = self.words[verb - 1].text
        forms = self.language.object_pronouns.get(clitic, ()) if self.language.drops_subjects else ()
        return bool(cells_of(forms, clitic) & phrase.cells)

    def _is_copula(self, verb: int) -> bool:
        return self.words[verb].entry.is_form_of(self.language.copulas)

    def _verb_at(self, index: int) -> int | None:
        words = self.words
        while words[index].text in self.language.clitics or self.nouns.is_adverb(words[index]):
            index += 1
        word = words[index]
        is_only_verb = not (
            word.entry.noun or word.entry.adjective or word.text in self.language.prepositions
        )
        tagged = word.pos in ("VERB", "AUX") or (is_only_verb and word.text not in self.language.determiners)
        return index if word.entry.finite and tagged and word.text not in ("como", "cela", "plus") else None

    def _verb_after_clause(self, phrase: NounPhrase) -> int | None:
        """*La boutique où je travaille est fermée*: a second verb with no subject of its own."""
        for index in range(phrase.last + 2, len(self.words) - 1):
            word, previous = self.words[index], self.words[index - 1]
            if word.entry.finite and word.pos == "AUX" and previous.pos == "VERB":
                return index
        return None

    def _parsed_verb(self, subject: int) -> int | None:
        word = self.words[subject]
        if not word.dep.startswith(("nsubj", "expl:subj")):
            return None
        helpers = (
            index
            for index in range(max(word.head - 8, 0), word.head)
            if self.words[index].head == word.head and self.words[index].dep.startswith(("aux", "cop"))
        )
        verb = next(helpers, word.head)
        return verb if self.words[verb].entry.finite else None

    def _is_coordinated(self, phrase: NounPhrase, verb: int) -> bool:
        if self.words[phrase.first - 1].text in self.language.coordinators - self.language.subordinators:
            previous = self.words[phrase.first - 2]
            is_nominal = phrase.first - 2 in self._ending or previous.entry.noun or previous.pos == "PROPN"
            return bool(is_nominal) and self.words[phrase.head].pos != "PRON"
        between = self.words[phrase.last + 1 : verb if verb > phrase.last else phrase.last + 2]
        return any(word.text in self.language.coordinators for word in between[:1]) or any(
            word.dep == "conj" and word.head == phrase.head for word in between
        )

    def add_distant_words(self, phrase: NounPhrase) -> None:
        """Add what follows a change of the noun, but is too loosely tied to it to be checked."""
        found = [*self._adjectives_of_complements(phrase), *self._partitive(phrase)]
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
        claimed = any(other.first <= index <= other.last for other in self._ending.values())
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
            yield from self._adjectives(index + 2, reflexive=False) if adjective.entry.adjective else ()

    def _partitive(self, phrase: NounPhrase) -> Iterator[Dependent]:
        """*una de las cuotas*."""
        index = phrase.first - (self.words[phrase.first].text not in self.language.of)
        if self.words[index].text in self.language.of and phrase.agreed() & PLURAL and index > 0:
            word = self.words[index - 1].text
            if forms := self.language.partitives.get(word):
                forms = of_one_number(forms, SINGULAR if cells_of(forms, word) & SINGULAR else PLURAL)
                yield Dependent(index - 1, "pronoun", forms, cells_of(forms, word))

    def _after(self, index: int, *, is_next: bool) -> Iterator[Dependent]:
        """A relative clause or a detached adjective that begins here."""
        words, language = self.words, self.language
        if words[index].text == ",":
            index += 1
            detached = self._after_adverbs(index)
            if words[detached].pos in ("ADJ", "VERB") and not words[detached].entry.finite:
                yield from self._adjectives(detached, reflexive=False)
        if words[index].text == language.subject_relative and (verb := self._verb_at(index + 1)) is not None:
            yield from self.verb_group(verb)
        elif words[index].text in ("que", "qu'") and language.participles_follow_objects:
            yield from self.participle_after_object(index + 1)
        governed = words[index].text in language.prepositions and words[index].text not in language.articles
        index += governed
        text = words[index].text
        if text in language.articles and words[index + 1].text in ("que", "cual", "cuales") and index:
            if language.drops_subjects and (
                governed or words[index + 1].text != "que" or language.articles[text]
            ):
                forms = language.determiners[text]
                yield Dependent(index, "pronoun", forms, cells_of(forms, text))
                index, text = index + 1, words[index + 1].text
        if forms := language.relative_pronouns.get(text, ()):
            yield Dependent(index, "pronoun", forms, cells_of(forms, text))

    def participle_after_object(self, start: int) -> Iterator[Dependent]:
        """*la lettre qu'il a écrite*, *je l'ai vue*."""
        words = self.words
        verb = next((i for i in range(start, len(words)) if words[i].pos in ("VERB", "AUX")), None)
        if verb is not None and words[verb].entry.is_form_of((self.language.perfect_auxiliary,)):
            index = self._after_adverbs(verb + 1)
            word = words[index]
            if word.entry.participle and word.entry.adjective and not words[index + 1].entry.infinitive:
                participle = self.nouns.adjective(index)
                participle.role = "predicate"
                if word.text not in ("été", "pu", "dû", "voulu") or not participle.cells & MASCULINE:
                    yield participle

    def _second_predicates(self, phrase: NounPhrase) -> Iterator[Dependent]:
        """*La boutique a fermé et sera vendue*."""
        subject = self.words[phrase.head]
        if not any(word.role == "verb" and not word.loose for word in phrase.dependents):
            return
        for index in range(phrase.last + 1, len(self.words) - 1):
            if self.words[index].text in self.language.coordinators and index > subject.head:
                verb = self._verb_at(index + 1)
                yield from self.verb_group(verb) if verb is not None else ()

    def add_pronoun_verb(self, phrase: NounPhrase) -> None:
        """A subject pronoun's verb is beside it, whatever the parser says: *elle est*, *est-elle*."""
        inverted = self.words[phrase.head].text.startswith("-") or self.words[phrase.head - 1].text == "-"
        before = (i for i in range(phrase.head - 1, -1, -1) if self.words[i].entry.finite)
        verb = next(before, None) if inverted else self._verb_at(phrase.head + 1)
        if verb is None:
            self.add_verb(phrase)
        else:
            phrase.dependents += self.verb_group(verb)


def _is_finite(word: Word) -> bool:
    return word.pos in ("VERB", "AUX") and not (word.entry.participle or word.entry.infinitive)
