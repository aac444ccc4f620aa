"""A phrase whose words disagree, with all that bears on it."""

from dataclasses import dataclass
from functools import cached_property

from spacy.tokens import Token

from docweft.discourse.agreement.diagnosis import Diagnosis
from docweft.discourse.agreement.source import describes, has_source, source_noun
from docweft.language.inflection import InflectingGrammar
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.pairs import Pair


@dataclass(frozen=True)
class Mismatch:
    pair: Pair
    grammar: InflectingGrammar
    phrase: NounPhrase
    diagnosis: Diagnosis
    margin: float
    """By how much the log odds of a fault clear the bar."""

    @cached_property
    def noun(self) -> Token:
        return self.pair.target[self.phrase.head]

    @cached_property
    def source_noun(self) -> Token | None:
        return source_noun(self.pair, self.phrase.head)

    @property
    def determiners(self) -> list[Dependent]:
        return [word for word in self.phrase.dependents if word.role == "determiner"]

    @property
    def accused(self) -> list[Dependent]:
        return self.diagnosis.accused

    def sources(self, token: Token) -> list[Token]:
        return self.pair.sources_of(token)

    def is_confirmed(self, word: Dependent) -> bool:
        """Whether the source says this word of the noun. Without a source, whether the parser does."""
        if not has_source(self.pair):
            return self.token(word).head == self.noun
        return describes(self.pair, word.index, self.phrase.head)

    def token(self, word: Dependent) -> Token:
        return self.pair.target[word.index]

    def classes(self, token: Token) -> set[str]:
        """Everything that the word list lets the token be."""
        return set(self.grammar.rules.word_classes(token.text))
