"""Tells connectives from other uses of the same words, and gives each its sense."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from docweft.discourse.connectives.english import Candidate, candidates, possible_senses
from docweft.discourse.connectives.features import sense_instance, use_instance
from docweft.discourse.connectives.senses import likeliest, relation
from docweft.discourse.labels import Label, SourceText
from docweft.document import Span
from docweft.language.locales import locale_file
from docweft.language.maxent import Instance, MaxEnt

if TYPE_CHECKING:
    from spacy.tokens import Span as Tokens

USE_MODEL, SENSE_MODEL = locale_file("en", "connective-use.npz"), locale_file("en", "connective-sense.npz")
CONNECTIVE, OTHER_USE = "connective", "other"
THRESHOLD = 0.5


@dataclass(frozen=True, slots=True)
class Connective:
    sentence: int
    tokens: Tokens
    form: str
    probability: float
    """That the words are a connective here."""
    senses: dict[str, float]
    """Given that they are."""

    @property
    def span(self) -> Span:
        return Span(self.tokens.start_char, self.tokens.end_char)

    @property
    def candidate(self) -> Candidate:
        return Candidate(self.sentence, self.tokens, self.form)

    def chance_of(self, relations: Container[str]) -> float:
        return sum(chance for sense, chance in self.senses.items() if relation(sense) in relations)


@cache
def models() -> tuple[MaxEnt, MaxEnt]:
    return MaxEnt.load(USE_MODEL), MaxEnt.load(SENSE_MODEL)


def find_connectives(
    text: SourceText,
    forms: Container[str] | None = None,
    threshold: float = THRESHOLD,
    sentences: Sequence[int] | None = None,
) -> list[Connective]:
    """In reading order; only those of some `forms`, or in some `sentences`, if given."""
    possible = [
        one
        for number in (range(len(text.docs)) if sentences is None else sentences)
        for one in candidates(number, text.docs[number])
        if forms is None or one.form in forms
    ]
    if not possible:
        return []
    use_model, sense_model = models()
    uses = use_model.distributions(use_instances(text, possible))
    found = [(one, use.get(CONNECTIVE, 0.0)) for one, use in zip(possible, uses, strict=True)]
    found = [(one, chance) for one, chance in found if chance >= threshold]
    open_ones = [one for one, _ in found if len(possible_senses()[one.form]) > 1]
    senses = iter(sense_model.distributions(sense_instances(text, open_ones)))
    return [
        Connective(*one, chance, next(senses) if len(listed) > 1 else {listed[0]: 1.0})
        for one, chance in found
        for listed in [possible_senses()[one.form]]
    ]


def use_instances(text: SourceText, possible: Sequence[Candidate]) -> list[Instance]:
    vectors = text.vectors(one.sentence for one in possible)
    return [use_instance(one, vectors[one.sentence]) for one in possible]


def sense_instances(text: SourceText, found: Sequence[Candidate]) -> list[Instance]:
    vectors = text.vectors(one.sentence for one in found)
    return [
        sense_instance(one, vectors[one.sentence], text.docs[one.sentence - 1] if one.sentence else None)
        for one in found
    ]


def label_connectives(text: SourceText) -> Iterator[Label]:
    for one in find_connectives(text):
        sense, chance = likeliest(one.senses)
        yield Label(one.sentence, tuple(token.i for token in one.tokens), sense, one.probability * chance)
