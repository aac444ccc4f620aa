"""Gender, number and case as sets of cells in one table, so that agreeing is intersecting.

A set of cells is an integer with one bit a cell: *casa* is `FEMININE & SINGULAR`, *les* is `PLURAL`.
French and Spanish words cover every case.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

Cells = int
Gender = Literal["m", "f", "n"]
Number = Literal["sg", "pl"]

_EACH_CASE = 0b000001_000001_000001_000001
MASCULINE, FEMININE, NEUTER = (0b001001 * _EACH_CASE << shift for shift in range(3))
SINGULAR, PLURAL = 0b000111 * _EACH_CASE, 0b111000 * _EACH_CASE
NOMINATIVE, ACCUSATIVE, DATIVE, GENITIVE = CASES = tuple(0b111111 << 6 * case for case in range(4))
ANY = SINGULAR | PLURAL

GENDERS: dict[Gender, Cells] = {"m": MASCULINE, "f": FEMININE, "n": NEUTER}
NUMBERS: dict[Number, Cells] = {"sg": SINGULAR, "pl": PLURAL}


class Features(NamedTuple):
    """None where the word and its neighbours leave it open."""

    gender: Gender | None = None
    number: Number | None = None


def features_of(cells: Cells) -> Features:
    genders = [name for name, gender in GENDERS.items() if cells & gender]
    numbers = [name for name, number in NUMBERS.items() if cells & number]
    return Features(genders[0] if len(genders) == 1 else None, numbers[0] if len(numbers) == 1 else None)


def genders_of(cells: Cells) -> Cells:
    """Every cell that shares a gender with one of `cells`."""
    return sum(gender for gender in GENDERS.values() if cells & gender)


def numbers_of(cells: Cells) -> Cells:
    return sum(number for number in NUMBERS.values() if cells & number)


def cases_of(cells: Cells) -> Cells:
    return sum(case for case in CASES if cells & case)


def narrowed(cells: Cells, *preferences: Cells) -> Cells:
    """`cells`, cut down by each preference in turn that leaves something."""
    for preference in preferences:
        cells = cells & preference or cells
    return cells


def each(cells: Cells) -> Iterator[Cells]:
    """The single cells: nominative first, then singular first, then masculine first."""
    while cells:
        yield (lowest := cells & -cells)
        cells ^= lowest


Paradigm = tuple[tuple[Cells, str], ...]
"""A word's forms with the cells that each fills. Where two fill a cell, the first is the one to write."""


def form_in(paradigm: Paradigm, cell: Cells) -> str | None:
    return next((form for cells, form in paradigm if cells & cell), None)


def cells_of(paradigm: Paradigm, word: str) -> Cells:
    found = 0
    for cells, form in paradigm:
        if form == word:
            found |= cells
    return found


class WordCells(NamedTuple):
    """The cells that a word fills in each class, out of context; 0 where it is not of that class."""

    determiner: Cells = 0
    adjective: Cells = 0
    noun: Cells = 0
