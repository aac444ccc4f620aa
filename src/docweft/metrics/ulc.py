"""ULC, the uniform linear combination: the mean over metrics of score / best score among the systems."""

from collections.abc import Sequence

import numpy as np

from docweft.metrics.column import Column
from docweft.metrics.metric import Floats


def combine(parts: Sequence[Column], *, within_units: bool = False) -> Column:
    """The best scores are those on the whole set or, `within_units`, each unit's own.

    They are constants of the formula, so a resampled system is measured against the same yardstick.
    """
    systems = range(len(parts[0].statistics))
    bests = []
    for part in parts:
        scores = [part.unit_scores(s) if within_units else part.run_scores(s).mean() for s in systems]
        bests.append(_merit(part, np.array(scores)).max(axis=0))
    edges = np.cumsum([part.statistics[0].shape[-1] for part in parts])[:-1]

    def formula(statistics: Floats) -> Floats:
        shares = []
        for part, best, own in zip(parts, bests, np.split(statistics, edges, axis=-1), strict=True):
            merit = _merit(part, part.formula(own))
            # Where the best score is 0, every system ties with it.
            shares.append(np.divide(merit, best, out=np.ones_like(merit), where=best > 0))
        return 100 * np.mean(shares, axis=0)

    statistics = [np.concatenate([part.statistics[s] for part in parts], axis=-1) for s in systems]
    settings = f"of:{'+'.join(part.name for part in parts)}|nsystems:{len(systems)}"
    return Column("ulc", True, settings, formula, statistics)


def _merit(part: Column, scores: Floats) -> Floats:
    """An error rate, negated and shifted to run from 0 to 100."""
    return scores if part.higher_is_better else np.maximum(100 - scores, 0)
