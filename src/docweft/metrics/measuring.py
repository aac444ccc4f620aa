"""The phenomena's measures, taken on tagged and aligned documents."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Measure
from docweft.discourse.registry import phenomena
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.language.tagging import tagger
from docweft.metrics.column import Column, row_by_row
from docweft.metrics.corpus import Corpus, Lines, Spread
from docweft.runtime import progress

# Documents are annotated this many segments or more at a time, and then let go.
_BATCH = 500


def available_measures(brief: Brief) -> dict[str, Measure]:
    return {measure.name: measure for phenomenon in phenomena(brief) for measure in phenomenon.measures()}


class _Batch(NamedTuple):
    """Whole documents, and all that another process needs to measure them."""

    brief: Brief
    measures: list[str]
    source: Lines
    runs: list[Lines]
    """After the reference, if a measure needs it."""
    documents: list[slice]


def measure_columns(
    measures: Sequence[Measure], corpus: Corpus, brief: Brief, spread: Spread
) -> list[Column]:
    """Their units are documents."""
    assert corpus.source is not None
    runs = corpus.references[: any(measure.needs_reference for measure in measures)]
    runs += (run for own in corpus.systems.values() for run in own)
    names, parts = [measure.name for measure in measures], list(_batches(corpus.documents))
    batches = (
        _Batch(brief, names, corpus.source[part], [run[part] for run in runs], documents)
        for part, documents in parts
    )
    tables = []
    progress.report("Measuring", 0, corpus.segments)
    for (part, _), (table, taggers) in zip(parts, spread(_statistics, batches), strict=True):
        tables.append(table)
        settings = f"tag:{taggers}|ndocs:{len(corpus.starts)}"
        progress.report("Measuring", part.stop, corpus.segments)
    edges = np.cumsum([len(runs) for runs in corpus.systems.values()])[:-1]
    return [
        Column(
            measure.name,
            measure.higher_is_better,
            settings + "|ref:first" * measure.needs_reference,
            partial(row_by_row, measure.formula),
            np.split(np.concatenate(own, axis=1, dtype=np.float64), edges),
        )
        for measure, own in zip(measures, zip(*tables, strict=True), strict=True)
    ]


def _statistics(batch: _Batch) -> tuple[list[list[list[Sequence[float]]]], str]:
    """By measure, run and document. Also names the taggers."""
    measures = list(map(available_measures(batch.brief).__getitem__, batch.measures))
    paired = _paired(batch.source, batch.runs, Annotator(batch.brief.languages))
    reference = paired.pop(0) if any(measure.needs_reference for measure in measures) else None
    tables: list[list[list[Sequence[float]]]] = [[[] for _ in paired] for _ in measures]
    for document in batch.documents:
        wanted = reference[document] if reference else None
        for number, bitext in enumerate(pairs[document] for pairs in paired):
            for measure, table in zip(measures, tables, strict=True):
                table[number].append(measure.statistics(bitext, wanted))
    taggers = ("{lang}_{name}-{version}".format_map(tagger(code).meta) for code in batch.brief.languages)
    return tables, "+".join(taggers)


def annotated_documents(
    corpus: Corpus, runs: Sequence[Lines], annotator: Annotator
) -> Iterator[list[list[Pair]]]:
    """For each document, its source paired with each of the runs."""
    assert corpus.source is not None
    progress.report("Measuring", 0, corpus.segments)
    for part, documents in _batches(corpus.documents):
        paired = _paired(corpus.source[part], [run[part] for run in runs], annotator)
        yield from ([pairs[document] for pairs in paired] for document in documents)
        progress.report("Measuring", part.stop, corpus.segments)


def _paired(source: Lines, runs: Sequence[Lines], annotator: Annotator) -> list[list[Pair]]:
    """The runs share the source's tags. They often agree on most lines, which are annotated only once."""
    first = annotator.pairs(source, runs[0])
    known = {(line, pair.target.text): pair for line, pair in enumerate(first)}
    for run in runs:
        if new := [line for line in enumerate(run) if line not in known]:
            annotated = annotator.retargeted([first[line] for line, _ in new], [text for _, text in new])
            known.update(zip(new, annotated, strict=True))
    return [[known[line] for line in enumerate(run)] for run in runs]


def _batches(documents: Sequence[slice]) -> Iterator[tuple[slice, list[slice]]]:
    """Runs of whole documents, each with its documents' places within it."""
    start, inside = 0, []
    for document in documents:
        inside.append(slice(document.start - start, document.stop - start))
        if document.stop - start >= _BATCH or document is documents[-1]:
            yield slice(start, document.stop), inside
            start, inside = document.stop, []
