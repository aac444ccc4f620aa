"""The phenomena's measures, taken on tagged and aligned documents."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from docweft import progress
from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Measure
from docweft.discourse.registry import phenomena
from docweft.document import LanguagePair
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.language.tagging import tagger
from docweft.metrics.column import Column, row_by_row
from docweft.metrics.corpus import Corpus, Lines

# Documents are annotated this many segments or more at a time, and then let go.
_BATCH = 500


def available_measures(brief: Brief) -> dict[str, Measure]:
    return {measure.name: measure for phenomenon in phenomena(brief) for measure in phenomenon.measures()}


def measure_columns(measures: Sequence[Measure], corpus: Corpus, languages: LanguagePair) -> list[Column]:
    """Their units are documents."""
    tables = _statistics(measures, corpus, languages)
    edges = np.cumsum([len(runs) for runs in corpus.systems.values()])[:-1]
    taggers = "+".join("{lang}_{name}-{version}".format_map(tagger(code).meta) for code in languages)
    columns = []
    for measure, table in zip(measures, tables, strict=True):
        settings = f"tag:{taggers}|ndocs:{len(corpus.starts)}" + "|ref:first" * measure.needs_reference
        statistics = np.split(np.array(table, np.float64), edges)
        formula = partial(row_by_row, measure.formula)
        columns.append(Column(measure.name, measure.higher_is_better, settings, formula, statistics))
    return columns


def _statistics(
    measures: Sequence[Measure], corpus: Corpus, languages: LanguagePair
) -> list[list[list[Sequence[float]]]]:
    """By measure, run and document."""
    runs = [run for runs in corpus.systems.values() for run in runs]
    references = corpus.references[: any(measure.needs_reference for measure in measures)]
    tables: list[list[list[Sequence[float]]]] = [[[] for _ in runs] for _ in measures]
    for bitexts in annotated_documents(corpus, [*references, *runs], Annotator(languages)):
        reference = bitexts.pop(0) if references else None
        for number, bitext in enumerate(bitexts):
            for measure, table in zip(measures, tables, strict=True):
                table[number].append(measure.statistics(bitext, reference))
    return tables


def annotated_documents(
    corpus: Corpus, runs: Sequence[Lines], annotator: Annotator
) -> Iterator[list[list[Pair]]]:
    """For each document, its source paired with each of the runs. They share the source's tags."""
    assert corpus.source is not None
    progress.report("Measuring", 0, corpus.segments * len(runs))
    for batch, documents in _batches(corpus.documents):
        first = annotator.pairs(corpus.source[batch], runs[0][batch])
        known = {(line, pair.target.text): pair for line, pair in enumerate(first)}
        for number, run in enumerate(runs, 1):
            # Systems under comparison often agree on most lines, and those are annotated only once.
            if new := [line for line in enumerate(run[batch]) if line not in known]:
                annotated = annotator.retargeted([first[line] for line, _ in new], [text for _, text in new])
                known.update(zip(new, annotated, strict=True))
            done = batch.start * len(runs) + len(first) * number
            progress.report("Measuring", done, corpus.segments * len(runs))
        paired = [[known[line] for line in enumerate(run[batch])] for run in runs]
        yield from ([pairs[document] for pairs in paired] for document in documents)


def _batches(documents: Sequence[slice]) -> Iterator[tuple[slice, list[slice]]]:
    """Runs of whole documents, each with its documents' places within it."""
    start, inside = 0, []
    for document in documents:
        inside.append(slice(document.start - start, document.stop - start))
        if document.stop - start >= _BATCH or document is documents[-1]:
            yield slice(start, document.stop), inside
            start, inside = document.stop, []
