"""Lets the engine draft later batches while Python, which keeps only one core busy, finishes this one."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from threading import Event
from typing import TypeVar

from docweft.runtime import progress

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def prefetched(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Iterator[Result]]:
    """`work` on each item in turn, begun at once and without waiting for the reader."""
    abandoned, outer = Event(), copy_context()

    def watch(task: str, done: int, total: int) -> None:
        if abandoned.is_set():
            raise InterruptedError
        outer.copy().run(progress.report, task, done, total)

    def watched(item: Item) -> Result:
        with progress.watching(watch):
            return work(item)

    with ThreadPoolExecutor(1) as thread:
        pending = deque(thread.submit(watched, item) for item in items)

        def results() -> Iterator[Result]:
            while pending:
                yield pending.popleft().result()

        try:
            yield results()
        finally:
            abandoned.set()
            thread.shutdown(cancel_futures=True)
