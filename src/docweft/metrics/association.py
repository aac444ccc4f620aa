"""Lexical tightness and its coverage. They read the translation alone, and a PMI store."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from docweft.discourse.rates import percentage, share
from docweft.discourse.tightness_profiles import profiles
from docweft.language.pmi import PmiStore
from docweft.metrics.column import Column, row_by_row
from docweft.metrics.corpus import Corpus


def association_columns(path: Path, corpus: Corpus) -> Iterator[Column]:
    """Their units are documents. Each document with a pair that the store has counts alike."""
    store = PmiStore(path)
    store.check_language(corpus.target_language)
    found = [[profiles(run, corpus.documents, store) for run in runs] for runs in corpus.systems.values()]
    settings = f"pmi:{store.language}-{store.paragraphs}-{store.pairs}|ndocs:{len(corpus.starts)}"
    for name, formula, row in (
        ("tightness", share, lambda one: (one.tightness, 1) if one.seen else (0, 0)),
        ("pmi_coverage", percentage, lambda one: (one.seen, one.pairs)),
    ):
        statistics = [np.array([list(map(row, run)) for run in runs], float) for runs in found]
        yield Column(name, True, settings, partial(row_by_row, formula), statistics)
