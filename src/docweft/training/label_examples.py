"""Turns a researcher's labels into examples, at the places where each labeller would put one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from docweft.discourse.classifiers import LABELS, USES
from docweft.discourse.connectives import classifier as connectives
from docweft.discourse.connectives.english import candidates
from docweft.discourse.it.labelling import it_instances, resolved
from docweft.discourse.labels import SourceText
from docweft.discourse.tense.classifier import tense_instances
from docweft.discourse.tense.english import simple_pasts
from docweft.labels.labelling import SENSE_JOINER, Passage
from docweft.language.maxent import Instance


class Example(NamedTuple):
    instance: Instance
    answers: tuple[str, ...]
    """Any of them is right."""
    document: str
    sentence: int
    form: str = ""
    """The connective."""


@dataclass
class Examples:
    by_model: dict[str, list[Example]] = field(default_factory=lambda: defaultdict(list))
    stray: list[str] = field(default_factory=list)
    """Labels that stand where the labeller would put none, each with its place."""


class _Document:
    def __init__(self, passages: Sequence[Passage], kind: str) -> None:
        self.name = passages[0].document
        self.text = SourceText([doc for passage in passages for doc in passage.docs])
        self._given: dict[tuple[int, int], int] = {}
        self._labels: list[tuple[str, str]] = []
        self._used: set[int] = set()
        first = 0
        for passage in passages:
            for label in passage.labels.get(kind, ()):
                words = " ".join(passage.docs[label.sentence][index].text for index in label.tokens)
                self._given |= {(first + label.sentence, index): len(self._labels) for index in label.tokens}
                self._labels.append((label.value, f"“{words}” in line {passage.line}"))
            first += len(passage.docs)

    def answers(self, sentence: int, tokens: Iterable[int]) -> tuple[str, ...]:
        found = [self._given[sentence, index] for index in tokens if (sentence, index) in self._given]
        self._used.update(found)
        return tuple(filter(None, self._labels[found[0]][0].split(SENSE_JOINER))) if found else ()

    def stray(self) -> Iterator[str]:
        return (place for number, (_, place) in enumerate(self._labels) if number not in self._used)


def examples_in(passages: Iterable[Passage], kind: str, *, complete: bool) -> Examples:
    """From tagged passages. If they are `complete`, an unlabelled connective is another use of its word."""
    found = Examples()
    for _, own in groupby(passages, lambda passage: passage.document):
        document = _Document(list(own), kind)
        found.by_model[LABELS] += _READERS[kind](document)
        if complete:
            found.by_model[USES] += _uses(document)
        found.stray += document.stray()
    return found


def _senses(document: _Document) -> Iterator[Example]:
    places = [one for number, doc in enumerate(document.text.docs) for one in candidates(number, doc)]
    answers = [document.answers(one.sentence, range(one.tokens.start, one.tokens.end)) for one in places]
    labelled = [one for one, answer in zip(places, answers, strict=True) if answer]
    instances = connectives.sense_instances(document.text, labelled)
    for one, instance, answer in zip(labelled, instances, filter(None, answers), strict=True):
        yield Example(instance, answer, document.name, one.sentence, one.form)


def _uses(document: _Document) -> Iterator[Example]:
    places = [one for number, doc in enumerate(document.text.docs) for one in candidates(number, doc)]
    for one, instance in zip(places, connectives.use_instances(document.text, places), strict=True):
        is_labelled = document.answers(one.sentence, range(one.tokens.start, one.tokens.end))
        use = connectives.CONNECTIVE if is_labelled else connectives.OTHER_USE
        yield Example(instance, (use,), document.name, one.sentence, one.form)


def _pasts(document: _Document) -> Iterator[Example]:
    places = [one for number, doc in enumerate(document.text.docs) for one in simple_pasts(number, doc)]
    answers = [document.answers(one.sentence, (verb.i for verb in one.verbs)) for one in places]
    labelled = [one for one, answer in zip(places, answers, strict=True) if answer]
    instances = tense_instances(document.text, labelled)
    for one, instance, answer in zip(labelled, instances, filter(None, answers), strict=True):
        yield Example(instance, answer, document.name, one.sentence)


def _pronouns(document: _Document) -> Iterator[Example]:
    for mention, instance in it_instances(resolved(document.text)).items():
        if answer := document.answers(mention.sentence, [mention.token.i]):
            yield Example(instance, answer, document.name, mention.sentence)


_READERS: dict[str, Callable[[_Document], Iterator[Example]]] = {
    "connectives": _senses,
    "narrativity": _pasts,
    "it": _pronouns,
    "it-cs": _pronouns,
}
