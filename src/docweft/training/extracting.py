"""The phrase pairs that are consistent with a word alignment, and how each is placed among its neighbours."""

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.vocabulary import sequence_keys
from docweft.runtime.jit import compiled
from docweft.search.ragged import offsets_of
from docweft.training.aligning import AlignedBlock
from docweft.training.lexical_weights import WordTranslations

MONOTONE, SWAP, DISCONTINUOUS = range(3)

OCCURRENCE = np.dtype(
    [
        ("source_key", np.uint64),
        ("target_key", np.uint64),
        ("source_start", np.int64),
        ("target_start", np.int64),
        ("first_link", np.int64),
        ("lexical", np.float32, 2),
        ("source_length", np.uint8),
        ("target_length", np.uint8),
        ("link_count", np.uint8),
        ("orientations", np.uint8, 2),
        # Found through its labels, and so a second time through its bare words.
        ("is_copy", np.bool_),
    ],
    align=True,
)


def occurrences(
    block: AlignedBlock, first_link: int, translations: WordTranslations, max_length: int
) -> NDArray[np.void]:
    """One `OCCURRENCE` for each phrase pair in the block, with places that count from the corpus's start."""
    source, target, links = block
    link_offsets = offsets_of(np.bincount(links[:, 0], minlength=len(source.words)))
    spans = np.empty((len(source.words) * max_length, 6), np.int32)
    while (
        count := _find_spans(source.offsets, target.offsets, link_offsets, links, max_length, spans)
    ) > len(spans):
        spans = np.empty((count, 6), np.int32)
    spans = spans[:count]
    found = np.zeros(count, OCCURRENCE)
    sides = zip(("source", "target"), (source, target), translations.word_weights(block), strict=True)
    for side, (name, sentences, weights) in enumerate(sides):
        starts, ends = spans[:, 2 * side].astype(np.int64), spans[:, 2 * side + 1].astype(np.int64)
        sums = np.append(0, np.cumsum(weights))
        found[f"{name}_key"] = sequence_keys(sentences.words, starts, ends - starts)
        found[f"{name}_start"] = starts + sentences.start
        found[f"{name}_length"] = ends - starts
        found["lexical"][:, side] = sums[ends] - sums[starts]
    found["first_link"] = link_offsets[spans[:, 0]] + first_link
    found["link_count"] = link_offsets[spans[:, 1]] - link_offsets[spans[:, 0]]
    found["orientations"] = spans[:, 4:]
    return found


@compiled
def _find_spans(
    source_offsets: NDArray[np.int64],
    target_offsets: NDArray[np.int64],
    link_offsets: NDArray[np.int64],
    links: NDArray[np.int64],
    max_length: int,
    spans: NDArray[np.int32],
) -> int:
    """Fill rows of source start and end, target start and end, and two orientations, as far as they fit."""
    count = 0
    for sentence in range(len(source_offsets) - 1):
        source, target = source_offsets[sentence], target_offsets[sentence]
        n, m = source_offsets[sentence + 1] - source, target_offsets[sentence + 1] - target
        # Words count from 1 here. The sentence's edges are linked to each other.
        linked = np.zeros((n + 2, m + 2), np.int64)
        linked[0, 0] = linked[n + 1, m + 1] = 1
        links_until = np.zeros(m + 2, np.int64)
        for link in range(link_offsets[source], link_offsets[source + n]):
            linked[links[link, 0] - source + 1, links[link, 1] - target + 1] = 1
            links_until[links[link, 1] - target + 1] += 1
        for j in range(1, m + 2):
            links_until[j] += links_until[j - 1]
        for first in range(1, n + 1):
            low, high = m + 1, 0
            for last in range(first, min(first + max_length, n + 1)):
                for link in range(link_offsets[source + last - 1], link_offsets[source + last]):
                    low, high = min(low, links[link, 1] - target + 1), max(high, links[link, 1] - target + 1)
                inside = link_offsets[source + last] - link_offsets[source + first - 1]
                if inside == 0 or links_until[high] - links_until[low - 1] != inside:
                    continue
                # The target side may take in unlinked words at either end.
                for left in range(low, max(high - max_length, 0), -1):
                    for right in range(high, min(left + max_length, m + 1)):
                        if links_until[right] - links_until[left - 1] != inside:
                            break
                        if count < len(spans):
                            row = spans[count]
                            row[0], row[1] = source + first - 1, source + last
                            row[2], row[3] = target + left - 1, target + right
                            row[4] = _orientation(linked[first - 1, left - 1], linked[last + 1, left - 1])
                            row[5] = _orientation(linked[last + 1, right + 1], linked[first - 1, right + 1])
                        count += 1
    return count


@compiled
def _orientation(in_order: int, crossed: int) -> int:
    """From the links of the neighbouring target word, as in Moses's word-based model."""
    if in_order == crossed:
        return DISCONTINUOUS
    return MONOTONE if in_order else SWAP
