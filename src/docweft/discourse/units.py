"""Labels each meaning unit with the kind of phrase that it is."""

from collections.abc import Iterator

from docweft.discourse.labels import Label, SourceText
from docweft.language.units import GRANULARITIES, phrase_type, split_units


def label_units(text: SourceText, words: float = GRANULARITIES["medium"]) -> Iterator[Label]:
    for number, doc in enumerate(text.docs):
        for unit in split_units(doc, words):
            yield Label(number, tuple(token.i for token in unit if not token.is_space), phrase_type(unit))
