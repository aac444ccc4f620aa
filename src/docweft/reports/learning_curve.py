"""A tuning run as one HTML page: the score round by round, and the weights before and after."""

from itertools import pairwise

from docweft.reports.page import render_page
from docweft.reports.score_page import Axis
from docweft.tuning.history import Tuning


def learning_curve_page(tuning: Tuning) -> str:
    scores = [each.score for each in tuning.rounds]
    # The vertical axis is turned over, since a page's coordinates grow downwards.
    across, down = Axis(1, max(len(scores), 2), 1), Axis.covering([-score for score in scores])
    points = [(across.at(number), down.at(-score)) for number, score in enumerate(scores, 1)]
    return render_page(
        "learning_curve.html",
        tuning=tuning,
        metric={"bleu": "BLEU", "chrf": "chrF"}[tuning.metric],
        points=points,
        lines=list(pairwise(points)),
        round_ticks=across.ticks()[:: len(scores) // 26 + 1],
        score_ticks=[(place, label.removeprefix("-")) for place, label in down.ticks()],
    )
