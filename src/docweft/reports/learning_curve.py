"""A tuning run as one HTML page: the score round by round, and the weights before and after."""

from docweft.reports.charts import Chart, Point
from docweft.reports.study import Section, Table, as_html
from docweft.tuning.history import Tuning


def learning_curve_page(tuning: Tuning) -> str:
    metric, first, best = {"bleu": "BLEU", "chrf": "chrF"}[tuning.metric], tuning.rounds[0], tuning.best
    summary = (
        f"{metric} on the tuning set went from {first.score:.2f} to {best.score:.2f}. "
        f"The weights are those of round {best.number}."
    )
    curve = [Point(one.number, one.score, f"{one.score:.2f}") for one in tuning.rounds]
    weights = [[name, f"{first.weights[name]:.4g}", f"{weight:.4g}"] for name, weight in best.weights.items()]
    rounds = [
        [str(one.number), f"{one.score:.2f}", f"{one.unique:.1f}", f"{one.pooled:,}"] for one in tuning.rounds
    ]
    sections: list[Section] = [
        Chart(f"{metric} in each round", "lines", "round", metric, {metric: curve}),
        Table("Weights", ["feature", "at the start", "tuned"], weights),
        Table("Rounds", ["round", metric, "unique translations a list", "in the merged lists"], rounds),
    ]
    return as_html("Tuning", summary, sections)
