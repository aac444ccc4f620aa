"""What agrees with a German noun from outside its phrase: its verb, and relative and other pronouns."""

from docweft.language.inflection.cells import (
    ANY,
    CASES,
    DATIVE,
    GENITIVE,
    NOMINATIVE,
    PLURAL,
    cases_of,
    cells_of,
    narrowed,
)
from docweft.language.inflection.lexicon import word_set
from docweft.language.inflection.phrases import Dependent, NounPhrase, tagged_cells
from docweft.language.locales.de.inflection import tables
from docweft.language.locales.de.inflection.cases import in_any_case, in_one_case
from docweft.language.locales.de.inflection.nouns import Nouns

_NEVER_SUBJECTS = frozenset(("sich", "mich", "mir", "dich", "dir", "uns", "euch", "ihn", "ihm", "ihnen"))
_IMPERSONAL = word_set(
    """kalt warm heiß übel schlecht schwindlig schwindelig langweilig wohl unwohl bange angst zumute danach
    graut graute liegt lag mangelt fehlt schaudert"""
)


class Clauses(Nouns):
    def add_verb(self, phrase: NounPhrase) -> None:
        """The verb of a subject. A noun that opens the sentence is one if nothing else can be."""
        token = self.doc[phrase.head]
        parsed = token.dep_ in ("sb", "nsubj", "nsubj:pass") and token.head.tag_.endswith("FIN")
        opens = not phrase.first and phrase.governed == ANY and bool(self.words[phrase.last + 1])
        # "Den Schrank bauen" and "Die Datei öffnen" are instructions.
        if opens and self.words[phrase.last + 1].endswith("n") and self._ends_at(phrase.last + 2):
            return
        opens &= not (phrase.agreed() & DATIVE and self._is_impersonal())
        if opens and token.nbor().tag_.endswith("FIN") and not self._has_subject_after(phrase.last + 1):
            verb, firm = phrase.last + 1, True
        elif parsed and phrase.alone and phrase.governed == ANY:
            verb, firm = token.head.i, False
        else:
            return
        if forms := self.vocabulary.verbs.third_person(self.words[verb]):
            phrase.dependents.append(
                Dependent(verb, "verb", forms, cells_of(forms, self.words[verb]), firm=firm)
            )

    def _ends_at(self, index: int) -> bool:
        return all(token.is_punct for token in self.doc[index:])

    def _is_impersonal(self) -> bool:
        """*Dem Kind ist kalt* and *Der Frau wurde geholfen* have no subject."""
        return any(
            token.lower_ in _IMPERSONAL or token.tag_ in ("VVPP", "VVIZU", "PTKZU") or token.text == ","
            for token in self.doc
        )

    def _has_subject_after(self, verb: int) -> bool:
        for token in self.doc[verb + 1 :]:
            if token.text in (",", ":"):
                # The clause that follows may be the subject.
                return not token.doc[verb].tag_.startswith("VA")
            if token.pos_ in ("PRON", "NUM") and token.lower_ not in _NEVER_SUBJECTS:
                return True
            if token.pos_ in ("NOUN", "PROPN", "X"):
                other = self.phrase(token.i, token.i, token.i)
                if other.agreed() & other.governed & NOMINATIVE:
                    return True
        return False

    def add_relative_pronoun(self, phrase: NounPhrase) -> None:
        """The pronoun takes the noun's gender and number, and its own clause's case."""
        index, rivals = phrase.last + 1, []
        while self.words[index] not in (",", "") and self.doc[index].pos_ not in ("VERB", "AUX"):
            if self.doc[index].pos_ in ("NOUN", "PROPN"):
                rivals.append(index)
            index += 1
        while self.words[index] not in (",", ""):
            index += 1
        if not self.words[index]:
            return
        index += 1 + (self.words[index + 1] in tables.PREPOSITIONS)
        word = self.words[index]
        table = tables.WELCHER if word.startswith("welch") else tables.RELATIVE
        if not cells_of(table, word) or not self._is_relative(index):
            return
        pronoun = self.doc[index]
        fitting = cells_of(table, word) & in_any_case(phrase.likeliest())
        governed = tables.PREPOSITIONS.get(self.words[index - 1], ANY)
        cases = cases_of(
            narrowed(fitting, governed, tables.ROLES.get(pronoun.dep_, ANY), *tagged_cells(pronoun))
        )
        if case := next((case for case in CASES if case & cases), 0):
            forms = in_one_case(table, case)
            cells = cells_of(forms, word)
            earlier = [phrase.first - 1] if self.doc[phrase.first - 1].pos_ == "NOUN" and phrase.first else []
            rivals = [i for i in (*earlier, *rivals) if in_any_case(self.phrase(i, i, i).likeliest()) & cells]
            phrase.dependents.append(Dependent(index, "pronoun", forms, cells, tuple(rivals), loose=True))

    def add_partitive(self, phrase: NounPhrase) -> None:
        """*einer der Verträge*."""
        index = phrase.first - 1
        own = cells_of(tables.ONE_OF, self.words[index])
        if own and phrase.agreed() & GENITIVE & PLURAL and self.words[phrase.first] in tables.DETERMINERS:
            genders = in_any_case(phrase.cells) | in_any_case(phrase.cells) >> 3
            governed = tables.PREPOSITIONS.get(self.words[index - 1], ANY)
            own = narrowed(own, genders, governed, *tagged_cells(self.doc[index]))
            case = next(case for case in CASES if case & own)
            forms = tuple((cells | cells << 3, form) for cells, form in in_one_case(tables.ONE_OF, case))
            phrase.dependents.append(Dependent(index, "pronoun", forms, cells_of(forms, self.words[index])))

    def _is_relative(self, index: int) -> bool:
        token = self.doc[index]
        return token.pos_ == "PRON" or token.tag_.startswith("PREL") or token.lower_ in ("dessen", "deren")
