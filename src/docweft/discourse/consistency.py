"""Measures of how consistently a document's repeated words and glossary terms are translated."""

from collections.abc import Collection, Iterator
from functools import cached_property
from math import comb

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Measure, Phenomenon
from docweft.discourse.rates import percentage, share
from docweft.discourse.terms.glossary import Glossary
from docweft.discourse.terms.mentions import WordClass
from docweft.discourse.terms.survey import survey
from docweft.language.pairs import is_word
from docweft.search.formulas import ambiguous, impurity

Counts = dict[tuple[str, WordClass], list[int]]
"""For each repeated term, how often each of its renderings occurs."""


class Consistency(Phenomenon):
    name = "consistency"

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._counted: list[tuple[Bitext, Counts]] = []

    def measures(self) -> Iterator[Measure]:
        yield Measure("f_amb", self._ambiguous_words, share, higher_is_better=False)
        yield Measure("f_amb_weighted", self._impurity, share, higher_is_better=False)
        yield Measure("hhi", self._concentration, share, higher_is_better=True)
        yield Measure("ltcr", self._equal_pairs, percentage, higher_is_better=True)
        yield Measure("split_terms", self._splits, percentage, higher_is_better=False, needs_reference=True)
        if self.brief.glossary:
            yield Measure("term_success", self._terms_kept, percentage, higher_is_better=True)

    def _ambiguous_words(self, bitext: Bitext, _: Bitext | None) -> tuple[float, float]:
        """Martínez Garcia et al. (2014), section 4.2."""
        rows = self._counts(bitext).values()
        return sum(ambiguous(sum(row), len(row)) for row in rows), _source_words(bitext)

    def _impurity(self, bitext: Bitext, _: Bitext | None) -> tuple[float, float]:
        rows = self._counts(bitext).values()
        return sum(impurity(sum(row), _squares(row)) for row in rows), _source_words(bitext)

    def _concentration(self, bitext: Bitext, _: Bitext | None) -> tuple[float, float]:
        """The Herfindahl-Hirschman index, averaged over repeated terms (Guillou 2013)."""
        rows = self._counts(bitext).values()
        return sum(map(hhi, rows)), len(rows)

    def _equal_pairs(self, bitext: Bitext, _: Bitext | None) -> tuple[float, float]:
        rows = self._counts(bitext).values()
        return sum(comb(count, 2) for row in rows for count in row), sum(comb(sum(row), 2) for row in rows)

    def _splits(self, bitext: Bitext, reference: Bitext | None) -> tuple[float, float]:
        """Of the terms that the reference renders in one way, those rendered in several."""
        assert reference is not None
        counts = self._counts(bitext)
        held = [term for term, row in self._counts(reference).items() if len(row) == 1]
        return sum(len(counts.get(term, ())) > 1 for term in held), len(held)

    def _terms_kept(self, bitext: Bitext, _: Bitext | None) -> tuple[float, float]:
        kept = [match.satisfied for pair in bitext for match in self._glossary.matches(pair)]
        return sum(kept), len(kept)

    @cached_property
    def _glossary(self) -> Glossary:
        return Glossary(self.brief)

    def _counts(self, bitext: Bitext) -> Counts:
        """Remembered for one document and its reference, since every measure starts from them."""
        for seen, counts in self._counted:
            if seen is bitext:
                return counts
        # A noun phrase is left to its words, which would otherwise count twice.
        rows = {
            (term.key, term.word_class): [rendering.count for rendering in term.renderings]
            for term in survey(bitext, self.brief.languages)
            if term.word_class == "name" or len(term.occurrences[0].source) == 1
        }
        counts = {term: row for term, row in rows.items() if sum(row) > 1}
        self._counted = [*self._counted[-1:], (bitext, counts)]
        return counts


def hhi(counts: Collection[int]) -> float:
    """The sum of the squared shares of a word's renderings."""
    return _squares(counts) / sum(counts) ** 2


def _squares(counts: Collection[int]) -> int:
    return sum(count * count for count in counts)


def _source_words(bitext: Bitext) -> int:
    return sum(is_word(token) for pair in bitext for token in pair.source)
