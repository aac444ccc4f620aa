"""Counts which words share a paragraph. Sorted runs wait on disk, so only the vocabulary stays in memory."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, groupby, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docweft.errors import InputError
from docweft.language.pmi.store import ARRAYS, FORMAT_VERSION, MANIFEST
from docweft.language.pmi.words import ContentWords
from docweft.runtime.progress import report

LONGEST_PARAGRAPH = 200
"""In content words. A longer one is cut into equal pieces, since its pairs grow with its square."""
_PAIRS_AT_ONCE = 8_000_000

Array = NDArray[Any]


def write_store(paragraphs: Iterable[Sequence[str]], content_words: ContentWords, folder: Path) -> None:
    """Fills an empty folder from each paragraph's content words."""
    ids: dict[str, int] = defaultdict(count().__next__)
    frequencies, total = np.zeros(0, np.int64), 0
    with TemporaryDirectory(dir=folder) as scratch:
        runs = []
        for number, batch in enumerate(_batches(paragraphs, ids)):
            words = np.fromiter(chain.from_iterable(batch), np.int64)
            frequencies = np.pad(frequencies, (0, len(ids) - len(frequencies)))
            frequencies += np.bincount(words, minlength=len(ids))
            total += len(batch)
            runs.append(Path(scratch, str(number)))
            _write_run(runs[-1], *np.unique(_pair_keys(batch), return_counts=True))
        sizes = _merge(runs, len(ids), folder)
    if not sizes.any():
        raise InputError("no paragraph of the corpus has two content words")
    _append(folder, "frequencies", frequencies)
    _append(folder, "offsets", np.cumsum(np.r_[0, sizes]))
    listed = content_words.function_words
    manifest = {
        "version": FORMAT_VERSION,
        "language": content_words.language,
        "paragraphs": total,
        "pairs": int(sizes.sum()),
        "function_words": None if listed is None else sorted(listed),
        "words": list(ids),
    }
    (folder / MANIFEST).write_bytes(json.dumps(manifest, ensure_ascii=False).encode())


def _batches(paragraphs: Iterable[Sequence[str]], ids: dict[str, int]) -> Iterator[list[list[int]]]:
    """Paragraphs as their distinct ids, ascending."""
    batch, pairs = [], 0
    for words in filter(None, paragraphs):
        pieces = -(-len(words) // LONGEST_PARAGRAPH)
        for start, end in pairwise(len(words) * piece // pieces for piece in range(pieces + 1)):
            batch.append(sorted(set(map(ids.__getitem__, words[start:end]))))
            pairs += len(batch[-1]) * (len(batch[-1]) + 1) // 2
            if pairs >= _PAIRS_AT_ONCE:
                yield batch
                batch, pairs = [], 0
    if batch:
        yield batch


def _pair_keys(paragraphs: Sequence[list[int]]) -> Array:
    """For each pair in a paragraph, the lower id in the high half and the other in the low."""
    keys = []
    for length, alike in groupby(sorted(paragraphs, key=len), len):
        words, (lower, higher) = np.array(list(alike), np.int64), np.triu_indices(length, 1)
        keys.append(((words << 32).take(lower, axis=1) | words.take(higher, axis=1)).ravel())
    return np.concatenate(keys)


def _write_run(path: Path, keys: Array, counts: Array) -> None:
    np.save(path.with_suffix(".keys.npy"), keys)
    np.save(path.with_suffix(".counts.npy"), counts.astype(np.uint32))


def _mapped(run: Path, name: str) -> Array:
    return np.load(run.with_suffix(f".{name}.npy"), mmap_mode="r")


def _run_part(path: Path, first: int, last: int) -> tuple[Array, Array]:
    """A copy of the pairs whose lower id is from `first` to before `last`."""
    keys, counts = _mapped(path, "keys"), _mapped(path, "counts")
    part = slice(*keys.searchsorted([first << 32, last << 32]))
    return np.array(keys[part]), np.array(counts[part])


def _merge(runs: Sequence[Path], words: int, folder: Path) -> Array:
    """Adds the runs up, a band of words at a time. Gives each word's number of partners."""
    work, sizes = np.zeros(words, np.int64), np.zeros(words, np.int64)
    for run in runs:
        work += np.diff(_mapped(run, "keys").searchsorted(np.arange(words + 1, dtype=np.int64) << 32))
    edges = np.flatnonzero(np.diff(np.cumsum(work) // _PAIRS_AT_ONCE, prepend=-1)).tolist()
    for first, last in pairwise([*edges, words]):
        keys, counts = map(np.concatenate, zip(*(_run_part(run, first, last) for run in runs), strict=True))
        order = keys.argsort(kind="stable")
        keys = keys[order]
        starts = np.flatnonzero(np.diff(keys, prepend=-1))
        _append(folder, "partners", keys[starts] & 0xFFFFFFFF)
        _append(folder, "counts", np.add.reduceat(counts[order], starts))
        sizes += np.bincount(keys[starts] >> 32, minlength=words)
        report("Adding up", last, words)
    return sizes


def _append(folder: Path, name: str, values: Array) -> None:
    with (folder / f"{name}.bin").open("ab") as file:
        values.astype(ARRAYS[name]).tofile(file)
