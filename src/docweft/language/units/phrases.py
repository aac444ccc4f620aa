"""The kind of phrase that some words project to, read from their head in a dependency parse."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from docweft.language.pairs import is_word

if TYPE_CHECKING:
    from spacy.tokens import Span as Words
    from spacy.tokens import Token

PhraseType = Literal["Clause", "VP", "NP", "PP", "ADJP", "ADVP", "Other"]

# The taggers name their relations after ClearNLP, Universal Dependencies or TIGER.
_SUBJECTS = ("nsubj", "csubj", "expl", "sb", "ep")
_BY_HEAD: dict[str, PhraseType] = {
    **dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM"), "NP"),
    "ADP": "PP",
    "SCONJ": "PP",
    "ADJ": "ADJP",
    "ADV": "ADVP",
}


def is_subject(token: Token) -> bool:
    return token.dep_.startswith(_SUBJECTS)


def projection(head: Token, children: Iterable[Token]) -> PhraseType:
    """What the head makes together with these of its children."""
    children = list(children)
    if head.pos_ in ("VERB", "AUX") or any(child.dep_ == "cop" for child in children):
        return "Clause" if any(is_subject(child) or child.pos_ == "SCONJ" for child in children) else "VP"
    kind = _BY_HEAD.get(head.pos_, "Other")
    has_adposition = any(child.dep_ == "case" and child.pos_ == "ADP" for child in children)
    return "PP" if kind == "NP" and has_adposition else kind


def phrase_type(words: Words) -> PhraseType:
    """Where the words are no single phrase, the head of most of them decides."""
    inside = range(words.start, words.end)
    tops: Counter[int] = Counter()
    for token in filter(is_word, words):
        while token.head.i != token.i and token.head.i in inside:
            token = token.head
        tops[token.i] += 1
    if not tops:
        return "Other"
    head = words.doc[max(tops, key=lambda top: (tops[top], top))]
    return projection(head, (child for child in head.children if child.i in inside))
