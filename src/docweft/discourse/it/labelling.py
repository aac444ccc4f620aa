"""`label --with it`: referential, event or pleonastic. With `it-cs`: PersPron, To or Null."""

import json
from collections.abc import Iterator
from functools import cache

from docweft.discourse.it.features import CLASSES, Counts, instances
from docweft.discourse.labels import Label, SourceText
from docweft.language.coreference import Coreference, resolve
from docweft.language.locales import locale_file
from docweft.language.maxent import MaxEnt

CZECH_MODEL, CZECH_COUNTS = locale_file("cs", "it.npz"), locale_file("cs", "it-counts.json")


def label_it(text: SourceText) -> Iterator[Label]:
    for mention, resolution in _coreference(text).pronouns.items():
        if mention.token.lower_ == "it":
            yield Label(
                mention.sentence, (mention.token.i,), resolution.kind, resolution.kinds[resolution.kind]
            )


def label_czech_it(text: SourceText) -> Iterator[Label]:
    model, counts = _czech_model()
    for instance in instances(_coreference(text)):
        chances = model.chances(instance.with_counts(counts) | {"": 1.0})
        mention = instance.mention
        yield Label(mention.sentence, (mention.token.i,), CLASSES[chances.argmax()], float(chances.max()))


def _coreference(text: SourceText) -> Coreference:
    vectors = text.vectors(range(len(text.docs)))
    return resolve([(doc, vectors[number]) for number, doc in enumerate(text.docs)])


@cache
def _czech_model() -> tuple[MaxEnt, Counts]:
    return MaxEnt.load(CZECH_MODEL), json.loads(CZECH_COUNTS.read_bytes())
