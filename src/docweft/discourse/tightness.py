"""Lexical tightness as a feature of the search, which favours words that go with the rest."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from docweft.discourse.phenomenon import Bitext, Candidate, Phenomenon
from docweft.errors import InputError
from docweft.language.pmi import PmiStore
from docweft.language.pmi.words import words_in
from docweft.search.problem import Feature, Tracked

NAME = "tightness"
_MOST_SEARCHED_WORDS = 12_000
"""The search keeps a table of all their pairs."""


def tightness_feature(store: PmiStore, options: Sequence[Mapping[str, int]], size: int) -> Tracked:
    """Tightness times `size`, the document's distinct words, so that one word weighs alike in any document.

    Each option adds its counts of words to the document. A negative count takes words away.
    """
    ids = store.known([word for option in options for word in option])
    if len(ids) > _MOST_SEARCHED_WORDS:
        raise InputError(
            f"{NAME} can weigh {_MOST_SEARCHED_WORDS:,} distinct words in a document, not {len(ids):,}; "
            "divide the text with --docids"
        )
    places = {store.words[id]: place for place, id in enumerate(ids.tolist())}
    table = np.full((len(ids), len(ids)), np.nan, np.float16)
    for place, others, values in store.associations(ids):
        table[place, others] = table[others, place] = values
    rows = [[(places[word], count) for word, count in one.items() if word in places] for one in options]
    return Tracked(NAME, partial(_Tracker, table, rows, size))


class _Tracker:
    """Keeps each word's PMIs with the words in use summed, so that a proposal reads only what it changes."""

    def __init__(self, table: NDArray[np.float16], rows: list[list[tuple[int, int]]], size: int) -> None:
        self._table, self._rows, self._size = table, rows, size
        self._state: dict[int, list[int]] = {}
        self._counts = [0] * len(table)
        self._sums, self._partners = np.zeros(len(table)), np.zeros(len(table))
        self._total = self._pairs = 0.0

    def propose(self, changes: Mapping[int, list[int]]) -> float:
        added: Counter[int] = Counter()
        for sentence, options in changes.items():
            for sign, used in ((-1, self._state.get(sentence, ())), (1, options)):
                for word, count in chain.from_iterable(map(self._rows.__getitem__, used)):
                    added[word] += sign * count
        counts, total, pairs = self._counts, self._total, self._pairs
        turned: list[tuple[int, int]] = []
        for word, count in added.items():
            if sign := (counts[word] + count > 0) - (counts[word] > 0):
                total += sign * self._sums.item(word)
                pairs += sign * self._partners.item(word)
                for other, its_sign in turned:
                    if (value := self._table.item(word, other)) == value:
                        total += sign * its_sign * value
                        pairs += sign * its_sign
                turned.append((word, sign))
        self._proposed = {one: list(row) for one, row in changes.items()}, added, turned, total, pairs
        return self._size * (total / max(pairs, 1) - self._total / max(self._pairs, 1))

    def commit(self) -> None:
        changes, added, turned, self._total, self._pairs = self._proposed
        self._state |= changes
        for word, count in added.items():
            self._counts[word] += count
        for word, sign in turned:
            is_seen = ~np.isnan(self._table[word])
            self._sums += sign * np.where(is_seen, self._table[word], 0)
            self._partners += sign * is_seen


class Tightness(Phenomenon):
    """With a PMI store in the brief, prefers the candidates whose words go with the rest of the document."""

    name = NAME
    weights = {NAME: 1.0}  # noqa: RUF012

    @cached_property
    def _store(self) -> PmiStore:
        assert self.brief.pmi
        store = PmiStore(self.brief.pmi)
        store.check_language(self.brief.languages.target)
        return store

    def features(self, bitext: Bitext, options: Sequence[Candidate | None]) -> Iterator[Feature]:
        if not self.brief.pmi or not any(options):
            return
        texts = [pair.target.text for pair in bitext]
        draft = Counter(words_in(" ".join(texts)))
        counts = [_difference(option, texts) for option in options]
        # The last option has no rival, so it can stand for the whole draft.
        yield tightness_feature(self._store, [*counts[:-1], draft], len(self._store.known(list(draft))))


def _difference(option: Candidate | None, texts: Sequence[str]) -> Counter[str]:
    words: Counter[str] = Counter()
    for change in option.changes if option else ():
        words.update(words_in(change.edit.replacement))
        words.subtract(words_in(change.edit.span.of(texts[change.sentence])))
    return words
