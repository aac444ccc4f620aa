"""The rules of French or Spanish, as the reinflector and the agreement check ask for them."""

from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Token
from spacy.tokens import Span as Tokens

from docweft.language.inflection.cells import (
    FEMININE,
    MASCULINE,
    NOMINATIVE,
    PLURAL,
    SINGULAR,
    Cells,
    Paradigm,
    WordCells,
    cells_of,
    each,
    features_of,
    form_in,
    genders_of,
    narrowed,
    numbers_of,
)
from docweft.language.inflection.phrases import Dependent, NounPhrase, Rules, Term, tagged_cells
from docweft.language.inflection.rewriting import Rewrite, plain
from docweft.language.inflection.romance.clauses import Clauses
from docweft.language.inflection.romance.distant import DistantWords
from docweft.language.inflection.romance.language import Romance
from docweft.language.inflection.romance.nouns import Nouns
from docweft.language.inflection.romance.terms import Terms
from docweft.language.inflection.romance.verb_groups import VerbGroups
from docweft.language.inflection.romance.vocabulary import Vocabulary


class RomanceRules(Rules):
    cells = (MASCULINE | FEMININE) & NOMINATIVE

    def __init__(self, language: Romance) -> None:
        self.language = language
        self.vocabulary = Vocabulary(language)
        self._noun_phrases: WeakKeyDictionary[Doc, list[NounPhrase]] = WeakKeyDictionary()
        """Not to be changed. Each noun that is asked about needs all the others of its sentence."""
        self.lexicon = self.vocabulary.lexicon
        self._terms = Terms(self.vocabulary)

    def lemmas(self, word: str) -> list[str]:
        lower = plain(word.lower())
        entry = self.vocabulary.entry(lower)
        lemmas = [entry.adjective_lemma, *entry.noun_lemmas, *(lemma for lemma, _ in entry.verbs)]
        return list(filter(None, lemmas)) or ([lower] if entry.known else [])

    def spellings(self, word: str) -> list[str]:
        lower = plain(word.lower())
        if lower in self.language.articles or lower in self.language.prepositions:
            return [self.language.articles.get(lower) or self.language.full_forms.get(lower, lower)]
        return [] if self.vocabulary.entry(lower).known else self.language.singulars(lower)

    def lemma(self, token: Token) -> str:
        word = plain(token.lower_)
        entry = self.vocabulary.entry(word)
        previous = token.doc[token.i - 1].lower_ if token.i else ""
        determined = previous in self.language.determiners and previous not in self.language.clitics
        nominal = entry.adjective_lemma or entry.noun_lemmas
        if entry.verbs and (not nominal or (token.pos_ in ("VERB", "AUX") and not determined)):
            lemmas = [lemma for lemma, _ in entry.verbs]
            return token.lemma_ if token.lemma_ in lemmas else lemmas[0]
        if nominal:
            return self._terms.lemma(word)
        if entry.known:
            return word
        if not token.is_lower:
            return token.text
        return next(iter(self.language.singulars(word)), word)

    def is_noun(self, term: str) -> bool:
        return self._terms.is_noun(term)

    def is_native(self, noun: str) -> bool:
        word = plain(noun.lower())
        likely, listed = self.vocabulary.likely_noun(word), self.vocabulary.entry(word).noun
        return noun.islower() and features_of(likely).gender is not None and listed in (0, likely)

    def term(self, term: str, phrase: NounPhrase, replaced: Token) -> Term:
        is_for_a_woman = self._terms.names_a_woman(plain(replaced.lower_), phrase.agreed())
        return self._terms.term(term, is_for_a_woman=is_for_a_woman)

    def citation_form(self, span: Tokens) -> str:
        if len(span) == 1 and span[0].pos_ in ("ADJ", "VERB", "AUX") and not self._heads_phrase(span[0]):
            return self.lemma(span[0])
        if span[0].pos_ == "PROPN" and not span[0].is_lower:
            return span.text
        keeps_capital = not span.text[1:].islower() and not span.text.isupper()
        text = span.text if keeps_capital else span.text.lower()
        return self._terms.singular(text, self.phrase(span).agreed())

    def phrases(self, doc: Doc) -> list[NounPhrase]:
        nouns = Nouns(self.vocabulary, self.vocabulary.words(doc))
        phrases = list(nouns.phrases())
        clauses = Clauses(self.vocabulary, nouns.words, phrases)
        for index, word in enumerate(nouns.words):
            if word.text in self.language.subject_pronouns and not word.glued:
                phrases.append(self._pronoun(word.text, index, self.language.subject_pronouns))
        for phrase in phrases:
            clauses.add_verb(phrase)
            clauses.add_relative_clause(phrase)
        for phrase in phrases:
            _note_rivals(clauses, phrase)
        return [phrase for phrase in phrases if phrase.dependents]

    def phrase(self, span: Tokens) -> NounPhrase:
        nouns = Nouns(self.vocabulary, self.vocabulary.words(span.doc))
        if (others := self._noun_phrases.get(span.doc)) is None:
            others = self._noun_phrases[span.doc] = list(nouns.phrases())
        inside = (other.head for other in others if span.start <= other.head < span.end)
        head = next(inside, span.start)
        verb, text = (
            self._hyphenated(span.doc[head])
            if self._is_pronoun(span.doc[head])
            else ("", nouns.words[head].text)
        )
        clauses = DistantWords(
            self.vocabulary, nouns.words, [other for other in others if other.head != head]
        )
        if self._is_pronoun(span.doc[head]) and len(span) == 1:
            is_subject = self._is_subject(span.doc[head])
            table = self.language.subject_pronouns if is_subject else self.language.object_pronouns
            phrase = self._pronoun(text, head, table)
            if is_subject and self.vocabulary.entry(verb.partition("-")[0]).is_form_of(self.language.copulas):
                phrase.dependents += clauses.adjectives_at(clauses.after_adverbs(head + 1), reflexive=False)
            elif is_subject:
                clauses.add_pronoun_verb(phrase)
            elif self.language.participles_follow_objects and text in self.language.clitics and not verb:
                phrase.dependents += clauses.participle_after_object(head + 1)
        else:
            phrase = nouns.phrase(head, span.start, span.end - 1)
            clauses.add_verb(phrase)
            clauses.add_relative_clause(phrase)
        _note_rivals(clauses, phrase)
        clauses.add_distant_words(phrase)
        usual = self._terms.usual_gender(text)
        guess = () if nouns.words[head].entry.noun or phrase.name else (self.vocabulary.guessed_noun(text),)
        phrase.hints = (usual, *guess, *tagged_cells(span.doc[head]), self.cells)
        return phrase

    def other_number(self, token: Token, phrase: NounPhrase) -> Paradigm:
        lemmas = self.vocabulary.entry(plain(token.lower_)).noun_lemmas
        wanted = genders_of(phrase.cells) & ~numbers_of(phrase.cells)
        forms = (form for lemma in lemmas for form in self.vocabulary.noun_forms(lemma))
        return (
            () if phrase.counted else tuple((cells & wanted, form) for cells, form in forms if cells & wanted)
        )

    def hints(self, doc: Doc, phrase: NounPhrase) -> list[tuple[Cells, float]]:
        noun = plain(doc[phrase.head].lower_)
        hints = [(self._terms.usual_gender(noun), 0.5)]
        hints += [] if phrase.firm or phrase.name else [(self.vocabulary.guessed_noun(noun), 0.4)]
        hints += [(PLURAL, 0.5)] if phrase.counted else []
        # "la sens" is more often "le sens" than "les sens"; "las pianista" is "la", not "el".
        for word in phrase.dependents:
            if word.role == "determiner":
                hints += [(numbers_of(word.cells), 0.3), (genders_of(word.cells), 0.1)]
                if not word.cells & numbers_of(phrase.cells):
                    hints.append(
                        (genders_of(word.cells) if features_of(word.cells).gender else MASCULINE, 0.3)
                    )
        return hints

    def predicates(self, verb: Token) -> list[Dependent]:
        """The adjectives and participles after a finite verb that agree with its subject."""
        return list(VerbGroups(self.vocabulary, self.vocabulary.words(verb.doc)).predicates(verb.i))

    def word_cells(self, word: str) -> WordCells:
        entry, forms = self.vocabulary.entry(word), self.language.determiners.get(word, ())
        if entry.is_form_of(self.language.copulas | self.language.modals) and entry.finite:
            return WordCells(cells_of(forms, word))
        forms, noun = self.language.widened(word, forms, entry.noun)
        is_free = word in self.language.invariable or word in self.language.adverbial or entry.adverb
        return WordCells(
            cells_of(forms, word), 0 if is_free else entry.adjective, 0 if entry.adverb else noun
        )

    def word_classes(self, word: str) -> list[str]:
        entry = self.vocabulary.entry(plain(word.lower()))
        names = ("noun", "adjective", "participle", "finite", "infinitive", "adverb", "known")
        language = self.language
        groups = {
            "time": language.times,
            "collective": language.collectives,
            "invariable": language.invariable,
        }
        found = [name for name in names if getattr(entry, name)]
        found += [name for name, lemmas in groups.items() if entry.is_noun_among(lemmas)]
        return found + (["prenominal"] if entry.adjective_lemma in language.prenominal else [])

    def other_gender(self, token: Token) -> Paradigm:
        if VerbGroups(self.vocabulary, self.vocabulary.words(token.doc)).is_in_a_perfect(token.i):
            return ()
        if not self._is_pronoun(token):
            return self._terms.both_sexes(plain(token.lower_))
        verb, word = self._hyphenated(token)
        table = self.language.subject_pronouns if self._is_subject(token) else self.language.object_pronouns
        return tuple((cells, verb + form) for cells, form in table[word])

    def adjective_for(self, token: Token, term: str) -> tuple[str, bool] | None:
        old, new = self.vocabulary.entry(plain(token.lower_)), self.vocabulary.entry(term.lower())
        if not (old.adjective or token.pos_ == "ADJ") or self._heads_phrase(token) or " " in term:
            return None
        if token.pos_ in ("NOUN", "PROPN") and (new.noun or not new.adjective):
            return None
        cells, comes_first = old.adjective or self.cells, False
        for phrase in self.phrases(token.doc):
            if any(word.index == token.i and not word.rivals for word in phrase.dependents):
                cells, comes_first = narrowed(cells, phrase.agreed()), token.i < phrase.head
        lemma = new.adjective_lemma or term
        forms = self.vocabulary.adjective_forms(lemma)
        forms = self.language.before_noun(forms) if comes_first else forms
        options = {form_in(forms, cell) for cell in each(cells & self.cells)}
        likeliest = next(each(narrowed(cells, *tagged_cells(token), self.cells)))
        stays = not comes_first or lemma in self.language.prenominal
        return form_in(forms, likeliest) or term, len(options) == 1 and bool(new.adjective) and stays

    def join(self, doc: Doc, words: Rewrite) -> None:
        self.language.join(doc, words)

    def preposition_in(self, article: str) -> str | None:
        return self.language.articles.get(plain(article.lower()))

    def _heads_phrase(self, token: Token) -> bool:
        nouns = Nouns(self.vocabulary, self.vocabulary.words(token.doc))
        return any(phrase.head == token.i for phrase in nouns.phrases())

    def _hyphenated(self, token: Token) -> tuple[str, str]:
        """The tokeniser may leave a pronoun on its verb: *est-* and *elle*."""
        text = plain(token.lower_)
        start, hyphen, word = text.rpartition("-")
        is_verb = start in ("", "-t") or self.vocabulary.entry(start.removesuffix("-t")).verbs
        return (
            (start + hyphen, word) if is_verb and text not in self.language.subject_pronouns else ("", text)
        )

    def _is_pronoun(self, token: Token) -> bool:
        _, word = self._hyphenated(token)
        return word in self.language.subject_pronouns or word in self.language.object_pronouns

    def _is_subject(self, token: Token) -> bool:
        _, word = self._hyphenated(token)
        governed = token.i > 0 and token.nbor(-1).lower_ in self.language.prepositions
        is_object = word in self.language.object_pronouns and governed
        return word in self.language.subject_pronouns and not is_object

    def _pronoun(self, word: str, index: int, table: dict[str, Paradigm]) -> NounPhrase:
        return NounPhrase(index, cells_of(table[word], word), index, index)


def _note_rivals(clauses: Clauses, phrase: NounPhrase) -> None:
    """An adjective or relative clause after a noun may belong to a noun farther back, or to several."""
    following = [
        word
        for word in phrase.dependents
        if word.loose or (word.role == "adjective" and word.index > phrase.head)
    ]
    if not following:
        return
    before, listed = clauses.nouns_before(phrase)
    for word in following:
        word.rivals = tuple(other.head for other in before if other.agreed() & word.cells)
        word.farther = tuple(before)
        fits_both = word.cells & PLURAL and (word.cells & MASCULINE or phrase.cells & FEMININE)
        if listed and fits_both and not word.cells & SINGULAR & phrase.cells:
            word.rivals += (before[0].head,)
            word.collective = True
