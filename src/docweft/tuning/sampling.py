"""K-lists: translations of a whole document, sampled from the local search (Stymne et al. 2013)."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from docweft.language.hardware import core_count
from docweft.progress import report
from docweft.search import Settings, sample
from docweft.search.problem import Problem, Result, State
from docweft.search.settings import HillClimbing
from docweft.search.starts import random_state
from docweft.tuning.settings import TuningSettings
from docweft.tuning.task import Translated


class Sampler:
    def __init__(self, settings: TuningSettings, search: Settings | None = None) -> None:
        self.settings = settings
        schedule = HillClimbing(settings.steps)
        self.climbing = replace(search or Settings(), schedule=schedule, max_steps=settings.steps)

    def k_list(
        self, problem: Problem, draft: Callable[[], State], previous: State | None, seed: int
    ) -> list[Result]:
        """Without repeats, and with the best state last. `previous` is where the round before ended."""
        settings = self.settings
        if settings.restart == "draft":
            start = draft()
        else:
            start = (
                previous if previous and settings.restart == "warm" else random_state(problem.options, seed)
            )
        first = 0 if settings.unique else settings.sample_start
        samples = sample(
            replace(problem, start=start),
            self.climbing,
            seed,
            first=first,
            interval=settings.sample_interval,
            unique=True,
        )
        return samples[-settings.k_list_size :]


def for_each_document(translate: Callable[[int], Translated], count: int) -> list[Translated]:
    done: list[Translated] = []
    with ThreadPoolExecutor(core_count()) as threads:
        for translated in threads.map(translate, range(count)):
            done.append(translated)
            report("Translating the tuning set", len(done), count)
    return done
