"""A switch under which files give the text that 0.1.0 read, to which its stored reviews refer by offset."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_on = ContextVar("reading as 0.1.0 did", default=False)
is_first_release = _is_on.get


@contextmanager
def as_first_release() -> Iterator[None]:
    """What is read within this must not be written."""
    token = _is_on.set(True)
    try:
        yield
    finally:
        _is_on.reset(token)
