"""A noun or pronoun with the words that agree with it, and the rules that a language supplies for them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from spacy.tokens import Doc, Token
from spacy.tokens import Span as Tokens

from docweft.language.inflection import verbs
from docweft.language.inflection.cells import (
    ANY,
    CASES,
    FEMININE,
    MASCULINE,
    NEUTER,
    PLURAL,
    SINGULAR,
    Cells,
    Paradigm,
    WordCells,
    form_in,
    narrowed,
)
from docweft.language.inflection.lexicon import Lexicon
from docweft.language.inflection.rewriting import Rewrite, cased_for_place, cased_like

Declension = Literal["strong", "weak", "mixed"]
Role = Literal["determiner", "adjective", "predicate", "verb", "pronoun"]

_TAGGED = {"Masc": MASCULINE, "Fem": FEMININE, "Neut": NEUTER, "Sing": SINGULAR, "Plur": PLURAL}
_TAGGED |= dict(zip(("Nom", "Acc", "Dat", "Gen"), CASES, strict=True))


@dataclass(eq=False, slots=True)
class Dependent:
    index: int
    role: Role
    paradigm: Paradigm
    cells: Cells
    """The cells that its present form fills."""
    rivals: tuple[int, ...] = ()
    """Other words that it could belong to and agrees with as it stands."""
    firm: bool = True
    """False where it may be another kind of word, or need not agree."""
    collective: bool = False
    """Whether it fits this noun and those listed with it, taken together."""
    loose: bool = False
    """Whether it stands in a relative clause."""
    farther: tuple["NounPhrase", ...] = ()
    """Every other noun that it could belong to, nearest first."""


@dataclass(eq=False, slots=True)
class NounPhrase:
    head: int
    cells: Cells
    """What the head's own form allows."""
    first: int
    last: int
    """The tokens from its first determiner to its last adjective."""
    dependents: list[Dependent] = field(default_factory=list)
    governed: Cells = ANY
    """The cases that a preposition allows."""
    hints: tuple[Cells, ...] = ()
    """What the tagger and the parser make of it, the most reliable first."""
    firm: bool = True
    """False where the head is unknown, or may not be the head."""
    name: bool = False
    style: Declension = "strong"
    """How German adjectives decline in it."""
    counted: bool = False
    """Whether a numeral stands before it."""
    alone: bool = True
    """False where it is coordinated with another noun."""
    complete: bool = True
    """False where more words may agree with it than were found."""

    def agreed(self) -> Cells:
        """The cells that the head and its dependents leave open, passing over any that contradict it."""
        own = (word.cells for word in self.dependents if word.firm and not word.rivals)
        return narrowed(self.cells, *own, self.governed)

    def likeliest(self) -> Cells:
        return narrowed(self.agreed(), *self.hints)


def tagged_cells(token: Token) -> tuple[Cells, ...]:
    """The tagger's number, case and gender for a token, where it gives them."""
    tagged = token.morph.to_dict()
    return tuple(
        _TAGGED[tagged[name]] for name in ("Number", "Case", "Gender") if tagged.get(name) in _TAGGED
    )


class Term(NamedTuple):
    """A noun or noun phrase from a glossary, in all its forms."""

    paradigm: Paradigm
    known: bool
    """Whether its gender is known, not guessed."""
    regular: bool = True
    """Whether its forms are known, not guessed."""


class Rules(ABC):
    """One language's words and syntax, as the reinflector and the agreement check need them."""

    lexicon: Lexicon
    cells: Cells
    """The cells that the language has."""
    has_cases = False

    @abstractmethod
    def lemmas(self, word: str) -> list[str]:
        """The lemmas that a word may have, those of adjectives and nouns first. Empty if it is unknown."""

    @abstractmethod
    def lemma(self, token: Token) -> str: ...

    @abstractmethod
    def phrases(self, doc: Doc) -> list[NounPhrase]:
        """Every noun and subject pronoun that has dependents."""

    @abstractmethod
    def phrase(self, span: Tokens) -> NounPhrase:
        """The span taken as one noun or pronoun, with the dependents that lie outside it."""

    def phrase_of(self, token: Token) -> NounPhrase:
        return self.phrase(token.doc[token.i : token.i + 1])

    @abstractmethod
    def term(self, term: str, phrase: NounPhrase, replaced: Token) -> Term:
        """The forms that the term has in a phrase. A person noun takes the sex of the one it replaces."""

    @abstractmethod
    def word_cells(self, word: str) -> WordCells: ...

    @abstractmethod
    def word_classes(self, word: str) -> list[str]:
        """Everything that a spelling can be, by name."""

    @abstractmethod
    def is_noun(self, term: str) -> bool: ...

    @abstractmethod
    def is_native(self, noun: str) -> bool:
        """Whether its ending or its parts vouch for a noun's gender, where it might be a loan or a name."""

    @abstractmethod
    def preposition_in(self, article: str) -> str | None:
        """What is left of a definite article without the article: *de* of *du*. None for other words."""

    @abstractmethod
    def citation_form(self, span: Tokens) -> str: ...

    @abstractmethod
    def other_number(self, token: Token, phrase: NounPhrase) -> Paradigm:
        """The forms of the phrase's noun in the number that it does not have."""

    @abstractmethod
    def hints(self, doc: Doc, phrase: NounPhrase) -> list[tuple[Cells, float]]:
        """Cells that the phrase probably has, each weighed against one word's agreement."""

    @abstractmethod
    def other_gender(self, token: Token) -> Paradigm:
        """The forms of a personal pronoun or a person noun in every gender that it has."""

    @abstractmethod
    def adjective_for(self, token: Token, term: str) -> tuple[str, bool] | None:
        """The adjective `term` in the token's form, and whether that is sure. None for other words."""

    @abstractmethod
    def join(self, doc: Doc, words: Rewrite) -> None:
        """Add the elisions and contractions that the new words call for, and undo those they do not."""

    def rewrite(self, doc: Doc, dependents: list[Dependent], cell: Cells) -> Rewrite | None:
        """Those dependents in the form of one cell; None if one of them lacks it."""
        words = {}
        for dependent in dependents:
            form = form_in(dependent.paradigm, cell)
            if form is None:
                return None
            words[dependent.index] = cased_like(form, doc[dependent.index].text)
        return words

    def word_lemma(self, word: str) -> str:
        return next(iter(self.lemmas(word)), word)

    def spellings(self, word: str) -> list[str]:
        """Guesses at the lemma of an unknown word; the full form of an elided one."""
        return []

    def verb_slots(self, word: str) -> list[tuple[str, str]]:
        """Each verb that the word may be a form of, with the slot."""
        return verbs.slots(self.lexicon, word)

    def verb_form(self, infinitive: str, slot: str) -> str | None:
        return verbs.verb_form(self.lexicon, infinitive, slot)

    def cased(self, term: str, span: Tokens) -> str:
        return cased_for_place(term, span)

    def follows(self, doc: Doc, phrase: NounPhrase, dependent: Dependent) -> bool:
        """Whether a dependent that has rivals more likely belongs to this phrase, as the parser sees it."""
        return not dependent.rivals or doc[dependent.index].head.i not in dependent.rivals

    def name_fits(self, phrase: NounPhrase) -> bool:
        """Whether a name can stand in the phrase's place as it is."""
        return True
