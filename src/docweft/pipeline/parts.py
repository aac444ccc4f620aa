"""Divides a project into units of work, so that memory does not follow its size."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from docweft.document import Project

Item = TypeVar("Item")

PART_LENGTH = 150_000
"""In characters of source text: about 25,000 words."""
_UNIT_SHARE = 0.4
"""Of that, for a run of short documents: smaller runs spread better, larger ones waste less on padding."""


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


def units_of(project: Project) -> list[Project]:
    """Runs of documents that are translated together, and without regard to any other run."""
    if project.shares_terms:
        return [project]
    lengths = (sum(len(one.text.plain) for one in document.segments) for document in project.documents)
    sizes = (round(length / _UNIT_SHARE) for length in lengths)
    return list(map(Project, packed(zip(project.documents, sizes, strict=True))))


def divided(flat: Iterable[Item], like: Sequence[Sequence[object]]) -> list[list[Item]]:
    """A flat sequence, cut to the lengths of `like`."""
    items = iter(flat)
    return [[next(items) for _ in group] for group in like]
