"""How well a trained classifier does, as tables and as JSON."""

from collections.abc import Iterator, Sequence
from statistics import stdev

from docweft.reports.printing import json_line, plain, rounded
from docweft.reports.study import Table
from docweft.training.classifiers import Evaluation

_WIDEST_MATRIX = 8


def tables(evaluations: Sequence[Evaluation]) -> Iterator[Table]:
    for one in evaluations:
        confusion, labels = one.confusion, one.confusion.labels
        spread = f" (folds deviate by {stdev(one.folds):.3f})" if one.folds else ""
        yield Table(
            f"{one.model.capitalize()}, on {one.method}",
            ["", "precision", "recall", "F1", "examples"],
            [
                [label, *(f"{value:.3f}" for value in scores[:3]), str(scores.support)]
                for label, scores in (*confusion.by_label.items(), ("mean", confusion.mean))
            ],
            f"Accuracy {confusion.accuracy:.3f}{spread}, majority label {one.majority:.3f}, "
            f"kappa {rounded(confusion.kappa, 3)}.",
        )
        if len(labels) <= _WIDEST_MATRIX:
            rows = [[right, *(str(confusion.counts[right, guess]) for guess in labels)] for right in labels]
            yield Table("Yours down, the classifier's across", ["", *labels], rows)


def as_json(evaluations: Sequence[Evaluation]) -> str:
    figures = [
        {"model": one.model, "method": one.method, "majority": one.majority, "folds": one.folds}
        | {"accuracy": found.accuracy, "kappa": found.kappa, "mean": found.mean, "labels": found.by_label}
        | {"confusion": {a: {b: found.counts[a, b] for b in found.labels} for a in found.labels}}
        for one in evaluations
        for found in [one.confusion]
    ]
    return json_line(plain({"evaluations": figures}))
