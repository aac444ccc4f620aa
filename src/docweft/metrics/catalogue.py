"""The metrics that compare segments with references, by name."""

from docweft.errors import InputError
from docweft.metrics.bleu import Bleu
from docweft.metrics.chrf import Chrf
from docweft.metrics.metric import Metric
from docweft.metrics.nist import Nist
from docweft.metrics.overlap import Meteor, RougeL
from docweft.metrics.references import References
from docweft.metrics.ter import Ter

METRICS: dict[str, type[Metric]] = {
    "bleu": Bleu,
    "chrf": Chrf,
    "ter": Ter,
    "nist": Nist,
    "meteor": Meteor,
    "rouge_l": RougeL,
}


def load_metric(name: str, references: References) -> Metric:
    if name not in METRICS:
        raise InputError(f"unknown metric {name!r}: choose from {', '.join(METRICS)}")
    return METRICS[name](references)
