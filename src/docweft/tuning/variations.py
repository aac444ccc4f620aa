"""A document's translations as its best one and, for each sentence, the alternatives in that context.

Any choice of one entry from each list is a translation of the document. So a few lists stand for very many
documents, of which the optimiser sees the best under any weights, and not only those that were sampled.
Without the document search, these are the n-best lists of sentence-level tuning.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from docweft.metrics.metric import Metric
from docweft.search.breakdown import sentence_values, values_in_context
from docweft.search.problem import Floats, Problem, State
from docweft.search.ragged import offsets_of, rows_of
from docweft.tuning.phrase_documents import PhraseDocument
from docweft.tuning.sampling import Sampler, for_each_document
from docweft.tuning.task import Translated, Weights

Row = tuple[int, ...]


@dataclass
class Variations:
    documents: Sequence[PhraseDocument]
    weights: Weights
    fixed: frozenset[str]
    metric: Metric
    n_best: int
    sampler: Sampler | None
    is_anchored: bool = False
    _baselines: dict[int, State] = field(default_factory=dict)
    _known: dict[int, tuple[dict[tuple[int, Row], int], Floats]] = field(default_factory=dict)
    """For each document, the places and the statistics of the round before's entries. Most come again."""

    def translate(self, weights: Weights, seed: int, states: list[State]) -> list[Translated]:
        return for_each_document(
            lambda number: self._translated(
                number, weights, seed + number, states[number] if states else None
            ),
            len(self.documents),
        )

    def _translated(self, number: int, weights: Weights, seed: int, previous: State | None) -> Translated:
        document = self.documents[number]
        problem = document.problem(weights)
        n_best = document.n_best(problem, self.n_best)
        states = [[rows[0] for rows in n_best]]
        if self.sampler:
            states = [each.state for each in self.sampler.k_list(problem, lambda: states[0], previous, seed)]
        lists = [
            list(dict.fromkeys(map(tuple, [*sampled[::-1], *rows])))[::-1]
            for rows, sampled in zip(n_best, zip(*states, strict=True), strict=True)
        ]
        sizes = list(map(len, lists))
        sentences, rows = rows_of(offsets_of(sizes)).tolist(), list(chain.from_iterable(lists))
        values = sentence_values(problem, sentences, rows)
        if len(values) < len(weights):
            values |= self._document_values(number, replace(problem, start=states[-1]), lists)
        table = np.column_stack([values[name] for name in self.weights])
        statistics = self._statistics(number, list(zip(sentences, rows, strict=True)))
        return Translated(table, statistics, sizes, len(rows) / len(lists), states[-1])

    def _document_values(self, number: int, problem: Problem, lists: list[list[Row]]) -> dict[str, Floats]:
        """As gains over the sentence's untuned draft, so that the lists of different rounds can be merged."""
        if number not in self._baselines:
            document = self.documents[number]
            self._baselines[number] = document.draft(document.problem(self.weights))
        extended = [[tuple(first), *rows] for first, rows in zip(self._baselines[number], lists, strict=True)]
        offsets = offsets_of(list(map(len, extended)))
        return {
            name: np.delete(column - column[offsets[rows_of(offsets)]], offsets[:-1])
            for name, column in values_in_context(problem, extended).items()
        }

    def _statistics(self, number: int, entries: list[tuple[int, Row]]) -> Floats:
        document = self.documents[number]
        places, known = self._known.get(number, ({}, np.zeros((0, self.metric.width))))
        new = [entry for entry in entries if entry not in places]
        places.update(zip(new, range(len(known), len(known) + len(new)), strict=True))
        texts, lines = (
            [document.text(*entry) for entry in new],
            [document.lines[sentence] for sentence, _ in new],
        )
        statistics = np.vstack([known, self.metric.statistics(texts, lines)])[
            [places[entry] for entry in entries]
        ]
        self._known[number] = {entry: place for place, entry in enumerate(entries)}, statistics
        return statistics
