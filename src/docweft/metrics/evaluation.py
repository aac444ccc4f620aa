"""Gathers the statistics of the selected metrics, and compares the systems on them."""

import logging
from collections.abc import Iterator

import numpy as np

from docweft.metrics import ulc
from docweft.metrics.catalogue import METRICS
from docweft.metrics.column import Column
from docweft.metrics.comparison import Comparison
from docweft.metrics.corpus import Corpus, Lines, Spread
from docweft.metrics.metric import Floats, Metric
from docweft.metrics.references import References
from docweft.metrics.selection import VARIETY, Selection
from docweft.metrics.significance import Significance
from docweft.runtime import progress

log = logging.getLogger(__name__)

_BLOCK = 1000
"""Segments in one unit of work."""
_FEWEST_TO_BOOTSTRAP = 50


def compare(
    corpus: Corpus,
    selection: Selection,
    significance: Significance | None = None,
    tokenizer: str | None = None,
    lowercase: bool = False,
    spread: Spread = map,
) -> Comparison:
    comparison = Comparison.of(corpus, significance)
    _warn_of_weak_tests(comparison)
    names = [name for name in dict.fromkeys(selection.names + selection.combined) if name in METRICS]
    by_segment = {
        column.name: column for column in _segment_columns(names, corpus, tokenizer, lowercase, spread)
    }
    by_document = {name: column.grouped(corpus.starts) for name, column in by_segment.items()}
    by_document |= {column.name: column for column in _document_columns(selection, corpus, spread)}
    resampled = by_document | (by_segment if comparison.unit == "segment" else {})
    if parts := selection.combined:
        resampled["ulc"] = ulc.combine([resampled[name] for name in parts])
        by_document["ulc"] = ulc.combine([by_document[name] for name in parts], within_units=True)
    for name in selection.names:
        comparison.add(resampled[name], by_document[name])
    return comparison


def _segment_columns(
    names: list[str], corpus: Corpus, tokenizer: str | None, lowercase: bool, spread: Spread
) -> Iterator[Column]:
    if not names:
        return
    # Asking for chrF or TER alone must not need the language's tokeniser to be installed.
    language = corpus.target_language if set(names) - {"chrf", "ter"} else None
    references = References(corpus.references, tokenizer=tokenizer, language=language, lowercase=lowercase)
    for done, name in enumerate(names, 1):
        yield _segment_column(name, corpus, references, spread)
        progress.report("Scoring", done, len(names))


def _segment_column(name: str, corpus: Corpus, references: References, spread: Spread) -> Column:
    kind = METRICS[name]
    size = corpus.segments if kind.pools_references else _BLOCK
    runs = [run for own in corpus.systems.values() for run in own]
    blocks = (slice(start, start + size) for start in range(0, corpus.segments, size))
    tasks = ((kind, references.part(block), [run[block] for run in runs]) for block in blocks)
    rows, [settings, *_] = zip(*spread(_block_statistics, tasks), strict=True)
    edges = np.cumsum([len(own) for own in corpus.systems.values()])[:-1]
    statistics = np.split(np.concatenate(rows, axis=1), edges)
    return Column(name, kind.higher_is_better, f"nrefs:{references.count}|{settings}", kind.score, statistics)


def _block_statistics(task: tuple[type[Metric], References, list[Lines]]) -> tuple[Floats, str]:
    kind, references, runs = task
    metric = kind(references)
    segments = np.tile(np.arange(references.segments), len(runs))
    rows = metric.statistics([line for run in runs for line in run], segments)
    return rows.reshape(len(runs), references.segments, kind.width), metric.settings()


def _document_columns(selection: Selection, corpus: Corpus, spread: Spread) -> Iterator[Column]:
    if names := [name for name in selection.names if name in VARIETY]:
        from docweft.metrics.variety import variety_columns

        yield from variety_columns(names, corpus)
    if selection.pmi:
        from docweft.metrics.association import association_columns

        yield from association_columns(selection.pmi, corpus)
    if selection.measures:
        from docweft.metrics.measuring import measure_columns

        assert selection.brief
        yield from measure_columns(selection.measures, corpus, selection.brief, spread)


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
