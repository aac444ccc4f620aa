"""`label --with it`: referential, event or pleonastic. With `it-cs`: PersPron, To or Null."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from docweft.discourse.it.features import CLASSES, instances
from docweft.discourse.labels import Label, SourceText
from docweft.errors import ModelError
from docweft.language.coreference import Coreference, resolve
from docweft.language.maxent import softmax

FORMAT = 1
FILE = "czech.json"


def label_it(text: SourceText) -> Iterator[Label]:
    for mention, resolution in _coreference(text).pronouns.items():
        if mention.token.lower_ == "it":
            yield Label(
                mention.sentence, (mention.token.i,), resolution.kind, resolution.kinds[resolution.kind]
            )


def label_czech_it(text: SourceText) -> Iterator[Label]:
    model = _czech_model()
    for instance in instances(_coreference(text)):
        features = instance.with_counts(model["counts"]) | {"": 1.0}
        known = [name for name in features if name in model["weights"]]
        chances = softmax(
            np.array([features[name] for name in known]) @ [model["weights"][name] for name in known]
        )
        mention = instance.mention
        yield Label(mention.sentence, (mention.token.i,), CLASSES[chances.argmax()], float(chances.max()))


def _coreference(text: SourceText) -> Coreference:
    vectors = text.vectors(range(len(text.docs)))
    return resolve([(doc, vectors[number]) for number, doc in enumerate(text.docs)])


@cache
def _czech_model() -> dict[str, Any]:
    model = json.loads((files(__package__) / FILE).read_bytes())
    if model["format"] != FORMAT:
        raise ModelError(f"{FILE} is of another version of docweft; please reinstall")
    return dict(model)
