"""The nouns and pronouns of an English document that a pronoun may refer to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Token

from docweft.language.coreference.constructions import predicate_of
from docweft.language.coreference.lexicon import PRONOUNS
from docweft.language.inflection.lexicon import word_set
from docweft.language.pairs import Vectors

Annotated = tuple[Doc, Vectors]
Floats = NDArray[np.float32]

_STAND_INS = word_set(
    """this that these those one ones something anything everything someone somebody anyone everyone
    everybody nobody some many both others all"""
)
_PLURALS = frozenset({"these", "those", "some", "many", "both", "others", "all"})
_MODIFIERS = frozenset({"compound", "det", "amod", "nummod", "predet", "mark", "advmod"})


@dataclass(eq=False, slots=True)
class Mention:
    sentence: int
    """The index of its `Doc`."""
    token: Token
    """Its head."""
    pronoun: str | None
    """*it*, *they*, *he* or *she*, whatever the case."""
    position: int
    """Counts the sentences that the parser found; a `Doc` may hold several."""
    vectors: Vectors
    """Those of its `Doc`."""

    @property
    def is_noun(self) -> bool:
        return not self.pronoun and self.token.lower_ not in _STAND_INS

    @property
    def is_plural(self) -> bool:
        token = self.token
        return self.pronoun == "they" or token.tag_ in ("NNS", "NNPS") or token.lower_ in _PLURALS

    @property
    def is_coordinated(self) -> bool:
        return any(word.dep_ == "conj" for word in self.token.rights)

    @property
    def governor(self) -> Token:
        """The word that says most about it: its predicate, its verb, or what it owns."""
        token = self.token
        if token.dep_ == "pobj":
            return token.head.head
        is_subject = token.dep_ == "nsubj" and token.head.lemma_ == "be"
        return (predicate_of(token) if is_subject else None) or token.head


def find_mentions(document: Sequence[Annotated]) -> list[Mention]:
    mentions = []
    position = 0
    for sentence, (doc, vectors) in enumerate(document):
        for token in doc:
            position += bool(token.is_sent_start)
            word = token.lower_
            if word in PRONOUNS and token.text != "IT":
                mentions.append(Mention(sentence, token, PRONOUNS[word], position, vectors))
            elif (token.pos_ in ("NOUN", "PROPN") or word in _STAND_INS) and _heads_a_phrase(token):
                mentions.append(Mention(sentence, token, None, position, vectors))
    return mentions


def _heads_a_phrase(token: Token) -> bool:
    is_relative = token.tag_ == "WDT" or (token.lower_ == "that" and token.head.dep_ == "relcl")
    return token.dep_ not in _MODIFIERS and not is_relative and token.text[0].isalpha()


def meanings(mentions: Sequence[Mention], *, of_governors: bool = False) -> Floats:
    """A unit vector for each mention's head, or for its governor."""
    rows = [one.vectors[(one.governor if of_governors else one.token).i] for one in mentions]
    return np.array(rows, np.float32).reshape(len(rows), -1) / np.float32(127)
