"""Divides a project into units of work, so that memory does not follow its size."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

PART_LENGTH = 150_000
"""In characters of source text: about 25,000 words."""


def packed(items: Iterable[tuple[Item, int]]) -> Iterator[list[Item]]:
    """Items in order, in runs whose sizes add up to at most `PART_LENGTH`; a larger item stands alone."""
    run: list[Item] = []
    total = 0
    for item, size in items:
        if run and total + size > PART_LENGTH:
            yield run
            run, total = [], 0
        run.append(item)
        total += size
    if run:
        yield run


def divided(flat: Iterable[Item], like: Sequence[Sequence[object]]) -> list[list[Item]]:
    """A flat sequence, cut to the lengths of `like`."""
    items = iter(flat)
    return [[next(items) for _ in group] for group in like]
