"""The default schedule: climb, then heat and cool again and again, and keep whatever gains."""

from itertools import cycle, islice
from math import ceil

import numpy as np

from docweft.search.kernels.walking import TIE
from docweft.search.walker import Walker

_WIDTHS = (6, 9, 12)
_STEPS_A_PHRASE = 100
_SMALL = 50_000


def anneal(walker: Walker, effort: float) -> None:
    walk = walker.walk
    start = walk.phrases.copy()
    choices = walk.menu.closer - int(np.count_nonzero(walk.size))
    has_phrases = walker.problem.options.sentence_lengths.max(initial=0) > 1
    patience = 100 + (15 * len(start) if has_phrases else 10 * choices)
    walker.advance(4 * patience, rejections=patience)
    losses = -walker.probe(100)
    if len(losses := losses[losses > TIE]):
        if has_phrases:
            _heat_windows(walker, ceil(effort), float(np.median(losses)), patience)
        else:
            _heat_whole(walker, int(effort * (200 * choices + 1000)), losses, patience)
    walker.advance(rejections=patience)
    # Heat also moves sentences between options of equal worth; those go back to what they were.
    for sentence in walker.differences(start):
        walker.jump_to(start, np.array([sentence]), threshold=-TIE)
    walk.best_phrases[:], walk.best_values[:] = walk.phrases, walk.values


def _heat_whole(walker: Walker, steps: int, losses: np.ndarray, patience: int) -> None:
    """A small problem can afford several rounds, which begin ever hotter."""
    if steps := min(steps, walker.max_steps * 3 // 4):
        for share in np.linspace(0.5, 1, min(max(_SMALL // steps, 1), 6)):
            walker.advance(steps, temperature=float(np.quantile(losses, share)), cooling=0.02 ** (1 / steps))
            walker.advance(rejections=patience)
    walker.return_to_best()


def _heat_windows(walker: Walker, sweeps: int, loss: float, patience: int) -> None:
    """Anneals a few phrases at a time, and undoes it unless they end up better.

    Annealing the whole would need every sentence to come out well in the same run. `loss` is what a typical
    move loses.
    """
    walk = walker.walk
    for width in islice(cycle(_WIDTHS), sweeps):
        for sentence in walk.proposer.sentences.tolist():
            end = 1 + int(walker.random.integers(width))
            while (first := max(end - width, 0)) < walk.size[sentence]:
                if walker.is_done:
                    return
                count = min(end, walk.size.item(sentence)) - first
                steps = _STEPS_A_PHRASE * count
                walker.focus(sentence, first, count)
                walker.advance(steps, temperature=0.3 * loss, cooling=0.3 ** (1 / steps))
                walker.advance(steps // 5)
                walker.widen()
                walker.return_to_best()
                end += width
        walker.advance(patience // 4)
