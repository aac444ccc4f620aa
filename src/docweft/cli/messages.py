"""Shows the library's log and progress on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

from docweft import progress


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, because the progress display swaps the stream to print above its bars.
        print(f"docweft: {record.getMessage()}", file=sys.stderr)


@contextmanager
def showing_messages() -> Iterator[None]:
    logger, handler = logging.getLogger("docweft"), _StandardError()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    with ExitStack() as stack:
        stack.callback(logger.removeHandler, handler)
        if sys.stderr.isatty():
            stack.enter_context(_progress_bars())
        yield


@contextmanager
def _progress_bars() -> Iterator[None]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress, TaskID

    bars = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    running: dict[str, TaskID] = {}
    lock = Lock()

    def show(task: str, done: int, total: int) -> None:
        with lock:
            update(task, done, total)

    def update(task: str, done: int, total: int) -> None:
        if task not in running:
            if done >= total:
                return
            bars.start()
            running[task] = bars.add_task(escape(task))
        bars.update(running[task], completed=done, total=total)
        if done >= total:
            bars.remove_task(running.pop(task))
        if not running:
            bars.stop()

    try:
        with progress.watching(show):
            yield
    finally:
        bars.stop()
