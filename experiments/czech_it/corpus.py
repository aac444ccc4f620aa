"""Occurrences of *it* in English-Czech text, with their features and derived classes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docweft.discourse.it.features import Instance, instances
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.language import annotation
from docweft.language.coreference import resolve
from docweft.language.pairs import Pair
from docweft.language.tagging import has_tagger
from experiments import parallel_text
from experiments.czech_it.deriving import czech_class

TRAINING_SETS = ("wmt-newstest/newstest2008", "wmt-newstest/newstest2009", "train-en-cs/wmt2015-2023")


class Example(NamedTuple):
    instance: Instance
    pair: Pair
    label: str | None


def read_examples(stems: Sequence[str]) -> list[Example]:
    """Each line that has an *it* is read with the line before it."""
    if not has_tagger("cs"):
        raise InputError("this needs a Czech spaCy pipeline with a parser; name it in DOCWEFT_TAGGER_CS")
    sources, targets = (
        [line for stem in stems for line in parallel_text.read(stem, side)] for side in ("en", "cs")
    )
    chosen = [number for number, line in enumerate(sources) if number and re.search(r"\b[Ii]t\b", line)]
    pairs = annotation.Annotator(LanguagePair("en", "cs")).pairs(
        [sources[n] for n in chosen], [targets[n] for n in chosen]
    )
    contexts = annotation.annotate([sources[number - 1] for number in chosen], "en")
    return [
        Example(instance, pair, czech_class(pair, instance.mention.token))
        for pair, context in zip(pairs, contexts, strict=True)
        if pair.source_vectors is not None
        for instance in instances(resolve([context, (pair.source, pair.source_vectors)]))
        if instance.mention.sentence == 1
    ]
