"""Numba for functions over plain arrays. The search's own way is in `search/kernels/compiling.py`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """It is cached on disk and releases the GIL."""
    dispatcher: Any = njit(nogil=True)(function)
    with suppress(RuntimeError):  # Raised where no folder can be written to.
        dispatcher.enable_caching()
    return cast(Function, dispatcher)
