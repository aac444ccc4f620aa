"""Chooses the translations of some neighbouring phrases together, once their spans and order are given.

New cuts or a new order seldom gain with the words that suited the old ones, and drawing the right words for
several phrases at once by chance would take millions of steps.
"""

from math import inf

from docweft.search.kernels.compiling import kernel
from docweft.search.kernels.ngram import score_option
from docweft.search.kernels.structs import Proposer, Walk

PATHS = 3
_MOST_OPTIONS = 20


@kernel
def retranslate(walk: Walk, first: int, last: int, written: int) -> None:
    """Replaces each option in `move.fresh` by one of its span, by a narrow beam with the first n-gram model.

    Path `k` after `i` phrases has the row `PATHS * i + k`: its score, state, option and earlier row.
    """
    menu, fresh, fluency = walk.menu, walk.move.fresh, walk.fluencies[0]
    rows, scores, weight = walk.proposer.scratch, walk.proposer.path_scores, walk.weights[fluency.slot]
    for row in range(PATHS * (written + 1)):
        scores[row] = -inf
    scores[0] = 0.0
    rows[0] = fluency.states[first] if first > walk.base[walk.proposer.sentence] else fluency.scorer.begin
    for index in range(written):
        span, ahead = menu.span[fresh[index]], PATHS * (index + 1)
        best = menu.first_rank[span]
        for row in range(ahead - PATHS, ahead):
            if scores[row] == -inf:
                continue
            for rank in range(best, min(menu.first_rank[span + 1], best + _MOST_OPTIONS)):
                option = menu.ranked[rank]
                score, state = score_option(fluency.scorer, rows[3 * row], option)
                total = scores[row] + menu.scores[option] + weight * score
                if index == written - 1:
                    total += weight * score_option(fluency.scorer, state, walk.phrases[last])[0]
                    state = 0
                rival = _rival(walk.proposer, ahead, state)
                if total > scores[rival]:
                    scores[rival] = total
                    rows[3 * rival], rows[3 * rival + 1], rows[3 * rival + 2] = state, option, row
    row = PATHS * written
    for index in range(written - 1, -1, -1):
        fresh[index], row = rows[3 * row + 1], rows[3 * row + 2]


@kernel
def _rival(proposer: Proposer, first: int, state: int) -> int:
    """The path that a new one must beat: the one in the same state, or else the worst."""
    worst = first
    for row in range(first, first + PATHS):
        if proposer.path_scores[row] > -inf and proposer.scratch[3 * row] == state:
            return row
        if proposer.path_scores[row] < proposer.path_scores[worst]:
            worst = row
    return worst
