"""Tells connectives from other uses of the same words, and gives each its sense."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from docweft.discourse.classifiers import LABELS, USES, Classifier
from docweft.discourse.connectives.english import Candidate, candidates, possible_senses
from docweft.discourse.connectives.features import sense_instance, use_instance
from docweft.discourse.connectives.senses import cut, likeliest, relation, spelt_out
from docweft.discourse.labels import Label, SourceText
from docweft.document import Span
from docweft.errors import InputError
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
    own: Classifier | None = None,
) -> list[Connective]:
    """In reading order; only those of some `forms`, or in some `sentences`, if given.

    One's `own` classifier takes the connectives that it has seen, and gives them its own labels.
    """
    possible = [
        one
        for number in (range(len(text.docs)) if sentences is None else sentences)
        for one in candidates(number, text.docs[number])
        if forms is None or one.form in forms
    ]
    if not possible:
        return []
    use_model, sense_model = models()
    others = [one for one in possible if not own or one.form not in own.senses]
    found = _classified(text, others, use_model, sense_model, possible_senses(), threshold)
    if own:
        seen = [one for one in possible if one.form in own.senses]
        found += _classified(text, seen, own.models.get(USES, use_model), own.model, own.senses, threshold)
    return sorted(found, key=lambda one: (one.sentence, one.tokens.start))


def _classified(
    text: SourceText,
    possible: Sequence[Candidate],
    use_model: MaxEnt,
    sense_model: MaxEnt,
    senses_of: Mapping[str, Sequence[str]],
    threshold: float,
) -> list[Connective]:
    uses = use_model.distributions(use_instances(text, possible))
    found = [(one, use.get(CONNECTIVE, 0.0)) for one, use in zip(possible, uses, strict=True)]
    found = [(one, chance) for one, chance in found if chance >= threshold]
    open_ones = [one for one, _ in found if len(senses_of[one.form]) > 1]
    instances = [
        instance._replace(candidates=senses_of[one.form])
        for one, instance in zip(open_ones, sense_instances(text, open_ones), strict=True)
    ]
    senses = iter(sense_model.distributions(instances))
    return [
        Connective(*one, chance, next(senses) if len(listed) > 1 else {listed[0]: 1.0})
        for one, chance in found
        for listed in [senses_of[one.form]]
    ]


def in_known_senses(own: Classifier) -> Classifier:
    """With labels that the phenomenon understands: PDTB's of either version, from the second level."""
    known = dict.fromkeys(cut(sense, 2) for senses in possible_senses().values() for sense in senses)
    names = {label: spelt_out(label, known) for label in own.model.classes}
    if strange := [label for label, name in names.items() if not name]:
        raise InputError(
            f"the classifier for connectives has the label {strange[0]!r}, which only `label` can use; "
            f"a translation can follow {', '.join(known)}"
        )
    # The label stays at the end, so that the classes stay apart.
    full = {label: f"{name}.{label.replace('.', '-')}" for label, name in names.items()}
    model = replace(own.model, classes=[full[label] for label in own.model.classes])
    senses = {form: [full[label] for label in labels] for form, labels in own.senses.items()}
    return Classifier(own.kind, {**own.models, LABELS: model}, senses)


def use_instances(text: SourceText, possible: Sequence[Candidate]) -> list[Instance]:
    vectors = text.vectors(one.sentence for one in possible)
    return [use_instance(one, vectors[one.sentence]) for one in possible]


def sense_instances(text: SourceText, found: Sequence[Candidate]) -> list[Instance]:
    vectors = text.vectors(one.sentence for one in found)
    return [
        sense_instance(one, vectors[one.sentence], text.docs[one.sentence - 1] if one.sentence else None)
        for one in found
    ]


def label_connectives(text: SourceText, own: Classifier | None = None) -> Iterator[Label]:
    for one in find_connectives(text, own.senses if own else None, own=own):
        sense, chance = likeliest(one.senses)
        yield Label(one.sentence, tuple(token.i for token in one.tokens), sense, one.probability * chance)
