"""TTR and OVIX. They read the translation alone, so they need no source, language or model."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from docweft.discourse.rates import share
from docweft.discourse.readability import ovix_statistics, type_token_statistics
from docweft.metrics.column import Column, row_by_row
from docweft.metrics.corpus import Corpus

_STATISTICS = {"ttr": type_token_statistics, "ovix": ovix_statistics}


def variety_columns(names: Sequence[str], corpus: Corpus) -> Iterator[Column]:
    """Their units are documents."""
    documents = corpus.documents
    for name in names:
        statistics = [
            np.array([[_STATISTICS[name](run[document]) for document in documents] for run in runs], float)
            for runs in corpus.systems.values()
        ]
        yield Column(name, False, f"case:lc|ndocs:{len(documents)}", partial(row_by_row, share), statistics)
