"""A state's surroundings, which show a tuner what other weights would choose."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from docweft.search.layout import option_scores, value_slots
from docweft.search.problem import Problem, Result
from docweft.search.settings import Settings
from docweft.search.walker import Walker


def detours(
    problem: Problem, settings: Settings, seed: int, weightings: Iterable[Mapping[str, float]], steps: int
) -> Iterator[Result]:
    """A short climb from the problem's start under each of the weights. Scores are under its own.

    The climbs share one layout, which would otherwise cost more than they do.
    """
    walker = Walker(problem, replace(settings, max_steps=None), seed)
    walk, slots = walker.walk, value_slots(problem)
    start = walk.phrases.copy()
    for weights in weightings:
        walk.weights[list(slots.values())] = [weights[name] for name in slots]
        walk.menu.scores[:] = option_scores(replace(problem, weights=weights))
        walker.advance(steps)
        yield walker.current()
        if len(changed := walker.differences(start)):
            walker.jump_to(start, changed)
