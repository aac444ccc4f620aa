"""The reinflector: changes one word and makes the rest of the sentence follow."""

from collections.abc import Sequence

from spacy.tokens import Span as Tokens
from spacy.tokens import Token

from docweft.language.inflection.cells import (
    ANY,
    GENDERS,
    NUMBERS,
    SINGULAR,
    Cells,
    Features,
    Gender,
    Number,
    WordCells,
    cases_of,
    each,
    features_of,
    form_in,
    genders_of,
    narrowed,
    numbers_of,
)
from docweft.language.inflection.grammar import Grammar, NounUse, Substitution
from docweft.language.inflection.phrases import NounPhrase, Rules, Term
from docweft.language.inflection.rewriting import Rewrite, cased_for_place, cased_like, edits_for, plain


class InflectingGrammar(Grammar):
    inflects = True

    def __init__(self, language: str, rules: Rules) -> None:
        super().__init__(language)
        self.rules = rules

    def word_lemma(self, word: str) -> str:
        return self.rules.word_lemma(word)

    def lemma(self, token: Token) -> str:
        return self.rules.lemma(token)

    def is_word(self, word: str) -> bool:
        return bool(self.rules.lemmas(word))

    def is_noun(self, term: str) -> bool:
        return self.rules.is_noun(term)

    def word_cells(self, word: str) -> WordCells:
        return self.rules.word_cells(plain(word.lower()))

    def citation_form(self, span: Tokens) -> str:
        return self.rules.citation_form(span)

    def features(self, token: Token) -> Features:
        return features_of(self.rules.phrase_of(token).likeliest())

    def substitute(self, span: Tokens, term: str, *, bare: bool = False) -> Substitution:
        term = " ".join(plain(term).split())
        if len(span) == 1 and (
            other := self._verb_for(span[0], term) or self.rules.adjective_for(span[0], term)
        ):
            words = {span.start: cased_for_place(other[0], span)}
            return self._finished(span, words, sure=other[1])
        phrase = self.rules.phrase(span)
        if bare:
            return self._named(span, phrase, term)
        return self._replaced(span, phrase, self.rules.term(term, phrase, span.doc[phrase.head]), ANY, None)

    def substitute_noun(
        self, span: Tokens, term: str, use: NounUse, *, bare: bool = False, required: bool = False
    ) -> Substitution:
        plain_one = self.substitute(span, term, bare=bare)
        if not required or bare or plain_one.new.number != "sg":
            return plain_one
        phrase = self.rules.phrase(span)
        shown = [word.cells for word in phrase.dependents if word.index < span.start and word.role != "verb"]
        is_plural = any(not cells & SINGULAR for cells in shown)
        if not use.has_lost_its_plural(span, is_shown_plural=is_plural):
            return plain_one
        found = self.rules.term(" ".join(plain(term).split()), phrase, span.doc[phrase.head])
        return self._replaced(span, phrase, found, ANY, "pl")

    def regender(self, token: Token, gender: Gender, number: Number | None = None) -> Substitution | None:
        span = token.doc[token.i : token.i + 1]
        paradigm = self.rules.other_gender(token)
        if form_in(paradigm, GENDERS[gender]) is None:
            return None
        return self._replaced(span, self.rules.phrase(span), Term(paradigm, True), GENDERS[gender], number)

    def _lemmas(self, word: str) -> set[str]:
        return {*self.rules.lemmas(word), *self.rules.spellings(word)}

    def _verb_for(self, token: Token, term: str) -> tuple[str, bool] | None:
        """Never sure: the new verb may take another auxiliary, preposition or object."""
        infinitive, space, rest = term.partition(" ")
        if token.pos_ in ("VERB", "AUX") and self.rules.verb_form(infinitive, "W"):
            lemma = self.lemma(token)
            found = [slot for verb, slot in self.rules.verb_slots(token.lower_) if verb == lemma]
            tagged = {"Inf": "W", "Part": "K"}.get(token.morph.to_dict().get("VerbForm", ""))
            for slot in sorted(found, key=lambda slot: slot[0] != tagged):
                if form := self.rules.verb_form(infinitive, slot):
                    return form + space + rest, False
        return None

    def _named(self, span: Tokens, phrase: NounPhrase, name: str) -> Substitution:
        words = dict.fromkeys(range(span.start, span.end), "")
        words[span.start] = name
        before = [word.index for word in phrase.dependents if word.index < span.start and word.role != "verb"]
        article = span.doc[span.start - 1].text if before == [span.start - 1] else ""
        preposition = self.rules.preposition_in(article)
        cells = phrase.likeliest()
        if preposition:
            words[span.start - 1] = cased_like(preposition, article)
        elif preposition == "":
            words[span.start - 1], words[span.start] = name, ""
        sure = (preposition is not None or not before) and bool(cells & SINGULAR)
        return self._finished(span, words, sure=sure and self.rules.name_fits(phrase), cells=(cells, cells))

    def _replaced(
        self, span: Tokens, phrase: NounPhrase, term: Term, gender: Cells, number: Number | None
    ) -> Substitution:
        old = phrase.likeliest()
        offered = 0
        for cells, _ in term.paradigm:
            offered |= cells & gender
        wanted = NUMBERS[number] if number else numbers_of(old)
        # A noun of either gender keeps the gender of the place.
        new = narrowed(offered, wanted, cases_of(old), genders_of(old), SINGULAR)
        outcomes = [self._following(span, phrase, term, old, cell) for cell in each(new)]
        words, sure = outcomes[0]
        sure &= all(other == words for other, _ in outcomes)
        if not term.known:
            others = each(numbers_of(new) & cases_of(new) & self.rules.cells)
            marked = [word for word in phrase.dependents if word.role != "verb"]
            sure &= len({str(self.rules.rewrite(span.doc, marked, cell)) for cell in others}) == 1
        sure &= term.regular or words[span.start].lower() == term.paradigm[0][1].lower()
        return self._finished(span, words, sure=sure, cells=(old, new))

    def _following(
        self, span: Tokens, phrase: NounPhrase, term: Term, old: Cells, cell: Cells
    ) -> tuple[Rewrite, bool]:
        form = form_in(term.paradigm, cell) or term.paradigm[0][1]
        words = dict.fromkeys(range(span.start, span.end), "")
        words[span.start] = self.rules.cased(form, span)
        sure = True
        for dependent in phrase.dependents:
            # What did not agree with the old noun belongs to another word.
            if not dependent.cells & old and (dependent.rivals or not dependent.firm):
                continue
            changes = not dependent.cells & cell
            if changes:
                sure &= not dependent.rivals
            if changes and not self.rules.follows(span.doc, phrase, dependent):
                continue
            if changes or dependent.role == "determiner":
                rewritten = self.rules.rewrite(span.doc, [dependent], cell)
                sure &= rewritten is not None
                words |= rewritten or {}
        if not cell & numbers_of(old):
            sure &= any(word.role == "determiner" for word in phrase.dependents) and phrase.alone
        return words, sure and (phrase.complete or bool(cell & old))

    def _finished(
        self, span: Tokens, words: Rewrite, *, sure: bool, cells: Sequence[Cells] = (0, 0)
    ) -> Substitution:
        self.rules.join(span.doc, words)
        return Substitution(edits_for(span.doc, words), sure, *map(features_of, cells))
