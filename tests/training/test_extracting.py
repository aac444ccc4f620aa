from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from docweft.training.aligning import AlignedBlock, symmetrised
from docweft.training.corpus import Block
from docweft.training.extracting import DISCONTINUOUS, MONOTONE, SWAP, occurrences
from docweft.training.lexical_weights import WordTranslations


def sentence(length):
    return Block(0, np.array([0, length], np.int64), np.arange(length, dtype=np.int32))


def as_links(links):
    return np.array(sorted(links), np.int64).reshape(-1, 2)


def extracted(n, m, links, longest=7):
    block = AlignedBlock(sentence(n), sentence(m), as_links(links))
    found = occurrences(block, 0, WordTranslations([block]), longest)
    names = ["source_start", "source_length", "target_start", "target_length"]
    spans = [(i, i + a, j, j + b) for i, a, j, b in found[names].tolist()]
    assert len(set(spans)) == len(spans)
    return dict(zip(spans, found, strict=True))


@st.composite
def alignments(draw):
    n, m = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    return n, m, draw(st.sets(st.tuples(st.integers(0, n - 1), st.integers(0, m - 1)), max_size=7))


@given(alignments(), st.integers(1, 7))
def test_the_pairs_are_those_consistent_with_the_alignment(alignment, longest):
    n, m, links = alignment
    expected = {
        (a, b, c, d)
        for a, b in combinations(range(n + 1), 2)
        for c, d in combinations(range(m + 1), 2)
        if max(b - a, d - c) <= longest
        and any(a <= i < b for i, _ in links)
        and all((a <= i < b) == (c <= j < d) for i, j in links)
    }
    assert set(extracted(n, m, links, longest)) == expected


def test_orientations_of_a_swapped_adjective():
    found = extracted(3, 3, [(0, 0), (1, 2), (2, 1)])  # the red house, la casa roja
    assert found[0, 1, 0, 1]["orientations"].tolist() == [MONOTONE, DISCONTINUOUS]
    assert found[2, 3, 1, 2]["orientations"].tolist() == [DISCONTINUOUS, SWAP]
    assert found[1, 2, 2, 3]["orientations"].tolist() == [SWAP, DISCONTINUOUS]
    assert found[1, 3, 1, 3]["orientations"].tolist() == [MONOTONE, MONOTONE]


def test_lexical_weights_average_over_links_and_use_the_null_word():
    found = extracted(2, 4, [(0, 0), (0, 1), (1, 1)])
    source_given_target = (1 + 1 / 2) / 2 * (1 / 2)
    target_given_source = (1 / 2) * (1 / 2 + 1) / 2 * (1 / 2)
    assert np.allclose(np.exp(found[0, 2, 0, 3]["lexical"]), [source_given_target, target_given_source])


def test_symmetrising_grows_to_neighbours_and_adds_only_links_of_two_free_words():
    forward = [(0, 0), (1, 1), (0, 3), (4, 5)]
    backward = [(0, 0), (2, 1), (5, 0)]
    links = symmetrised(sentence(6), sentence(6), as_links(forward), as_links(backward))
    assert links.tolist() == [[0, 0], [1, 1], [2, 1], [4, 5]]


@given(st.dictionaries(*[st.integers(0, 5)] * 2), st.dictionaries(*[st.integers(0, 5)] * 2))
def test_symmetrising_lies_between_intersection_and_union(source_of, target_of):
    forward, backward = {(i, j) for j, i in source_of.items()}, set(target_of.items())
    links = set(
        map(tuple, symmetrised(sentence(6), sentence(6), as_links(forward), as_links(backward)).tolist())
    )
    assert forward & backward <= links <= forward | backward
    assert all(any(i == a or j == b for a, b in links) for i, j in forward | backward)
