"""A document's translations as its best one and, for each sentence, the alternatives in that context.

Any choice of one entry from each list is a translation of the document. So a few lists stand for very many
documents, of which the optimiser sees the best under any weights, and not only those that were sampled.
Without the document search, these are the n-best lists of sentence-level tuning.
"""

from dataclasses import replace
from functools import cached_property
from itertools import chain, count

import numpy as np

from docweft.metrics.metric import Metric
from docweft.search.breakdown import sentence_values, values_in_context
from docweft.search.problem import Floats, Problem, State
from docweft.search.ragged import offsets_of, rows_of
from docweft.tuning.phrase_documents import PhraseDocument
from docweft.tuning.sampling import Sampler
from docweft.tuning.task import Attempt, Listing, Weights

Row = tuple[int, ...]


class Variations:
    """`untuned` are the weights that tuning started from."""

    def __init__(
        self, document: PhraseDocument, metric: Metric, sampler: Sampler | None, n_best: int, untuned: Weights
    ) -> None:
        self._document, self._metric, self._sampler = document, metric, sampler
        self._n_best, self._untuned = n_best, untuned
        self._known: tuple[dict[tuple[int, Row], int], Floats] = {}, np.zeros((0, metric.width))
        """The places and the statistics of the round before's entries. Many come again."""

    def __call__(self, attempt: Attempt) -> Listing:
        problem = self._document.problem(attempt.weights)
        n_best = self._document.n_best(problem, self._n_best)
        states = [[rows[0] for rows in n_best]]
        if self._sampler:
            states = [each.state for each in self._sampler.k_list(problem, lambda: states[0], attempt)]
        lists = [
            list(dict.fromkeys(map(tuple, [*sampled[::-1], *rows])))[::-1]
            for rows, sampled in zip(n_best, zip(*states, strict=True), strict=True)
        ]
        sizes = list(map(len, lists))
        sentences, rows = rows_of(offsets_of(sizes)).tolist(), list(chain.from_iterable(lists))
        values = sentence_values(problem, sentences, rows)
        if len(values) < len(attempt.weights):
            values |= self._document_values(replace(problem, start=states[-1]), lists)
        table = np.column_stack([values[name] for name in attempt.weights])
        statistics = self._statistics(list(zip(sentences, rows, strict=True)))
        return Listing(table, statistics, sizes, len(rows) / len(lists), states[-1])

    @cached_property
    def _baseline(self) -> State:
        return self._document.draft(self._document.problem(self._untuned))

    def _document_values(self, problem: Problem, lists: list[list[Row]]) -> dict[str, Floats]:
        """As gains over the sentence's untuned draft, so that the lists of different rounds can be merged."""
        extended = [[tuple(first), *rows] for first, rows in zip(self._baseline, lists, strict=True)]
        offsets = offsets_of(list(map(len, extended)))
        return {
            name: np.delete(column - column[offsets[rows_of(offsets)]], offsets[:-1])
            for name, column in values_in_context(problem, extended).items()
        }

    def _statistics(self, entries: list[tuple[int, Row]]) -> Floats:
        places, known = self._known
        new = [entry for entry in entries if entry not in places]
        places = places | dict(zip(new, count(len(known))))
        texts = [self._document.text(*entry) for entry in new]
        fresh = self._metric.statistics(texts, [sentence for sentence, _ in new])
        statistics = np.vstack([known, fresh])[[places[entry] for entry in entries]]
        self._known = dict(zip(entries, count())), statistics
        return statistics
