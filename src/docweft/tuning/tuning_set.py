"""A source with its references, cut into documents."""

import logging
from typing import NamedTuple

from docweft.errors import InputError
from docweft.metrics.catalogue import load_metric
from docweft.metrics.corpus import Corpus
from docweft.metrics.metric import Metric
from docweft.metrics.references import References

logger = logging.getLogger(__name__)

_STRETCH_LINES = 20


class Example(NamedTuple):
    """One document's lines."""

    sources: tuple[str, ...]
    references: tuple[tuple[str, ...], ...]

    def metric(self, name: str, language: str, *, is_tokenised: bool = False) -> Metric:
        tokenizer = "none" if is_tokenised else None
        return load_metric(name, References(self.references, tokenizer=tokenizer, language=language))


def examples_of(corpus: Corpus, *, warns: bool) -> list[Example]:
    """The corpus holds the references as its systems."""
    sources = corpus.source or []
    references = [lines for runs in corpus.systems.values() for lines in runs]
    if not all(any(map(str.strip, lines)) for lines in (sources, references[0])):
        raise InputError("there is nothing to tune on: the source or the reference has no text")
    documents = corpus.documents
    # One list for the whole set would give the optimiser next to nothing to choose from.
    if len(documents) == 1 and len(sources) > _STRETCH_LINES:
        documents = [slice(first, first + _STRETCH_LINES) for first in range(0, len(sources), _STRETCH_LINES)]
        if warns:
            logger.warning(
                f"no documents are marked (see --docids), so every {_STRETCH_LINES} lines count as one"
            )
    return [Example(tuple(sources[one]), tuple(tuple(each[one]) for each in references)) for one in documents]
