"""From an aligned corpus to the phrase table: count by target phrase, then score by source phrase."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.labels import bare
from docweft.engines.phrase.table import LOWEST_SCORE, TableArrays
from docweft.engines.phrase.vocabulary import extended_key
from docweft.runtime import progress
from docweft.search.ragged import best_in_groups, offsets_of, ranges
from docweft.training.aligning import AlignedBlock, AlignedCorpus
from docweft.training.extracting import OCCURRENCE, occurrences
from docweft.training.lexical_weights import WordTranslations
from docweft.training.settings import TrainingSettings
from docweft.training.spilling import Buckets

_ORIENTATION_PRIOR = 0.5
_PAIR = np.dtype(
    [
        ("example", OCCURRENCE),
        ("orientations", np.uint32, (2, 3)),
        ("target_count", np.float32),
        ("target_partners", np.float32),
    ],
    align=True,
)


class PhraseScorer:
    def __init__(self, aligned: AlignedCorpus, work: Path, settings: TrainingSettings) -> None:
        self._aligned, self._work, self._settings = aligned, work, settings
        vocabulary = aligned.corpus.source_vocabulary
        is_factored = settings.labels == "factors"
        self._bare = vocabulary.ids(map(bare, vocabulary.words)) if is_factored else None
        self._expected_rows = aligned.corpus.source.words.length * settings.max_phrase_length * 2 // 3
        self._pairs_seen = np.zeros(4)
        """How many pairs were seen never, once, twice and more often."""

    def table_parts(self) -> Iterator[TableArrays]:
        """The table in pieces, by ascending source key."""
        by_target = Buckets(self._work / "occurrences", OCCURRENCE, self._expected_rows)
        for found in self._occurrences():
            by_target.add(found, found["target_key"])
        by_source = Buckets(self._work / "pairs", _PAIR, self._expected_rows)
        for done, found in enumerate(by_target.drain()):
            progress.report("Scoring phrases", done, 2 * len(by_source))
            pairs = self._counted(found)
            by_source.add(pairs, pairs["example"]["source_key"])
        for done, pairs in enumerate(by_source.drain(), len(by_source)):
            progress.report("Scoring phrases", done, 2 * len(by_source))
            yield self._table_part(pairs)
        progress.report("Scoring phrases", 1, 1)

    def _occurrences(self) -> Iterator[NDArray[np.void]]:
        aligned, longest = self._aligned, self._settings.max_phrase_length
        translations = WordTranslations(map(self._without_factors, aligned.blocks()))
        labelled_translations = None if self._bare is None else WordTranslations(aligned.blocks())
        first_link = 0
        for done, block in enumerate(aligned.blocks(), 1):
            found = occurrences(self._without_factors(block), first_link, translations, longest)
            yield found
            if labelled_translations:
                copies = occurrences(block, first_link, labelled_translations, longest)
                copies["is_copy"] = True
                yield copies[copies["source_key"] != found["source_key"]]
            first_link += len(block.links)
            progress.report("Extracting phrases", done, len(aligned.ends))

    def _without_factors(self, block: AlignedBlock) -> AlignedBlock:
        if self._bare is None:
            return block
        return block._replace(source=block.source._replace(words=self._bare[block.source.words]))

    def _counted(self, found: NDArray[np.void]) -> NDArray[np.void]:
        """Each distinct pair. Of its alignments, the one with the highest lexical weights stands for it."""
        keys, pair = np.unique(
            extended_key(found["source_key"] >> 1, found["target_key"]), return_inverse=True
        )
        merits, highest = (
            found["lexical"][:, 0] + found["lexical"][:, 1],
            np.full(len(keys), -np.inf, np.float32),
        )
        np.maximum.at(highest, pair, merits)
        best = np.flatnonzero(merits == highest[pair])
        examples = np.empty(len(keys), np.intp)
        examples[pair[best]] = best
        pairs = np.empty(len(keys), _PAIR)
        pairs["example"] = found.take(examples)
        for side in range(2):
            cells = pair * 3 + found["orientations"][:, side]
            pairs["orientations"][:, side] = np.bincount(cells, minlength=3 * len(keys)).reshape(-1, 3)
        counts = np.bincount(pair) * ~pairs["example"]["is_copy"]
        _, target = np.unique(pairs["example"]["target_key"], return_inverse=True)
        pairs["target_count"] = np.bincount(target, counts)[target]
        pairs["target_partners"] = np.bincount(target, counts > 0)[target]
        self._pairs_seen += np.bincount(counts.clip(max=3), minlength=4)
        return pairs

    def _table_part(self, pairs: NDArray[np.void]) -> TableArrays:
        keys, source = np.unique(pairs["example"]["source_key"], return_inverse=True)
        scores = self._scores(pairs, source)
        kept = best_in_groups(source, scores @ np.ones(4, np.float32), self._settings.table_limit)
        pairs, entry_offsets = pairs.take(kept), offsets_of(np.bincount(source[kept]))
        examples = pairs["example"]
        orientations = pairs["orientations"] + np.float32(_ORIENTATION_PRIOR)
        reordering = np.log(orientations / (orientations @ np.ones(3))[..., None]).reshape(-1, 6)
        return TableArrays(
            keys,
            *self._source_phrases(examples.take(entry_offsets[:-1])),
            entry_offsets,
            scores[kept],
            reordering.astype(np.float32),
            offsets_of(examples["target_length"]),
            self._aligned.corpus.target.words.mapped()[
                ranges(examples["target_start"], examples["target_length"])
            ],
            offsets_of(examples["link_count"]),
            self._links(examples),
        )

    def _scores(self, pairs: NDArray[np.void], source: NDArray[np.intp]) -> NDArray[np.float32]:
        """Kneser-Ney (Foster et al. 2006): what is discounted goes to phrases with many partners."""
        counts = pairs["orientations"][:, 0] @ np.ones(3)
        _, once, twice, _ = self._pairs_seen
        discount = 0 if self._settings.unsmoothed else (once + 1) / (once + 2 * twice + 2)
        partners = np.bincount(source)[source] * pairs["target_partners"] / self._pairs_seen[1:].sum()
        smoothed = counts - discount + discount * partners.clip(max=1)
        lexical = pairs["example"]["lexical"].clip(LOWEST_SCORE, 0)
        given_target, given_source = (
            smoothed / pairs["target_count"],
            smoothed / np.bincount(source, counts)[source],
        )
        columns = [np.log(given_target), lexical[:, 0], np.log(given_source), lexical[:, 1]]
        return np.column_stack(columns).astype(np.float32)

    def _source_phrases(self, examples: NDArray[np.void]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        lengths = examples["source_length"]
        words = self._aligned.corpus.source.words.mapped()[ranges(examples["source_start"], lengths)]
        if self._bare is not None:
            words = np.where(np.repeat(examples["is_copy"], lengths), words, self._bare[words])
        return offsets_of(lengths), words

    def _links(self, examples: NDArray[np.void]) -> NDArray[np.uint8]:
        counts = examples["link_count"]
        links = (
            self._aligned.links.mapped().reshape(-1, 2).take(ranges(examples["first_link"], counts), axis=0)
        )
        starts = np.column_stack([examples["source_start"], examples["target_start"]])
        return (links - np.repeat(starts, counts, axis=0)).astype(np.uint8)
