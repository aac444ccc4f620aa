"""Shows the library's log and progress on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock
from typing import TYPE_CHECKING

from docweft.runtime import progress
from docweft.runtime.warnings import keeping_warnings

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


def say(message: str) -> None:
    from docweft.formats.controls import visible

    print(f"docweft: {visible(message)}", file=sys.stderr)


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, because the progress display swaps the stream to print above its bars.
        say(record.getMessage())


@contextmanager
def showing_messages() -> Iterator[None]:
    logger, handler = logging.getLogger("docweft"), _StandardError()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    with ExitStack() as stack:
        stack.callback(logger.removeHandler, handler)
        stack.enter_context(keeping_warnings())
        if sys.stderr.isatty():
            bars = _Bars()
            stack.callback(bars.close)
            stack.enter_context(progress.watching(bars.show))
        yield


class _Bars:
    """A bar for each task under way. Rich is slow to import, so it waits for the first."""

    def __init__(self) -> None:
        self._display: Progress | None = None
        self._running: dict[str, TaskID] = {}
        self._lock = Lock()

    def show(self, task: str, done: int, total: int) -> None:
        with self._lock:
            if done < total or task in self._running:
                self._update(task, done, total)

    def close(self) -> None:
        if self._display:
            self._display.stop()
            self._display = None

    def _update(self, task: str, done: int, total: int) -> None:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        if not self._display:
            self._display = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._display.start()
        if task not in self._running:
            self._running[task] = self._display.add_task(escape(task))
        self._display.update(self._running[task], completed=done, total=total)
        if done >= total:
            self._display.remove_task(self._running.pop(task))
        if not self._running:
            self.close()
