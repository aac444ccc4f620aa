"""A state's surroundings, which show a tuner what other weights would choose."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from docweft.search.breakdown import LOCAL_FEATURES
from docweft.search.layout import option_scores, value_slots
from docweft.search.problem import Floats, Problem, Result
from docweft.search.settings import Settings
from docweft.search.walker import Walker


def detours(
    problem: Problem, settings: Settings, seed: int, weightings: Iterable[Mapping[str, float]], steps: int
) -> Iterator[Result]:
    """A short climb from the problem's start under each of the weights. Scores are under its own.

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


def values_in_context(problem: Problem, alternatives: Sequence[Sequence[Sequence[int]]]) -> dict[str, Floats]:
    """Each document feature's value with each alternative in its sentence's place in the start."""
    features = [one for one in problem.features if not isinstance(one, LOCAL_FEATURES)]
    if not features:
        return {}
    problem = replace(problem, features=features)
    walker = Walker(problem, Settings(operations=()), 0, problem.start)
    walk, values = walker.walk, []
    for sentence, rows in enumerate(alternatives):
        for row in rows:
            _put(walker, sentence, row)
            values.append(walk.values.copy())
        _put(walker, sentence, problem.start[sentence])
    table = np.array(values)
    return {name: table[:, slot] for name, slot in value_slots(problem).items()}


def _put(walker: Walker, sentence: int, row: Sequence[int]) -> None:
    phrases = walker.walk.phrases.copy()
    first, last = walker.walk.base[sentence : sentence + 2]
    phrases[first:last] = [*row, *[walker.walk.menu.closer] * (last - first - len(row))]
    walker.jump_to(phrases, np.array([sentence], np.int32))
