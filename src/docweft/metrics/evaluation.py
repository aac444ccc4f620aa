"""Gathers the statistics of the selected metrics, and compares the systems on them."""

import logging
from collections.abc import Iterator

import numpy as np

from docweft import progress
from docweft.document import LanguagePair
from docweft.metrics import ulc
from docweft.metrics.catalogue import METRICS
from docweft.metrics.column import Column
from docweft.metrics.comparison import Comparison
from docweft.metrics.corpus import Corpus
from docweft.metrics.references import References
from docweft.metrics.selection import VARIETY, Selection
from docweft.metrics.significance import Significance

log = logging.getLogger(__name__)

# Segments whose references are indexed at once. chrF's index is a hundred times the size of its text.
_BLOCK = 1000
_FEWEST_TO_BOOTSTRAP = 50


def compare(
    corpus: Corpus,
    selection: Selection,
    significance: Significance | None = None,
    tokenizer: str | None = None,
    lowercase: bool = False,
) -> Comparison:
    comparison = Comparison.of(corpus, significance)
    _warn_of_weak_tests(comparison)
    names = [name for name in dict.fromkeys(selection.names + selection.combined) if name in METRICS]
    by_segment = {column.name: column for column in _segment_columns(names, corpus, tokenizer, lowercase)}
    by_document = {name: column.grouped(corpus.starts) for name, column in by_segment.items()}
    by_document |= {column.name: column for column in _document_columns(selection, corpus)}
    resampled = by_document | (by_segment if comparison.unit == "segment" else {})
    if parts := selection.combined:
        resampled["ulc"] = ulc.combine([resampled[name] for name in parts])
        by_document["ulc"] = ulc.combine([by_document[name] for name in parts], within_units=True)
    for name in selection.names:
        comparison.add(resampled[name], by_document[name])
    return comparison


def _segment_columns(
    names: list[str], corpus: Corpus, tokenizer: str | None, lowercase: bool
) -> Iterator[Column]:
    if not names:
        return
    # Asking for chrF or TER alone must not need the language's tokeniser to be installed.
    language = corpus.target_language if set(names) - {"chrf", "ter"} else None
    references = References(corpus.references, tokenizer=tokenizer, language=language, lowercase=lowercase)
    for done, name in enumerate(names, 1):
        yield _segment_column(name, corpus, references)
        progress.report("Scoring", done, len(names))


def _segment_column(name: str, corpus: Corpus, references: References) -> Column:
    kind = METRICS[name]
    statistics = [np.empty((len(runs), corpus.segments, kind.width)) for runs in corpus.systems.values()]
    size = corpus.segments if kind.pools_references else _BLOCK
    for start in range(0, corpus.segments, size):
        block = slice(start, start + size)
        metric = kind(references.part(block))
        for rows, runs in zip(statistics, corpus.systems.values(), strict=True):
            rows[:, block] = [metric.statistics(run[block]) for run in runs]
    settings = f"nrefs:{references.count}|{metric.settings()}"
    return Column(name, kind.higher_is_better, settings, kind.score, statistics)


def _document_columns(selection: Selection, corpus: Corpus) -> Iterator[Column]:
    if names := [name for name in selection.names if name in VARIETY]:
        from docweft.metrics.variety import variety_columns

        yield from variety_columns(names, corpus)
    if selection.pmi:
        from docweft.metrics.association import association_columns

        yield from association_columns(selection.pmi, corpus)
    if selection.measures:
        from docweft.metrics.measuring import measure_columns

        assert corpus.source_language and corpus.target_language
        languages = LanguagePair(corpus.source_language, corpus.target_language)
        yield from measure_columns(selection.measures, corpus, languages)


def _warn_of_weak_tests(comparison: Comparison) -> None:
    if not comparison.significance:
        return
    units = len(comparison.document_ids)
    if comparison.unit == "segment":
        units = comparison.segments
        log.warning(
            "there is one document, so segments are resampled and document measures are not tested; "
            "--docids names the documents"
        )
    if comparison.significance.method == "bootstrap" and units < _FEWEST_TO_BOOTSTRAP:
        log.warning(
            "on so few %ss (%d) the bootstrap is too sure of itself; use --significance randomisation",
            comparison.unit,
            units,
        )
