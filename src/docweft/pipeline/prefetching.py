"""Lets the engine draft the next batch while Python, which keeps only one core busy, finishes this one."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from threading import Event
from typing import TypeVar

from docweft import progress

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def prefetched(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Iterator[Result]]:
    """`work` on each item in turn, begun at once and kept one item ahead of the reader."""
    abandoned, outer = Event(), copy_context()

    def watch(task: str, done: int, total: int) -> None:
        if abandoned.is_set():
            raise InterruptedError
        outer.copy().run(progress.report, task, done, total)

    def watched(item: Item) -> Result:
        with progress.watching(watch):
            return work(item)

    with ThreadPoolExecutor(1) as thread:
        pending = [thread.submit(watched, item) for item in items[:1]]

        def results() -> Iterator[Result]:
            for number in range(len(items)):
                pending.extend(thread.submit(watched, item) for item in items[number + 1 : number + 2])
                yield pending.pop(0).result()

        try:
            yield results()
        finally:
            abandoned.set()
            thread.shutdown(cancel_futures=True)
