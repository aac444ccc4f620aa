"""The rules of German, as the reinflector and the agreement check ask for them."""

from typing import get_args

from spacy.tokens import Doc, Token
from spacy.tokens import Span as Tokens

from docweft.language.inflection.cells import (
    ACCUSATIVE,
    ANY,
    DATIVE,
    FEMININE,
    GENITIVE,
    MASCULINE,
    NEUTER,
    NOMINATIVE,
    PLURAL,
    SINGULAR,
    Cells,
    Paradigm,
    WordCells,
    cells_of,
    each,
    form_in,
    genders_of,
    narrowed,
)
from docweft.language.inflection.phrases import Declension, Dependent, NounPhrase, Rules, Term
from docweft.language.inflection.rewriting import Rewrite, capitalised, cased_like, opens_sentence
from docweft.language.locales.de.inflection import tables
from docweft.language.locales.de.inflection.cases import has_clear_case
from docweft.language.locales.de.inflection.clauses import Clauses
from docweft.language.locales.de.inflection.terms import Terms, head_of
from docweft.language.locales.de.inflection.vocabulary import TAKES_S, Vocabulary


class GermanRules(Rules):
    cells = ANY
    has_cases = True

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self.lexicon = self.vocabulary.lexicon
        self._terms = Terms(self.vocabulary)

    def lemmas(self, word: str) -> list[str]:
        nouns = self._noun_lemmas(_as_noun(word))
        others = self._other_lemmas(word.lower())
        return list(dict.fromkeys(others + nouns if word.islower() else nouns + others))

    def spellings(self, word: str) -> list[str]:
        if word.lower() in tables.CONTRACTIONS:
            return [tables.CONTRACTIONS[word.lower()][0]]
        if self.lemmas(word):
            return []
        return [word.removesuffix(ending) for ending in ("s", "es", "n", "en", "e") if len(word) > 4]

    def lemma(self, token: Token) -> str:
        word = token.text
        looks_like_noun = word[0].isupper() and not opens_sentence(token.doc, token.i) and not word.isupper()
        if token.pos_ in ("NOUN", "PROPN") or (looks_like_noun and token.pos_ != "ADJ"):
            if word[0].isupper() and (lemmas := self._noun_lemmas(_as_noun(word), token)):
                return lemmas[0]
            if token.pos_ == "PROPN" or not self._other_lemmas(word.lower()):
                return word
        verbs = self.vocabulary.lemmas(token.lower_, "verb")
        if verbs and token.pos_ in ("VERB", "AUX"):
            return verbs[0]
        lemmas = self._other_lemmas(token.lower_) or self._noun_lemmas(_as_noun(word))
        return next(iter(lemmas), token.lower_ if token.i == 0 else word)

    def word_cells(self, word: str) -> WordCells:
        if found := tables.determiner(word):
            return WordCells(found[1])
        if word in tables.PREPOSITIONS or self.vocabulary.lemmas(word, "other"):
            return WordCells()
        stem = None if self.vocabulary.lemmas(word, "verb") else self.vocabulary.adjective(word)
        adjective = noun = 0
        for declension in get_args(Declension) if stem else ():
            adjective |= cells_of(tables.adjective_forms(stem[0] if stem else "", declension), word)
        for each_noun in self.vocabulary.nouns(capitalised(word)):
            noun |= each_noun.cells
        return WordCells(0, adjective, 0 if self.vocabulary.lemmas(word, "verb") else noun)

    def word_classes(self, word: str) -> list[str]:
        lower, vocabulary = word.lower(), self.vocabulary
        found = [name for name in ("verb", "adjective", "other") if vocabulary.lemmas(lower, name)]
        if word[0].isupper():
            kinds = {
                "noun": vocabulary.nouns(word),
                "adjectival": vocabulary.adjectival(word),
                "name": vocabulary.is_name(word),
            }
            found += [name for name, holds in kinds.items() if holds]
        return found + (["known"] if self.lexicon.readings(word) else [])

    def verb_slots(self, word: str) -> list[tuple[str, str]]:
        return self.vocabulary.verbs.slots(word)

    def verb_form(self, infinitive: str, slot: str) -> str | None:
        return self.vocabulary.verbs.forms(infinitive).get(slot)

    def is_noun(self, term: str) -> bool:
        words = term.split()
        return bool(words) and words[head_of(words)][0].isupper() and words[0] not in tables.PREPOSITIONS

    def is_native(self, noun: str) -> bool:
        return bool(TAKES_S.search(noun.removesuffix("en")) and self.vocabulary.nouns(noun))

    def term(self, term: str, phrase: NounPhrase, replaced: Token) -> Term:
        return self._terms.term(term, phrase.style, replaced.text)

    def citation_form(self, span: Tokens) -> str:
        head = span[head_of([token.text for token in span])]
        if head.pos_ == "PROPN" and not self.vocabulary.nouns(head.text):
            return span.text
        lemma = self.lemma(head)
        gender = genders_of(self.phrase(span).likeliest())
        cell = next(each(narrowed(gender & NOMINATIVE, SINGULAR if self._has_singular(lemma) else PLURAL)))
        words = []
        for token in span:
            word = lemma if token.i == head.i else token.text
            if token.i < head.i and (found := self.vocabulary.adjective(token.lower_)):
                word = form_in(tables.adjective_forms(found[0], "strong"), cell) or word
                word = word if opens_sentence(span.doc, token.i) else cased_like(word, token.text)
            words.append(word + token.whitespace_)
        return "".join(words).strip()

    def phrases(self, doc: Doc) -> list[NounPhrase]:
        nouns = Clauses(self.vocabulary, doc)
        phrases = [nouns.phrase(head, head, head) for head in nouns.heads()]
        for phrase in phrases:
            nouns.add_verb(phrase)
        return [phrase for phrase in phrases if phrase.dependents]

    def phrase(self, span: Tokens) -> NounPhrase:
        nouns = Clauses(self.vocabulary, span.doc)
        head = span.start + head_of([token.text for token in span])
        if cells := cells_of(tables.PERSONAL, span.text.lower()):
            phrase = NounPhrase(head, cells, head, head)
            phrase.governed = tables.PREPOSITIONS.get(nouns.words[head - 1], ANY)
            phrase.hints = nouns.hints(phrase)
            return phrase
        phrase = nouns.phrase(head, span.start, span.end - 1)
        # The adjectives inside the span go with it, but they still tell its case.
        inner = nouns.phrase(head, head, head).agreed()
        phrase.cells = narrowed(phrase.cells, inner)
        nouns.add_verb(phrase)
        nouns.add_relative_pronoun(phrase)
        nouns.add_partitive(phrase)
        phrase.complete &= has_clear_case(span.doc, phrase)
        return phrase

    def other_number(self, token: Token, phrase: NounPhrase) -> Paradigm:
        """Also its other cases: *mit den Kinder* lacks an *n*."""
        nouns = self.vocabulary.nouns(token.text)
        return nouns[0].forms if len({noun.lemma for noun in nouns}) == 1 else ()

    def hints(self, doc: Doc, phrase: NounPhrase) -> list[tuple[Cells, float]]:
        """The tagger reads the case off the faulty word, so the phrase's place counts for more."""
        before = doc[phrase.first - 1] if phrase.first else None
        preposition = tables.CONTRACTIONS.get(doc[phrase.first].lower_, (before.lower_ if before else "",))[0]
        role = tables.ROLES.get(doc[phrase.head].dep_, ANY)
        if phrase.governed != ANY:
            usual = ACCUSATIVE if preposition in tables.USUALLY_ACCUSATIVE else GENITIVE | DATIVE
            return [(usual, 0.2), (~DATIVE if phrase.governed & GENITIVE else ANY, 0.3)]
        if before is not None and before.pos_ in ("NOUN", "PROPN"):
            return [(GENITIVE, 0.15), (role, 0.2), (~DATIVE, 0.1)]
        return [
            (~GENITIVE, 0.6),
            (NOMINATIVE | ACCUSATIVE, 0.3),
            (role, 0.26),
            (NOMINATIVE, 0.3 * (before is None)),
        ]

    def other_gender(self, token: Token) -> Paradigm:
        if cells_of(tables.PERSONAL, token.lower_):
            return tables.PERSONAL
        return self._terms.both_sexes(token.text, self.phrase_of(token).style)

    def adjective_for(self, token: Token, term: str) -> tuple[str, bool] | None:
        if not term.islower() or " " in term or self.lemma(token)[0].isupper():
            return None
        stem = self._terms.stem(term)
        old = self.vocabulary.adjective(token.lower_)
        if old is None or token.tag_ == "ADJD":
            return term, self.lemma(token) == token.lower_ and token.pos_ in ("ADJ", "ADV")
        is_positive = old[0] == self._terms.stem(old[1])
        return stem + token.lower_[len(old[0]) :], is_positive and bool(
            self.vocabulary.lemmas(stem, "adjective")
        )

    def join(self, doc: Doc, words: Rewrite) -> None:
        for index in sorted(words):
            changed = index and words[index] and words[index].lower() != doc[index].lower_
            parts = (doc[index - 1].lower_, words[index].lower()) if changed else ("", "")
            if parts in tables.CONTRACTED and doc[index].pos_ != "PRON" and doc[index - 2].text != ",":
                words[index - 1], words[index] = cased_like(tables.CONTRACTED[parts], doc[index - 1].text), ""

    def cased(self, term: str, span: Tokens) -> str:
        if span.text.isupper():
            return super().cased(term, span)
        return capitalised(term) if opens_sentence(span.doc, span.start) else term

    def follows(self, doc: Doc, phrase: NounPhrase, dependent: Dependent) -> bool:
        """A relative pronoun belongs to the noun that its clause hangs on."""
        nouns = (token.i for token in doc[dependent.index].ancestors if token.i < dependent.index)
        return not dependent.rivals or next(nouns, None) not in dependent.rivals

    def preposition_in(self, article: str) -> str | None:
        word = article.lower()
        if word in tables.CONTRACTIONS:
            return tables.CONTRACTIONS[word][0]
        return "" if cells_of(tables.ARTICLE, word) else None

    def name_fits(self, phrase: NounPhrase) -> bool:
        return bool(phrase.likeliest() & ~GENITIVE)

    def _has_singular(self, lemma: str) -> bool:
        nouns = self.vocabulary.nouns(lemma)
        return not nouns or any(noun.cells & SINGULAR for noun in nouns)

    def _noun_lemmas(self, word: str, token: Token | None = None) -> list[str]:
        nouns = self.vocabulary.nouns(word)
        stem = self.vocabulary.adjectival(word)
        if stem and not any(
            noun.cells & (MASCULINE | FEMININE) and noun.lemma != stem + "e" for noun in nouns
        ):
            return [stem + "e", *(noun.lemma for noun in nouns)]
        previous = tables.determiner(token.nbor(-1).lower_) if token is not None and token.i else None
        fitting = [noun for noun in nouns if previous and noun.cells & previous[1]] or nouns
        # "Reisen" is more often the plural of "Reise" than the verb as a noun.
        ranked = sorted(
            fitting, key=lambda noun: form_in(noun.forms, PLURAL) is None and bool(noun.cells & NEUTER)
        )
        lemmas = [noun.lemma for noun in ranked] or self.vocabulary.lemmas(word, "noun")
        return list(dict.fromkeys(lemmas))

    def _other_lemmas(self, word: str) -> list[str]:
        adjective = self.vocabulary.adjective(word)
        lemmas = [*self.vocabulary.lemmas(word, "adjective"), *(adjective[1:] if adjective else ())]
        return [*lemmas, *self.vocabulary.lemmas(word, "verb"), *self.vocabulary.lemmas(word, "other")]


def _as_noun(word: str) -> str:
    return capitalised(word.lower() if word.isupper() and len(word) > 3 else word)
