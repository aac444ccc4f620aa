"""Moses's text form of phrase and reordering tables: `source ||| target ||| scores ||| alignment`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.binary_copies import Parts, read_once
from docweft.engines.phrase.table import LOWEST_SCORE, PhraseTable, TableArrays
from docweft.engines.phrase.text_files import blocks, fields, reading, writing
from docweft.engines.phrase.vocabulary import GrowingVocabulary, Vocabulary, sequence_keys
from docweft.search.ragged import offsets_of, take_rows

Rows = tuple[NDArray[np.int64], NDArray[Any]]
"""Offsets and values."""


def read_moses_table(path: Path, reordering_path: Path | None = None) -> PhraseTable:
    """Pairs that the reordering table lacks get reordering scores of zero, as in Moses."""
    parts = read_once(list(filter(None, (path, reordering_path))), partial(_read, path, reordering_path))
    source, target = (Vocabulary(parts.pop(side)) for side in ("source", "target"))
    arrays = TableArrays(**parts)
    return PhraseTable(source, target, arrays, int(np.diff(arrays.source_offsets).max()))


def _read(path: Path, reordering_path: Path | None) -> Parts:
    # Phrases and alignments repeat, so each distinct one is split into words only once.
    sources, targets, alignments = GrowingVocabulary(), GrowingVocabulary(), GrowingVocabulary()
    source_vocabulary, target_vocabulary = GrowingVocabulary(), GrowingVocabulary()
    with reading(path, "a Moses phrase table") as file:
        source, target, scores, alignment = _read_columns(file, sources, targets, alignments)
        source_rows, target_rows = _words(sources, source_vocabulary), _words(targets, target_vocabulary)
        keys = sequence_keys(source_rows[1], source_rows[0][:-1], np.diff(source_rows[0]))
        order = np.argsort(keys[source], kind="stable")
        source_keys, firsts = np.unique(keys[source[order]], return_index=True)
        source, target, alignment = source[order], target[order], alignment[order]
        link_offsets, links = take_rows(*_links(alignments), alignment)
        lengths = np.column_stack([np.diff(source_rows[0])[source], np.diff(target_rows[0])[target]])
        if (links >= np.repeat(lengths, np.diff(link_offsets), axis=0)).any():
            raise ValueError("an alignment points outside its phrase pair")
    reordering = np.zeros((len(source), 0), np.float32)
    if reordering_path:
        reordering = _read_reordering(reordering_path, sources, targets, _pair_ids(source, target))
    arrays = TableArrays(
        source_keys,
        *take_rows(*source_rows, source[firsts]),
        np.append(firsts, len(source)),
        scores[order],
        reordering,
        *take_rows(*target_rows, target),
        link_offsets,
        links,
    )
    return {"source": list(source_vocabulary), "target": list(target_vocabulary), **arrays._asdict()}


def _read_columns(
    file: Iterator[str], sources: GrowingVocabulary, targets: GrowingVocabulary, alignments: GrowingVocabulary
) -> list[NDArray[Any]]:
    parts = []
    for block in blocks(line for line in file if line != "\n"):
        cells = list(chain.from_iterable((line + "|||").split("|||", 4)[:4] for line in block))
        if len(cells) != 4 * len(block):
            raise ValueError("a line lacks `source ||| target ||| scores`")
        scores = np.loadtxt(cells[2::4], np.float64, ndmin=2, comments=None)
        if len(scores) != len(block) or not (scores >= 0).all():
            raise ValueError("a line's scores are not probabilities")
        logarithms = np.log(scores.clip(min=np.exp(LOWEST_SCORE))).astype(np.float32)
        parts.append(
            (sources.ids(cells[::4]), targets.ids(cells[1::4]), logarithms, alignments.ids(cells[3::4]))
        )
    if not parts:
        raise ValueError("it is empty")
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def _words(phrases: GrowingVocabulary, vocabulary: GrowingVocabulary) -> Rows:
    # One split of everything, at a mark that no phrase can hold, is much faster than one for each phrase.
    words = np.array(fields(" ||| ".join([*phrases, ""])), object)
    ends = words == "|||"
    return np.append(0, np.flatnonzero(ends) - np.arange(len(phrases))), vocabulary.ids(words[~ends].tolist())


def _links(alignments: GrowingVocabulary) -> Rows:
    positions = np.array(" ".join(alignments).replace("-", " ").split(), np.int64)
    if positions.max(initial=0) > np.iinfo(np.uint8).max:
        raise ValueError("an alignment points outside its phrase pair")
    return offsets_of([text.count("-") for text in alignments]), positions.astype(np.uint8).reshape(-1, 2)


def _pair_ids(source: NDArray[np.int32], target: NDArray[np.int32]) -> NDArray[np.int64]:
    return source.astype(np.int64) << 32 | target


def _read_reordering(
    path: Path, sources: GrowingVocabulary, targets: GrowingVocabulary, pairs: NDArray[np.int64]
) -> NDArray[np.float32]:
    with reading(path, "a Moses reordering table") as file:
        source, target, scores, _ = _read_columns(file, sources, targets, GrowingVocabulary())
        if scores.shape[1] != 6:
            raise ValueError(
                f"it has {scores.shape[1]} scores a line; only msd-bidirectional-fe (6) is supported"
            )
    listed = _pair_ids(source, target)
    order = np.argsort(listed)
    rows = order[np.searchsorted(listed, pairs, sorter=order).clip(max=len(order) - 1)]
    return np.where((listed[rows] == pairs)[:, None], scores[rows], np.float32(0))


def write_moses_table(
    table: PhraseTable, path: Path, reordering_path: Path | None = None, spell: Callable[[str], str] = str
) -> None:
    """A source phrase's lines stand together, but the phrases are not in alphabetical order."""
    arrays = table.arrays
    with writing(path) as file:
        for pairs, entries in _pair_texts(table, spell):
            offsets, links = take_rows(arrays.link_offsets, arrays.links, entries)
            alignments = _joined(offsets, [f"{source}-{target}" for source, target in links.tolist()])
            file.write(
                "".join(map("{} {} ||| {}\n".format, pairs, _numbers(arrays.scores[entries]), alignments))
            )
    if reordering_path:
        with writing(reordering_path) as file:
            for pairs, entries in _pair_texts(table, spell):
                file.write("".join(map("{} {}\n".format, pairs, _numbers(arrays.reordering[entries]))))


def _pair_texts(
    table: PhraseTable, spell: Callable[[str], str]
) -> Iterator[tuple[list[str], NDArray[np.int64]]]:
    arrays = table.arrays
    source_words = np.array(list(map(spell, table.source_vocabulary.words)), object)
    target_words = np.array(list(map(spell, table.target_vocabulary.words)), object)
    for first in range(0, len(table), 50_000):
        entries = np.arange(first, min(first + 50_000, len(table)))
        sources = np.searchsorted(arrays.entry_offsets, entries, side="right") - 1
        offsets, words = take_rows(arrays.source_offsets, arrays.source_words, sources)
        source_texts = _joined(offsets, source_words[words].tolist())
        offsets, words = take_rows(arrays.target_offsets, arrays.target_words, entries)
        target_texts = _joined(offsets, target_words[words].tolist())
        yield list(map("{} ||| {} |||".format, source_texts, target_texts)), entries


def _joined(offsets: NDArray[np.int64], words: Sequence[str]) -> list[str]:
    return [" ".join(words[start:end]) for start, end in pairwise(offsets.tolist())]


def _numbers(logarithms: NDArray[np.float32]) -> list[str]:
    pattern = " ".join(["%.6g"] * logarithms.shape[1])
    return [pattern % tuple(row) for row in np.exp(logarithms.astype(np.float64)).tolist()]
