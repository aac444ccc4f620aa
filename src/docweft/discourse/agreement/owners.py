"""Which noun a source word belongs to, so that their renderings must agree, with any engine."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Token

# The English tagger's relations, Universal Dependencies' and the German tagger's.
ATTRIBUTIVE = ("amod", "compound", "acl", "nk")
_HELPING = ("aux", "acomp", "cop", "pd")
_SUBJECTS = ("nsubj", "sb")


def owners_of(word: Token) -> list[Token]:
    """The noun that a source word describes, or has as its subject."""
    while word.dep_ == "conj" and word.pos_ == "ADJ":
        word = word.head
    if word.dep_ in ATTRIBUTIVE:
        return [word.head]
    verb = word.head if word.dep_.startswith(_HELPING) else word
    subjects = (child for child in verb.children if child.dep_.startswith(_SUBJECTS) and child.dep_ != "sbp")
    return [verb.head if verb.dep_ == "relcl" and one.tag_.startswith("W") else one for one in subjects]
