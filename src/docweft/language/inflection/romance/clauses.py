"""What agrees with a French or Spanish noun from afar: its verb, predicate and relative clause."""

from collections.abc import Iterator

from docweft.language.inflection.cells import PLURAL, SINGULAR, cells_of
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.inflection.romance.sentence import QUOTES, of_one_number
from docweft.language.inflection.romance.verb_groups import VerbGroups
from docweft.language.inflection.romance.vocabulary import Vocabulary, Word, Words

_CLAUSE_OPENERS = frozenset(("", ".", ":", ";", "!", "?", "¿", "¡", "-", "–", "—", "(", ",")) | QUOTES


class Clauses(VerbGroups):
    def __init__(self, vocabulary: Vocabulary, words: Words, phrases: list[NounPhrase]) -> None:
        super().__init__(vocabulary, words)
        self.starting = {phrase.first: phrase for phrase in phrases}
        self.ending = {phrase.last: phrase for phrase in phrases}

    def nouns_before(self, phrase: NounPhrase) -> tuple[list[NounPhrase], bool]:
        """The nouns that this one hangs on or is listed with, nearest first, and whether any are listed."""
        found: list[NounPhrase] = []
        listed = False
        index = phrase.first - 1
        while index >= 0 and len(found) < 8:
            word = self.words[index]
            if index in self.ending:
                found.append(self.ending[index])
                index = self.ending[index].first
            elif word.text in self.language.coordinators or word.text == ",":
                listed = True
            elif (start := self._relative_clause_start(index)) is not None:
                index = start
            elif word.text in self.language.subordinators or word.text in (".", ":", ";") or _is_finite(word):
                break
            index -= 1
        return found, listed and bool(found)

    def _relative_clause_start(self, verb: int) -> int | None:
        """*hongos que viven en el suelo llamados así*: the search goes on past such a clause."""
        index = verb - 1
        while self.words[index].text in self.language.clitics:
            index -= 1
        is_relative = self.words[index].text == self.language.subject_relative and index - 1 in self.ending
        return index if is_relative and self.words[verb].entry.finite else None

    def complements(self, phrase: NounPhrase) -> list[NounPhrase]:
        """The nouns that hang on this one by prepositions or stand beside it."""
        found: list[NounPhrase] = []
        index = phrase.last + 1
        while len(found) < 8:
            linked = self.words[index].text in self.language.prepositions
            if linked and index not in self.starting:
                index += 1
            following = self.starting.get(index)
            if following is None or not (linked or (following.name and following.first == following.head)):
                break
            found.append(following)
            index = following.last + 1
        return found

    def add_verb(self, phrase: NounPhrase) -> None:
        """Add the verb and predicate of which the phrase is the subject."""
        head = self.words[phrase.head]
        complements = self.complements(phrase)
        beside = self.verb_at((complements or [phrase])[-1].last + 1)
        parsed = self._parsed_verb(phrase.head)
        before = self.words[phrase.first - 1]
        opens = before.text in _CLAUSE_OPENERS or before.text in self.language.subordinators
        # In "n'avoir qu'un enfant" no clause begins.
        opens &= not any(
            word.text in ("ne", "n'") for word in self.words[max(phrase.first - 3, 0) : phrase.first]
        )
        # After a comma the noun may be the last of a list, or a name for the real subject.
        if before.text == "," and not any(_is_finite(word) for word in self.words[: phrase.first]):
            opens &= not self.nouns_before(phrase)[0] or self.words[0].text in self.language.prepositions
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
        firm &= phrase.firm and not self._is_doubled(phrase, verb)
        firm &= (
            head.pos != "PRON" or before.text not in self.language.coordinators - {"mais", "pero"} or opens
        )
        firm &= not head.entry.is_noun_among(self.language.times) or (
            self.is_copula(verb) and verb == phrase.last + 1 and any(self.predicates(verb))
        )
        for dependent in self.verb_group(verb):
            dependent.firm &= firm
            phrase.dependents.append(dependent)

    def add_relative_clause(self, phrase: NounPhrase) -> None:
        index = phrase.last + 1
        index += self.words[index].text == ","
        if self.words[index].text != self.language.subject_relative:
            return
        verb = self.verb_at(index + 1)
        is_one_of = any(self.partitive(phrase))
        for dependent in self.verb_group(verb) if verb is not None else ():
            # Spanish "que" may be the object of a verb whose subject is left out.
            dependent.firm &= index == phrase.last + 1 and not (self.language.drops_subjects or is_one_of)
            dependent.loose = True
            phrase.dependents.append(dependent)

    def _is_doubled(self, phrase: NounPhrase, verb: int) -> bool:
        """*El premio lo recibieron ellos*: an object in front, taken up by a pronoun."""
        clitic = self.words[verb - 1].text
        forms = self.language.object_pronouns.get(clitic, ()) if self.language.drops_subjects else ()
        return bool(cells_of(forms, clitic) & phrase.cells)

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
            is_nominal = phrase.first - 2 in self.ending or previous.entry.noun or previous.pos == "PROPN"
            return bool(is_nominal) and self.words[phrase.head].pos != "PRON"
        between = self.words[phrase.last + 1 : verb if verb > phrase.last else phrase.last + 2]
        return any(word.text in self.language.coordinators for word in between[:1]) or any(
            word.dep == "conj" and word.head == phrase.head for word in between
        )

    def partitive(self, phrase: NounPhrase) -> Iterator[Dependent]:
        """*una de las cuotas*."""
        index = phrase.first - (self.words[phrase.first].text not in self.language.of)
        if self.words[index].text in self.language.of and phrase.agreed() & PLURAL and index > 0:
            word = self.words[index - 1].text
            if forms := self.language.partitives.get(word):
                forms = of_one_number(forms, SINGULAR if cells_of(forms, word) & SINGULAR else PLURAL)
                yield Dependent(index - 1, "pronoun", forms, cells_of(forms, word))

    def add_pronoun_verb(self, phrase: NounPhrase) -> None:
        """A subject pronoun's verb is beside it, whatever the parser says: *elle est*, *est-elle*."""
        inverted = self.words[phrase.head].text.startswith("-") or self.words[phrase.head - 1].text == "-"
        before = (i for i in range(phrase.head - 1, -1, -1) if self.words[i].entry.finite)
        verb = next(before, None) if inverted else self.verb_at(phrase.head + 1)
        if verb is None:
            self.add_verb(phrase)
        else:
            phrase.dependents += self.verb_group(verb)


def _is_finite(word: Word) -> bool:
    return word.pos in ("VERB", "AUX") and not (word.entry.participle or word.entry.infinitive)
