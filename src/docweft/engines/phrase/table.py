"""The phrase table with its lexicalised reordering model, as flat arrays that can be memory-mapped."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from docweft.engines.phrase.labels import bare
from docweft.engines.phrase.vocabulary import Vocabulary, extended_key
from docweft.search.ragged import best_in_groups, offsets_of, ranges, take_rows

LOWEST_SCORE = -100.0
"""What stands for the logarithm of zero, as in Moses."""


class TableArrays(NamedTuple):
    """Source phrase `s` has the entries `entry_offsets[s]` to `entry_offsets[s + 1]`."""

    source_keys: NDArray[np.uint64]
    """Ascending."""
    source_offsets: NDArray[np.int64]
    source_words: NDArray[np.int32]
    entry_offsets: NDArray[np.int64]
    scores: NDArray[np.float32]
    """Natural logarithms. A trained table has p(f|e), lex(f|e), p(e|f), lex(e|f)."""
    reordering: NDArray[np.float32]
    """No columns, or ln p of monotone, swap and discontinuous: with the previous phrase, then the next."""
    target_offsets: NDArray[np.int64]
    target_words: NDArray[np.int32]
    link_offsets: NDArray[np.int64]
    links: NDArray[np.uint8]
    """Rows of a source and a target position within the phrase pair."""


@dataclass(frozen=True)
class Matches:
    """The table's entries that fit some sentences, one a row, sorted by sentence, start and end."""

    sentence: NDArray[np.int32]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    scores: NDArray[np.float32]
    reordering: NDArray[np.float32]
    target_offsets: NDArray[np.int32]
    target_words: NDArray[np.int32]
    link_offsets: NDArray[np.int32]
    links: NDArray[np.uint8]


@dataclass(frozen=True)
class PhraseTable:
    source_vocabulary: Vocabulary
    target_vocabulary: Vocabulary
    arrays: TableArrays
    max_phrase_length: int
    backs_off: bool = False
    """Whether a phrase with labels that the table lacks takes the entries of its bare words."""

    def __len__(self) -> int:
        return len(self.arrays.scores)

    @property
    def score_count(self) -> int:
        return self.arrays.scores.shape[1]

    @property
    def has_reordering(self) -> bool:
        return self.arrays.reordering.shape[1] > 0

    def lookup(
        self, sentences: Sequence[Sequence[str]], limit: int | None = None, weights: ArrayLike | None = None
    ) -> Matches:
        """The entries for every span: its `limit` best by their weighted scores, the best first."""
        words = list(chain.from_iterable(sentences))
        lengths = np.array([len(sentence) for sentence in sentences], np.int64)
        offsets = offsets_of(lengths)
        sentence_of = np.repeat(np.arange(len(sentences)), lengths)
        room = offsets[sentence_of + 1] - np.arange(len(words))
        found = self._sources(words, room)
        if self.backs_off:
            found = np.where(found >= 0, found, self._sources([bare(word) for word in words], room))
        position, extent = np.nonzero(found >= 0)
        distinct, which = np.unique(found[position, extent], return_inverse=True)
        span_offsets, entry = take_rows(*self._best_entries(distinct, limit, weights), which)
        span = np.repeat(np.arange(len(position)), np.diff(span_offsets))
        sentence = sentence_of[position[span]]
        start = position[span] - offsets[sentence]
        arrays = self.arrays
        target_offsets, target_words = take_rows(arrays.target_offsets, arrays.target_words, entry)
        link_offsets, links = take_rows(arrays.link_offsets, arrays.links, entry)
        return Matches(
            sentence=sentence.astype(np.int32),
            start=start.astype(np.int32),
            end=(start + extent[span] + 1).astype(np.int32),
            scores=arrays.scores[entry],
            reordering=arrays.reordering[entry],
            target_offsets=target_offsets.astype(np.int32),
            target_words=target_words,
            link_offsets=link_offsets.astype(np.int32),
            links=links,
        )

    def _sources(self, words: list[str], room: NDArray[np.int64]) -> NDArray[np.int64]:
        """The source phrase at each position (row) of each length (column), or -1."""
        known = self.arrays.source_keys
        ids = self.source_vocabulary.ids(words, unknown=len(self.source_vocabulary)).astype(np.uint64)
        found = np.full((len(words), self.max_phrase_length), -1, np.int64)
        keys = np.zeros(len(words), np.uint64)
        for extent in range(self.max_phrase_length):
            starts = np.flatnonzero(room > extent)
            keys[starts] = extended_key(keys[starts], ids[starts + extent])
            places = np.searchsorted(known, keys[starts]).clip(max=len(known) - 1)
            found[starts, extent] = np.where(known[places] == keys[starts], places, -1)
        return found

    def _best_entries(
        self, sources: NDArray[np.int64], limit: int | None, weights: ArrayLike | None
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        firsts = self.arrays.entry_offsets[sources]
        counts = self.arrays.entry_offsets[sources + 1] - firsts
        entries = ranges(firsts, counts)
        merits = self.arrays.scores[entries] @ np.asarray(
            np.ones(self.score_count) if weights is None else weights
        )
        best = best_in_groups(np.repeat(np.arange(len(sources)), counts), merits, limit)
        return offsets_of(counts.clip(max=limit) if limit else counts), entries[best]
