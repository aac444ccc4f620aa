"""Short climbs from one state under other weights, which show a tuner what those weights would choose."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from docweft.search.layout import option_scores, value_slots
from docweft.search.problem import Problem, Result
from docweft.search.settings import Settings
from docweft.search.walker import Walker


def detours(
    problem: Problem, settings: Settings, seed: int, weightings: Iterable[Mapping[str, float]], steps: int
) -> Iterator[Result]:
    """Each climb begins at the problem's start. Scores are under the problem's own weights.

    The climbs share one layout, which would otherwise cost more than they do.
    """
    walker = Walker(problem, replace(settings, max_steps=None), seed, problem.start)
    walk, slots = walker.walk, value_slots(problem)
    start = walk.phrases.copy()
    for weights in weightings:
        walk.weights[list(slots.values())] = [weights[name] for name in slots]
        walk.menu.scores[:] = option_scores(replace(problem, weights=weights))
        walker.advance(steps)
        yield walker.current()
        if len(changed := walker.differences(start)):
            walker.jump_to(start, changed)
