"""Scores options with an n-gram model, for the search and the beam decoder alike."""

import numpy as np
from numpy.typing import NDArray

from docweft.search import ngram
from docweft.search.kernels.compiling import Struct, kernel
from docweft.search.problem import Ints, NgramScore

Singles = NDArray[np.float32]
_home_slot = kernel(ngram.home_slot)


class NgramScorer(Struct):
    """A model with the words of some options. One more option, the last, writes the end of a sentence."""

    states: Ints
    state_weights: Singles
    arcs: Ints
    arc_weights: Singles
    unigrams: Ints
    unigram_weights: Singles
    """Each pair is one array of `NgramModel`, seen as integers and as weights."""
    homes: int
    begin: int
    offsets: Ints
    words: Ints
    memo: Ints
    memo_weights: Singles
    """Rows of state, option + 1, log-probability and next state, for recent questions."""
    memo_size: int


def ngram_scorer(feature: NgramScore) -> NgramScorer:
    model = feature.model
    memo = np.zeros((min(4 * len(feature.offsets), 1 << 15), 4), np.int32)
    return NgramScorer(
        states=model.states,
        state_weights=model.states.view(np.float32),
        arcs=model.arcs,
        arc_weights=model.arcs.view(np.float32),
        unigrams=model.unigrams,
        unigram_weights=model.unigrams.view(np.float32),
        homes=ngram.home_slots(len(model.arcs)),
        begin=model.boundaries[0],
        offsets=np.append(feature.offsets, feature.offsets[-1] + 1),
        words=np.append(feature.words[: feature.offsets[-1]], model.boundaries[1]),
        memo=memo,
        memo_weights=memo.view(np.float32),
        memo_size=len(memo),
    )


@kernel
def score_word(lm: NgramScorer, state: int, word: int) -> tuple[float, int]:
    """The word's log-probability, and the state after it."""
    penalty = 0.0
    while state != 0:
        if (lm.states[4 * state + 2 + ((word >> 5) & 1)] >> (word & 31)) & 1:
            row = 4 * _home_slot(state, word, lm.homes)
            while lm.arcs[row] != 0:
                if lm.arcs[row] == state and lm.arcs[row + 1] == word:
                    return penalty + lm.arc_weights[row + 2], lm.arcs[row + 3]
                row += 4
        penalty += lm.state_weights[4 * state]
        state = lm.states[4 * state + 1]
    return penalty + lm.unigram_weights[2 * word], lm.unigrams[2 * word + 1]


@kernel
def score_option(lm: NgramScorer, state: int, option: int) -> tuple[float, int]:
    """The log-probability of the option's words, and the state after them."""
    row = 4 * _home_slot(state, option, lm.memo_size)
    if lm.memo[row] != state or lm.memo[row + 1] != option + 1:
        lm.memo[row] = state
        lm.memo[row + 1] = option + 1
        total = 0.0
        for index in range(lm.offsets[option], lm.offsets[option + 1]):
            score, state = score_word(lm, state, lm.words[index])
            total += score
        lm.memo_weights[row + 2] = total
        lm.memo[row + 3] = state
    return lm.memo_weights[row + 2], lm.memo[row + 3]
