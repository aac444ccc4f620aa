"""Aligns two texts' sentences, n to m, by their meaning and length.

As in Vecalign (Thompson and Koehn 2019), the texts are first aligned at half their resolution, and only a
band around that path is searched, so time and memory grow with their length and not with its square.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import regex
from numpy.typing import NDArray

from docweft.language.embedding import embedder
from docweft.runtime.progress import report

Bead = tuple[range, range]
"""Source sentences and the target sentences that translate them. Either range may be empty."""
Floats = NDArray[np.float32]
Embed = Callable[[int, Sequence[str]], list[NDArray[np.int8]]]
"""The word vectors of some sentences of side 0, the source, or 1."""

_SHAPES = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (1, 4), (4, 1))
_WIDEST = 4
_BAND = 8
_CELLS_SEARCHED_WHOLE = 10_000
_CHUNK = 2000
_WORD = regex.compile(r"\p{Han}|\w+|\S")
# Gains are in characters of text: a bead earns its length times its likeness above that of chance.
_CHANCE = 0.25
_MERGE_COST = 25.0
_SKIP_COST = 20.0
_LENGTH_COST = 2.0


@dataclass(frozen=True)
class Meanings:
    """One row a sentence. Both add up over sentences that are taken together."""

    vectors: Floats
    lengths: Floats

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, rows: slice) -> "Meanings":
        return Meanings(self.vectors[rows], self.lengths[rows])

    def halved(self) -> "Meanings":
        starts = np.arange(0, len(self), 2)
        return Meanings(np.add.reduceat(self.vectors, starts), np.add.reduceat(self.lengths, starts))


def without_a_tokeniser(side: int, sentences: Sequence[str]) -> list[NDArray[np.int8]]:
    return embedder().embed([_WORD.findall(sentence) for sentence in sentences])


def align_sentences(
    texts: Sequence[tuple[Sequence[str], Sequence[str]]],
    length_ratio: float,
    embed: Embed = without_a_tokeniser,
) -> list[list[Bead]]:
    """For each pair of texts, given as sentences, the beads that cover both in order.

    `length_ratio` is the usual length of a translation over that of its source.
    """
    if not texts:
        return []
    source, target = (
        _meanings([one for text in texts for one in text[side]], side, embed) for side in (0, 1)
    )
    target = Meanings(target.vectors, target.lengths / np.float32(length_ratio))
    beads, i, j = [], 0, 0
    for sources, targets in texts:
        path = _path(source[i : i + len(sources)], target[j : j + len(targets)])
        beads.append([(range(a[0], b[0]), range(a[1], b[1])) for a, b in pairwise(path)])
        i, j = i + len(sources), j + len(targets)
    return beads


def _meanings(sentences: Sequence[str], side: int, embed: Embed) -> Meanings:
    sums: list[Floats] = []
    counts: list[int] = []
    for start in range(0, len(sentences), _CHUNK):
        words = embed(side, sentences[start : start + _CHUNK])
        sums += [rows.sum(axis=0, dtype=np.float32) for rows in words]
        counts += map(len, words)
        report("Aligning sentences", len(sums), len(sentences))
    if not sums:
        return Meanings(np.zeros((0, 1), np.float32), np.zeros(0, np.float32))
    vectors, sizes = np.stack(sums), np.array(counts, np.float32)
    # What all of a side's words share is its language and topic. A short text shows only some of that.
    vectors -= np.outer(sizes, vectors.sum(axis=0) / (sizes.sum() + 50))
    return Meanings(vectors, np.array([len(sentence) for sentence in sentences], np.float32))


def _path(source: Meanings, target: Meanings) -> list[tuple[int, int]]:
    """The corners between beads, from (0, 0) to the two lengths."""
    rows, columns = len(source), len(target)
    low, high = np.zeros(rows + 1, int), np.full(rows + 1, columns)
    if rows * columns > _CELLS_SEARCHED_WHOLE:
        low, high = high, low
        for (i, j), (next_i, next_j) in pairwise(_path(source.halved(), target.halved())):
            near = slice(max(2 * i - _BAND, 0), 2 * next_i + _BAND + 1)
            low[near] = np.minimum(low[near], max(2 * j - _BAND, 0))
            high[near] = np.maximum(high[near], min(2 * next_j + _BAND, columns))
    return _best_path(source, target, low.tolist(), high.tolist())


def _best_path(source: Meanings, target: Meanings, low: list[int], high: list[int]) -> list[tuple[int, int]]:
    """Row `i` is searched from column `low[i]` to `high[i]`."""
    totals: list[NDArray[np.float64]] = []
    steps: list[NDArray[np.intp]] = []
    shapes = ((1, 0), *_SHAPES, (0, 1))
    for i in range(len(source) + 1):
        ends = np.arange(low[i], high[i] + 1)
        options = np.full((len(shapes) - 1, len(ends)), -np.inf)
        if i:
            gains = _gains(source[max(i - _WIDEST, 0) : i], target, ends)
            for index, (n, m) in enumerate(shapes[:-1]):
                if n <= i:
                    starts = ends - m - low[i - n]
                    inside = (starts >= 0) & (starts < len(totals[i - n]))
                    gain = gains[n - 1, m - 1, inside] if m else -_SKIP_COST
                    options[index, inside] = totals[i - n][starts[inside]] + gain
        else:
            options[0, 0] = 0
        # Skipping target sentences stays in the row, so it is a running maximum.
        lifted = options.max(axis=0) + _SKIP_COST * ends
        best = np.maximum.accumulate(lifted)
        steps.append(np.where(best > lifted, len(shapes) - 1, options.argmax(axis=0)))
        totals.append(best - _SKIP_COST * ends)
    path = [(len(source), len(target))]
    while path[-1] != (0, 0):
        i, j = path[-1]
        n, m = shapes[steps[i][j - low[i]]]
        path.append((i - n, j - m))
    return path[::-1]


def _gains(last: Meanings, target: Meanings, ends: NDArray[np.intp]) -> NDArray[np.float64]:
    """At [n - 1, m - 1, k], of the `last` n source sentences with the m target sentences before `ends[k]`."""
    if not len(target):
        return np.zeros((len(last), _WIDEST, len(ends)))
    sizes = np.arange(1, _WIDEST + 1)
    members = np.maximum(ends - sizes[:, None], 0)
    source_vectors, target_vectors = last.vectors[::-1].cumsum(axis=0), target.vectors[members]
    for m in range(1, _WIDEST):
        target_vectors[m] += target_vectors[m - 1]
    products = np.moveaxis(target_vectors @ source_vectors.T, -1, 0)
    norms = np.linalg.norm(source_vectors, axis=1)[:, None, None] * np.sqrt(
        np.einsum("mkd,mkd->mk", target_vectors, target_vectors)
    )
    source_lengths = last.lengths[::-1].cumsum()[:, None, None]
    target_lengths = target.lengths[members].cumsum(axis=0)
    lengths = source_lengths + target_lengths
    merges = sizes[: len(last), None, None] + sizes[:, None] - 2
    return (
        (products / (norms + 1e-6) - _CHANCE) * lengths
        - _LENGTH_COST * (source_lengths - target_lengths) ** 2 / (lengths + 20)
        - _MERGE_COST * merges * np.maximum(lengths / 400, 1)
    )
