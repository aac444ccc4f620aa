"""Numba for functions over plain arrays. The search's own way is in `search/kernels/compiling.py`."""

import logging
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from numba import njit
from numba.core import event

logger = logging.getLogger(__name__)
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """It is cached on disk and releases the GIL."""
    return cached(njit(nogil=True)(function))


def cached(dispatcher: Any) -> Any:
    """If the cache lacks it whole, the user is told why there is a wait; once in a process."""
    with suppress(RuntimeError):  # Raised where no folder can be written to.
        dispatcher.enable_caching()
    event.register("numba:compile", _CompileNotice(dispatcher))
    if folder := dispatcher.stats.cache_path:
        _discard_damaged(folder)
    return dispatcher


@cache
def _discard_damaged(folder: str) -> None:
    """Numba's files are pickles. It compiles again for a missing one, but fails on one that is cut short."""
    for path in Path(folder).glob("*.nb[ci]"):
        with suppress(OSError):
            with path.open("rb") as file:
                start = file.read(1)
                file.seek(max(path.stat().st_size - 1, 0))
                is_whole = (start, file.read(1)) == (pickle.PROTO, pickle.STOP)
            if not is_whole:
                path.unlink()


class _CompileNotice(event.Listener):
    given: ClassVar[bool] = False

    def __init__(self, dispatcher: object) -> None:
        self.dispatcher = dispatcher

    def on_start(self, started: event.Event) -> None:
        if started.data["dispatcher"] is self.dispatcher and not _CompileNotice.given:
            _CompileNotice.given = True
            logger.info("compiling for this machine (first use only)")

    def on_end(self, ended: event.Event) -> None:
        pass
