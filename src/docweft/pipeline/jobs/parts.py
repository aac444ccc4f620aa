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
    lengths = [document.length for document in project.documents]
    units: list[Project] = []
    largest, left, room = _UNIT_SHARE * PART_LENGTH, sum(lengths), 0.0
    smallest = largest / 4 if left > 4 * largest else largest
    for document, length in zip(project.documents, lengths, strict=True):
        if not units or length > room:
            # A large job's last units dwindle, so that no worker is left waiting long for another.
            room = min(max(left / 2, smallest), largest)
            units.append(Project([]))
        units[-1].documents.append(document)
        room, left = room - length, left - length
    return units


def divided(flat: Iterable[Item], like: Sequence[Sequence[object]]) -> list[list[Item]]:
    """A flat sequence, cut to the lengths of `like`."""
    items = iter(flat)
    return [[next(items) for _ in group] for group in like]
