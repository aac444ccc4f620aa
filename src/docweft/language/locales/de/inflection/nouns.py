"""Finds the nouns of a German sentence, with their determiners, adjectives and prepositions."""

import re
from collections.abc import Iterator
from itertools import takewhile

from spacy.tokens import Doc, Token

from docweft.language.inflection.cells import (
    ACCUSATIVE,
    ANY,
    DATIVE,
    GENITIVE,
    NEUTER,
    NOMINATIVE,
    PLURAL,
    SINGULAR,
    Cells,
    cells_of,
)
from docweft.language.inflection.lexicon import word_set
from docweft.language.inflection.phrases import Dependent, NounPhrase, tagged_cells
from docweft.language.inflection.rewriting import capitalised, is_glued, opens_sentence
from docweft.language.locales.de.inflection import tables
from docweft.language.locales.de.inflection.cases import in_any_case
from docweft.language.locales.de.inflection.tables import Declension
from docweft.language.locales.de.inflection.vocabulary import Vocabulary

_QUOTES = frozenset("`\"„“”‚‘'»«")
_OF_A_PLACE = re.compile(r"(?<!isch|lich|haft)(?<!end|bar|sam|los|ell)(?<!ig|iv|är)er$")
"""Such an adjective has one form: *Berliner*, *90er*."""
_AFTER_ADVERBIAL_ZU = re.compile(r"(?:viel|wenig|\w+nd)e[mnrs]?")
_DEGREE_ADVERBS = word_set("""sehr besonders ganz so zu recht ziemlich äußerst nicht noch etwas bereits""")


class Nouns:
    def __init__(self, vocabulary: Vocabulary, doc: Doc) -> None:
        self.vocabulary, self.doc, self._text = vocabulary, doc, doc.text
        self.words = [token.lower_ for token in doc] + [""]
        """The empty word at the end is also the one before the first."""

    def heads(self) -> Iterator[int]:
        for token in self.doc:
            if token.text[0].isupper() and not self._modifies(token) and not self._is_idiom(token.i):
                is_noun = token.pos_ in ("NOUN", "PROPN") or not opens_sentence(self.doc, token.i)
                if is_noun and token.lower_ not in ("sie", "ihnen") and not tables.determiner(token.lower_):
                    yield token.i

    def phrase(self, head: int, first: int, last: int) -> NounPhrase:
        token = self.doc[head]
        phrase = NounPhrase(head, 0, first, last)
        declension = self._add_words_before(phrase)
        word = capitalised(token.lower_) if token.is_upper and len(token) > 4 else token.text
        for noun in self.vocabulary.nouns(word):
            phrase.cells |= noun.cells
        if stem := self.vocabulary.adjectival(word):
            for kind in (declension,) if declension else ("strong", "weak"):
                phrase.cells |= cells_of(tables.adjective_forms(stem, kind), word)
        # What looks like a dative plural may be a verb that the word list lacks: das Grinden.
        if phrase.cells and not phrase.cells & ~(DATIVE & PLURAL) and word.endswith("en"):
            phrase.cells |= NEUTER & SINGULAR
        # Any adjective can be a neuter noun: das Paradoxe.
        if phrase.cells and (adjective := self.vocabulary.adjective(word.lower())) and declension == "weak":
            phrase.cells |= (
                cells_of(tables.adjective_forms(adjective[0], "weak"), word.lower()) & NEUTER & SINGULAR
            )
        # In "an des Rätsels Lösung" the preposition is the next noun's.
        if phrase.cells & GENITIVE and self.words[phrase.first] in ("des", "eines"):
            phrase.governed |= GENITIVE if self.words[head + 1] and token.nbor().pos_ == "NOUN" else 0
        # Loan words take "-s" in the plural, whatever the word list says.
        if (
            phrase.cells
            and word.endswith("s")
            and word[:-1] in {noun.lemma for noun in self.vocabulary.nouns(word)}
        ):
            phrase.cells |= PLURAL if "-" in word or word[-2] in "aiouy" else 0
        # Weak nouns often go without their ending (den Präsident Obama), and so do measures (drei Meter).
        if phrase.counted or (self.words[head + 1] and token.nbor().pos_ == "PROPN"):
            phrase.cells = in_any_case(phrase.cells)
        # In "ein 100 Meter langer Hang" the article is not the measure's.
        if phrase.counted and self.words[head + 1] and self._adjective_stem(head + 1):
            phrase.dependents.clear()
        phrase.firm = bool(phrase.cells) and not is_glued(self._text, token.idx, token.idx + len(token))
        phrase.cells = phrase.cells or ANY
        phrase.name = token.pos_ == "PROPN"
        phrase.alone = not any(child.dep_ in ("cd", "cj", "conj") for child in token.children) and (
            token.dep_ not in ("cj", "conj")
        )
        phrase.hints = self.hints(phrase)
        phrase.style = declension or "strong"
        phrase.complete = declension is not None
        return phrase

    def hints(self, phrase: NounPhrase) -> tuple[Cells, ...]:
        token = self.doc[phrase.head]
        conjunct = token
        while conjunct.dep_ in ("cj", "cd", "conj") and conjunct.head.i < conjunct.i:
            conjunct = conjunct.head
        preposition = self.words[phrase.first - 1]
        if phrase.governed == ANY:
            role = tables.ROLES.get(conjunct.dep_) or tables.PREPOSITIONS.get(conjunct.head.lower_, ANY)
            return role, *tagged_cells(token), NOMINATIVE | ACCUSATIVE
        usual = ACCUSATIVE if preposition in tables.USUALLY_ACCUSATIVE else GENITIVE
        return *tagged_cells(token), usual, DATIVE

    def _modifies(self, token: Token) -> bool:
        """A capitalised adjective: *der Europäischen Union*, *die Berliner Mauer*."""
        if not self.words[token.i + 1] or not token.nbor().text[0].isupper():
            return False
        if self.vocabulary.adjective(token.lower_):
            return token.pos_ == "ADJ" or not self.vocabulary.nouns(token.text)
        return token.text.endswith("er") and token.pos_ == "ADJ"

    def _add_words_before(self, phrase: NounPhrase) -> Declension | None:
        """Gives the declension that the determiner calls for; None where usage varies."""
        index, stems = phrase.first - 1, {}
        while index >= 0:
            if stem := self._adjective_stem(index):
                stems[index] = stem
            elif self.words[index] in tables.NUMERALS or (
                self.doc[index].like_num and self.words[index][0].isdigit()
            ):
                phrase.counted |= not self.words[index].endswith(".")
            elif not self._is_filler(index, after_adjective=bool(stems)):
                break
            index -= 1
        index, distant = self._determiner_index(phrase, index, has_adjectives=bool(stems))
        is_a_few = self.words[index] == "ein" and self.words[index + 1] in ("paar", "bisschen", "wenig")
        index -= is_a_few
        found = tables.determiner(self.words[index]) if index >= 0 and self._is_determiner(index) else None
        declension: Declension | None = found[2] if found else "strong"
        if found:
            phrase.first = index
            phrase.dependents.append(Dependent(index, "determiner", found[0], found[1], firm=not distant))
            if self.words[index - 1] in ("alle", "allen", "aller") and self.words[index] != "die":
                phrase.first -= 1
        else:
            phrase.first = min(stems, default=phrase.first) if not phrase.counted else index + 1
        # After a noun, the adjective may close a long attribute whose article the parser missed.
        is_open = bool(stems) and index >= 0 and self.doc[min(stems) - 1].pos_ in ("NOUN", "PROPN")
        is_open &= any(stem.endswith(("t", "en", "nd")) for stem in stems.values())
        if not found and (is_open or not tables.UNDECIDED_QUANTIFIERS.isdisjoint(stems.values())):
            declension = None
        # In "sie sind alle gute Leute", "alle" goes with the subject.
        if (
            found
            and self.words[index] == "alle"
            and index > 0
            and self.doc[index - 1].pos_ in ("AUX", "PRON")
        ):
            declension = None
        # The article may be a relative pronoun, and an adjective with a capital a noun.
        is_doubtful = bool(found) and self._may_be_relative(index)
        is_doubtful |= "ein" in stems.values()  # Ich nenne das eine Lüge.
        is_doubtful |= any(position > 0 and self.doc[position].is_title for position in stems)
        phrase.governed = self._governed_cases(phrase.first)
        for position, stem in stems.items():
            forms = tables.adjective_forms(stem, declension or "strong")
            for other in ("weak", "mixed") if declension is None else ():
                forms += tables.adjective_forms(stem, other)
            phrase.dependents.append(
                Dependent(position, "adjective", forms, cells_of(forms, self.words[position]))
            )
        for dependent in phrase.dependents:
            dependent.firm &= not is_doubtful
        return declension

    def _governed_cases(self, first: int) -> Cells:
        if self.words[first] in tables.CONTRACTIONS:
            return tables.PREPOSITIONS[tables.CONTRACTIONS[self.words[first]][0]]
        word = self.words[first - 1]
        if word not in tables.PREPOSITIONS or self.doc[first - 1].tag_ in ("APPO", "KOUS", "KOUI", "PTKVZ"):
            return ANY
        if self.doc[first - 1].is_upper and not self.doc[first].is_upper:  # am MIT
            return ANY
        is_conjunction = (
            word in ("während", "um", "ohne", "statt", "anstatt") and self.words[first - 2] == ","
        )
        is_postposition = word in ("nach", "gegenüber") and self.words[first - 2] in ("meinung", "ansicht")
        is_postposition |= " ".join(self.words[max(first - 3, 0) : first]) in tables.PAIRED_PREPOSITIONS
        # "zu viele Fehler", "Liste zu lesender Dateien"
        if word == "zu" and _AFTER_ADVERBIAL_ZU.fullmatch(self.words[first]):
            return ANY
        is_what_kind = word == "für" and "was" in self.words[max(first - 5, 0) : first]
        return ANY if is_conjunction or is_postposition or is_what_kind else tables.PREPOSITIONS[word]

    def _adjective_stem(self, index: int) -> str | None:
        token, word = self.doc[index], self.words[index]
        # "das eine Produkt"
        if word in ("eine", "einen") and self._follows_article(index):
            return "ein"
        if (
            word in tables.DETERMINERS
            or word in tables.PREPOSITIONS
            or word in tables.UNDECLINED
            or not word[-1].isalpha()
        ):
            return None
        if (token.text[0].isupper() and not self._modifies(token)) or self._is_idiom(index):
            return None
        if found := self.vocabulary.adjective(word):
            is_other = token.pos_ not in ("ADJ", "DET") and (
                self.vocabulary.lemmas(word, "verb")
                or self.vocabulary.lemmas(word, "other")
                or self.vocabulary.lemmas(word, "adjective")
                or token.pos_ in ("VERB", "AUX", "ADV")
            )
            held = self.words[index - 1] in tables.DETERMINERS and self.doc[index - 1].pos_ == "DET"
            return found[0] if not is_other or (held and token.pos_ not in ("ADV", "ADP", "AUX")) else None
        if token.tag_ == "ADJA" and not _OF_A_PLACE.search(word):
            stems = (word.removesuffix(ending) for ending in tables.ENDINGS if word.endswith(ending))
            return next(stems, None)
        return None

    def _is_idiom(self, index: int) -> bool:
        return f"{self.words[index - 1]} {self.words[index]}" in tables.IDIOMS

    def _is_filler(self, index: int, *, after_adjective: bool) -> bool:
        token, word = self.doc[index], self.words[index]
        if word[0] in _QUOTES:
            return not token.whitespace_
        if word in (",", "und", "oder", "aber", "sowie", "sondern"):
            previous = index - 1 - (self.words[index - 1] == ",")
            return after_adjective and previous >= 0 and self._adjective_stem(previous) is not None
        if token.tag_ == "ADJA":
            return True
        return after_adjective and (word in _DEGREE_ADVERBS or token.pos_ == "ADV")

    def _determiner_index(self, phrase: NounPhrase, index: int, *, has_adjectives: bool) -> tuple[int, bool]:
        """The parser finds the article of *die von uns geplante Reform*."""
        if has_adjectives:
            head = self.doc[phrase.head]
            articles = [t.i for t in head.lefts if t.pos_ == "DET" and t.lower_ in tables.DETERMINERS]
            if head.head.i < index and head.head.lower_ in tables.CONTRACTIONS and not articles:
                articles = [head.head.i]
            if articles and articles[-1] < index and self.words[index] not in tables.DETERMINERS:
                return articles[-1], True
        return index, False

    def _may_be_relative(self, index: int) -> bool:
        before = index - 1 - (self.words[index - 1] in tables.PREPOSITIONS)
        return self.words[before] == "," and bool(cells_of(tables.RELATIVE, self.words[index]))

    def _follows_article(self, index: int) -> bool:
        previous = self.words[index - 1]
        is_article = previous in tables.CONTRACTIONS or cells_of(tables.ARTICLE, previous)
        return bool(is_article) and not self._may_be_relative(index - 1)

    def _is_determiner(self, index: int) -> bool:
        token = self.doc[index]
        if token.pos_ in ("VERB", "AUX") or token.tag_ in ("PTKVZ", "PTKA") or self.words[index + 1] == "ein":
            return False
        if self._is_idiom(index) or self._is_idiom(index + 1):
            return False
        if token.pos_ == "PRON" and token.lower_ in ("ihr", "dies", "alle", "allen", "allem"):
            return False
        if token.lower_ == "alles" and not self.vocabulary.adjective(self.words[index + 1]):
            return False
        if not self._may_be_relative(index):
            return True
        # "Länder, die reiche Ernten haben": a relative clause ends in its verb.
        clause = list(takewhile(lambda word: word.text not in (",", ".", ";", "?", "!"), self.doc[index:]))
        return token.pos_ != "PRON" and not clause[-1].tag_.endswith("FIN")
