"""`label --with it`: referential, event or pleonastic. With `it-cs`: PersPron, To or Null."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from docweft.discourse.classifiers import Classifier, meanings, renamed
from docweft.discourse.it.features import CLASSES, Counts, instances
from docweft.discourse.labels import Label, SourceText
from docweft.language.coreference import Coreference, Mention, resolve
from docweft.language.coreference.features import KINDS
from docweft.language.locales import locale_file
from docweft.language.maxent import Instance, MaxEnt, side_by_side

CZECH_MODEL, CZECH_COUNTS = locale_file("cs", "it.npz"), locale_file("cs", "it-counts.json")

Chances = dict[Mention, dict[str, float]]
"""Of each label, for each *it*."""


def label_it(text: SourceText, own: Classifier | None = None) -> Iterator[Label]:
    found = resolved(text)
    if own:
        return _labels(_own_chances(found, own))
    return _labels({one: found.pronouns[one].kinds for one in found.pronouns if one.token.lower_ == "it"})


def label_czech_it(text: SourceText, own: Classifier | None = None) -> Iterator[Label]:
    return _labels(_own_chances(resolved(text), own) if own else czech_classes(resolved(text)))


def resolved(text: SourceText) -> Coreference:
    vectors = text.vectors(range(len(text.docs)))
    return resolve([(doc, vectors[number]) for number, doc in enumerate(text.docs)])


def czech_classes(found: Coreference, own: Classifier | None = None) -> Chances:
    if own:
        names = meanings(own, CLASSES)
        return {one: renamed(chances, names) for one, chances in _own_chances(found, own).items()}
    model, counts = _czech_model()
    return {
        one.mention: dict(
            zip(CLASSES, model.chances(one.with_counts(counts) | {"": 1.0}).tolist(), strict=True)
        )
        for one in instances(found)
    }


def with_own_kinds(found: Coreference, own: Classifier) -> Coreference:
    """The user's chains outrank their classifier."""
    names, pronouns = meanings(own, KINDS), dict(found.pronouns)
    for one, chances in _own_chances(found, own).items():
        if not pronouns[one].is_given:
            pronouns[one] = replace(pronouns[one], kinds=dict.fromkeys(KINDS, 0.0) | renamed(chances, names))
    return replace(found, pronouns=pronouns)


def it_instances(found: Coreference) -> dict[Mention, Instance]:
    """For a classifier of one's own. The shipped counts stand in for the paper's from a larger corpus."""
    _, counts = _czech_model()
    return {
        one.mention: Instance(
            ["bias", *(f"{name} {round(2 * value)}" for name, value in one.with_counts(counts).items())],
            side_by_side([one.mention.vectors[word.i] for word in (one.mention.token, one.mention.governor)]),
        )
        for one in instances(found)
    }


def _own_chances(found: Coreference, own: Classifier) -> Chances:
    described = it_instances(found)
    return dict(zip(described, own.model.distributions(list(described.values())), strict=True))


def _labels(found: Mapping[Mention, Mapping[str, float]]) -> Iterator[Label]:
    for mention, chances in found.items():
        best = max(chances, key=chances.__getitem__)
        yield Label(mention.sentence, (mention.token.i,), best, chances[best])


@cache
def _czech_model() -> tuple[MaxEnt, Counts]:
    return MaxEnt.load(CZECH_MODEL), json.loads(CZECH_COUNTS.read_bytes())
