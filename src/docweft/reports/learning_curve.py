"""A tuning run as one HTML page: the score round by round, and the weights before and after."""

from docweft.reports.charts import Chart, Point
from docweft.reports.study import Section, Table, as_html
from docweft.tuning.history import Tuning


def learning_curve_page(tuning: Tuning) -> str:
    metric, first, kept = tuning.title, tuning.rounds[0], tuning.kept
    curve = [Point(one.number, one.score, f"{one.score:.2f}") for one in tuning.rounds]
    weights = [[name, f"{first.weights[name]:.3f}", f"{weight:.3f}"] for name, weight in kept.weights.items()]
    rounds = [
        [
            f"{one.number} (kept)" if one is kept else str(one.number),
            f"{one.score:.2f}",
            f"{one.unique:.1f}",
            f"{one.pooled:,}",
        ]
        for one in tuning.rounds
    ]
    sections: list[Section] = [
        Chart(f"{metric} in each round", "lines", "round", metric, {metric: curve}),
        Table("Weights", ["feature", "at the start", "tuned"], weights),
        Table("Rounds", ["round", metric, "different translations in a list", "in the merged lists"], rounds),
    ]
    return as_html("Tuning", tuning.summary, sections)
