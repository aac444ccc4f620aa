"""What single sentences are worth, for n-best lists: alone, and in their place in a document."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from docweft.search.kernels.rows import Rows, weigh_rows
from docweft.search.layout import lay_out, value_slots
from docweft.search.problem import (
    Distortion,
    Floats,
    LongJumps,
    NgramScore,
    OptionScore,
    Problem,
    Reordering,
    value_names,
)
from docweft.search.ragged import offsets_of, rows_of
from docweft.search.settings import Settings
from docweft.search.walker import Walker

LOCAL_FEATURES = (OptionScore, NgramScore, Distortion, LongJumps, Reordering)
"""The kinds that a sentence decoder can score as it goes from left to right."""


def sentence_values(
    problem: Problem, sentences: Sequence[int], rows: Sequence[Sequence[int]]
) -> dict[str, Floats]:
    """Each local feature's value for each row, which is one way to cover its sentence."""
    problem = replace(problem, features=[one for one in problem.features if isinstance(one, LOCAL_FEATURES)])
    walk, slots = lay_out(problem, Settings(operations=()), 0), value_slots(problem)
    offsets, used = offsets_of([len(row) for row in rows]), np.fromiter(chain.from_iterable(rows), np.int32)
    weighed = np.zeros((len(rows), walk.slots))
    weigh_rows(
        walk, Rows(count=len(rows), sentences=sentences, offsets=offsets, options=used, values=weighed)
    )
    values, owners = {}, rows_of(offsets)
    for feature in problem.features:
        if isinstance(feature, OptionScore):
            values[feature.name] = np.bincount(owners, feature.values[used], len(rows)).astype(np.float64)
        else:
            values.update({name: weighed[:, slots[name]] for name in value_names(feature)})
    return values


def values_in_context(problem: Problem, alternatives: Sequence[Sequence[Sequence[int]]]) -> dict[str, Floats]:
    """Each document feature's value with each alternative in its sentence's place in the start."""
    features = [one for one in problem.features if not isinstance(one, LOCAL_FEATURES)]
    if not features:
        return {}
    problem = replace(problem, features=features)
    walker = Walker(problem, Settings(operations=()), 0)
    walk, values = walker.walk, []
    for sentence, rows in enumerate(alternatives):
        for row in rows:
            _put(walker, sentence, row)
            values.append(walk.values.copy())
        _put(walker, sentence, problem.start[sentence])
    table = np.array(values)
    return {name: table[:, slot] for name, slot in value_slots(problem).items()}


def _put(walker: Walker, sentence: int, row: Sequence[int]) -> None:
    phrases = walker.walk.phrases.copy()
    first, last = walker.walk.base[sentence : sentence + 2]
    phrases[first:last] = [*row, *[walker.walk.menu.closer] * (last - first - len(row))]
    walker.jump_to(phrases, np.array([sentence], np.int32))
