"""Runs model work on a few threads, and refuses what would wait too long."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

from fastapi import HTTPException

from docweft.runtime import progress

Result = TypeVar("Result")


class Queue:
    def __init__(self, threads: int, length: int) -> None:
        self._pool, self._places = ThreadPoolExecutor(threads), BoundedSemaphore(length)
        self._is_closed = False

    def submit(self, work: Callable[[], Result]) -> Future[Result]:
        if not self._places.acquire(blocking=False):
            raise HTTPException(429, "the server is busy; try again shortly", {"Retry-After": "5"})
        future = self._pool.submit(self._until_closed, work)
        future.add_done_callback(lambda _: self._places.release())
        return future

    async def run(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self.submit(work))

    def _until_closed(self, work: Callable[[], Result]) -> Result:
        with progress.watching(lambda *_: self.check_open()):
            return work()

    def check_open(self) -> None:
        if self._is_closed:
            raise HTTPException(503, "the server is stopping")

    def close(self) -> None:
        """Work that is under way ends when it next reports its progress."""
        self._is_closed = True
        self._pool.shutdown(wait=False, cancel_futures=True)
