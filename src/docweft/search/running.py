"""Searching a problem, sampling from the search, and scoring a state."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from docweft.errors import InputError
from docweft.search.problem import Problem, Result, State
from docweft.search.settings import Settings

if TYPE_CHECKING:
    from docweft.search.walker import Walker


def search(
    problem: Problem, settings: Settings | None = None, seed: int = 0, snapshots: Iterable[int] = ()
) -> Result:
    """The best state found; never worse than the start, and the same for the same arguments.

    `snapshots` are rising step counts at which to note the best state so far, for a learning curve.
    """
    settings = settings or Settings()
    walker = _walker(problem, settings, seed)
    noted: list[Result] = []
    walker.watch(snapshots, lambda: noted.append(walker.best()))
    _follow(settings, walker)
    return replace(walker.best(), snapshots=tuple(noted))


def sample(
    problem: Problem,
    settings: Settings | None = None,
    seed: int = 0,
    *,
    first: int = 0,
    interval: int = 100,
    unique: bool = False,
) -> list[Result]:
    """A k-list (Stymne et al. 2013): the state after `first` steps and at every `interval` from then on.

    The best state of the whole search comes last. With `unique`, a state is listed only once.
    """
    if first < 0 or interval < 1:
        raise InputError("sampling needs a start of 0 or more and an interval of 1 or more")
    settings = settings or Settings()
    walker = _walker(problem, settings, seed)
    samples: list[Result] = []
    known: dict[bytes, Result] = {}

    def note() -> None:
        key = walker.walk.phrases.tobytes()
        if key not in known:
            known[key] = walker.current()
            samples.append(known[key])
        elif not unique:
            samples.append(replace(known[key], steps=walker.walk.steps))

    walker.watch(count(first, interval), note)
    _follow(settings, walker)
    best = walker.best()
    return [*(each for each in samples if not unique or each.state != best.state), best]


def evaluate(problem: Problem, state: State) -> Result:
    """A state's score and feature values."""
    return _walker(replace(problem, start=state), Settings(operations=()), 0).current()


def _walker(problem: Problem, settings: Settings, seed: int) -> "Walker":
    from docweft.search.walker import Walker

    return Walker(problem, settings, seed)


def _follow(settings: Settings, walker: "Walker") -> None:
    from docweft.search.schedules import follow

    follow(settings.schedule, walker)
