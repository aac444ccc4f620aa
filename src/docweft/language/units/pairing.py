"""Pairs the meaning units of a text with those of its translation."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Span as Words

from docweft.language.pairs import Pair, is_word


def pair_units(
    pair: Pair, sources: Sequence[Words], targets: Sequence[Words]
) -> list[tuple[list[int], list[int]]]:
    """Groups of unit numbers. Each unit goes with the one that most of its words are linked to, if any."""
    links = np.zeros((len(sources), len(targets)), int)
    source_of, target_of = (
        {word.i: number for number, unit in enumerate(units) for word in unit if is_word(word)}
        for units in (sources, targets)
    )
    for i, j in pair.links:
        if i in source_of and j in target_of:
            links[source_of[i], target_of[j]] += 1
    ties = [(i, int(row.argmax())) for i, row in enumerate(links) if row.any()]
    ties += [(int(column.argmax()), j) for j, column in enumerate(links.T) if column.any()]
    # Source units come first in one numbering; a group is named after its first member.
    groups = np.arange(len(sources) + len(targets))
    for i, j in ties:
        first, second = sorted(groups[[i, len(sources) + j]])
        groups[groups == second] = first
    sides = groups[: len(sources)], groups[len(sources) :]
    return [
        (np.flatnonzero(sides[0] == group).tolist(), np.flatnonzero(sides[1] == group).tolist())
        for group in np.unique(groups)
    ]
