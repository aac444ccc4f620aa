"""States to begin a search from."""

import random

import numpy as np

from docweft.errors import InputError
from docweft.search.problem import Options, State


def random_state(options: Options, seed: int) -> State:
    """Each sentence from left to right, drawing evenly among the options that leave no dead end."""
    draw = random.Random(seed)
    limits = np.searchsorted(options.sentence, np.arange(len(options.sentence_lengths) + 1)).tolist()
    state = []
    for sentence, length in enumerate(options.sentence_lengths.tolist()):
        first, last = limits[sentence : sentence + 2]
        ends = options.end[first:last].tolist()
        starting = np.searchsorted(options.start[first:last], np.arange(length + 1)).tolist()
        finishes = [False] * length + [True]
        for position in reversed(range(length)):
            finishes[position] = any(
                finishes[end] for end in ends[starting[position] : starting[position + 1]]
            )
        if not finishes[0]:
            raise InputError(f"the options cannot cover sentence {sentence + 1}")
        row, position = [], 0
        while position < length:
            option = draw.randrange(starting[position], starting[position + 1])
            if finishes[ends[option]]:
                row.append(first + option)
                position = ends[option]
        state.append(row)
    return state
