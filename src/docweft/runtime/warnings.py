"""Keeps the warnings of a run, so that its report can repeat them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

_MOST = 200
_logger = logging.getLogger("docweft")


class _Keeper(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if len(self.messages) < _MOST:
            self.messages[record.getMessage()] = None


@contextmanager
def keeping_warnings() -> Iterator[None]:
    _logger.addHandler(keeper := _Keeper())
    try:
        yield
    finally:
        _logger.removeHandler(keeper)


def warnings_so_far() -> list[str]:
    return [message for one in _logger.handlers if isinstance(one, _Keeper) for message in one.messages]
