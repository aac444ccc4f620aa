"""K-lists: translations of a whole document, sampled from the local search (Stymne et al. 2013)."""

from collections.abc import Callable
from dataclasses import replace

from docweft.search import Settings, sample
from docweft.search.problem import Problem, Result, State
from docweft.search.settings import HillClimbing
from docweft.search.starts import random_state
from docweft.tuning.settings import TuningSettings
from docweft.tuning.task import Attempt


class Sampler:
    def __init__(self, settings: TuningSettings, search: Settings | None = None) -> None:
        self.settings = settings
        schedule = HillClimbing(settings.steps)
        self.climbing = replace(search or Settings(), schedule=schedule, max_steps=settings.steps)

    def k_list(self, problem: Problem, draft: Callable[[], State], attempt: Attempt) -> list[Result]:
        """Without repeats, and with the best state last."""
        settings = self.settings
        if settings.restart == "draft":
            start = draft()
        elif settings.restart == "warm" and attempt.previous:
            start = attempt.previous
        else:
            start = random_state(problem.options, attempt.seed)
        first = 0 if settings.unique else settings.sample_start
        samples = sample(
            replace(problem, start=start),
            self.climbing,
            attempt.seed,
            first=first,
            interval=settings.sample_interval,
            unique=True,
        )
        return samples[-settings.k_list_size :]
