import numpy as np

from docweft.language.coreference.model import linear
from experiments.coreference.ranker import Example, fit_ranker


def test_the_ranker_learns_which_row_is_right():
    rows = np.random.default_rng(0).normal(size=(400, 4, 3)).astype(np.float32)
    best = rows[:, :, 0].argmax(axis=1)
    hidden, output = fit_ranker(
        [Example(one, np.arange(4) == right) for one, right in zip(rows, best, strict=True)]
    )
    assert ((np.maximum(linear(rows, hidden), 0) @ output).argmax(axis=1) == best).mean() > 0.85
