"""Decides which renderings are the same word, up to inflection, derivation and compounding."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from docweft.discourse.terms.occurrences import Occurrence, Wording

_SHORTEST_PART = 4


@lru_cache(maxsize=65536)
def bare(word: str) -> str:
    """In lower case, without accents."""
    letters = unicodedata.normalize("NFD", word.casefold().replace("œ", "oe"))
    return "".join(letter for letter in letters if letter.isalnum())


@lru_cache(maxsize=65536)
def related(first: str, second: str) -> bool:
    """Whether two lemmas share a stem (*région*, *régional*), or one is a part of the other."""
    short, long = sorted((bare(first), bare(second)), key=len)
    if len(short) < _SHORTEST_PART:
        return short == long or (
            len(long) >= len(short) + 4 and short in (long[: len(short)], long[-len(short) :])
        )
    stem = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    is_derived = stem >= max(_SHORTEST_PART, min(len(short) - 1, 5), len(short) - 2) or stem >= max(
        6, len(short) - 4
    )
    # A compound drops its first part's final e: Erde, Erdoberfläche.
    is_clipped = short[-1] == "e" and len(long) > len(short) + 4 and long.startswith(short[:-1])
    return is_derived or is_clipped or short in long or (len(short) > 5 and short[:-1] in long)


def same_rendering(first: Wording, second: Wording) -> bool:
    """One word's renderings are the same if they share a word; a longer term's, if one holds the other."""
    # Another spelling of a name is another rendering, where it would be a derivation of a common word.
    alike = _holds if first.is_name and second.is_name else related
    if first.of_one_word:
        return any(alike(one, other) for one in first.lemmas for other in second.lemmas)
    return any(
        all(any(alike(word, other) for other in whole.lemmas) for word in part.lemmas)
        for whole, part in ((first, second), (second, first))
    )


def _holds(first: str, second: str) -> bool:
    short, long = sorted((bare(first), bare(second)), key=len)
    return short in long or (len(short) > _SHORTEST_PART and long.startswith(short[:-1]))


def group_renderings(occurrences: Iterable[Occurrence]) -> list[list[Occurrence]]:
    """One term's occurrences by rendering, the largest group first. Unaligned ones are left out."""
    exact: dict[tuple[str, ...], list[Occurrence]] = defaultdict(list)
    for occurrence in occurrences:
        if occurrence.lemmas:
            exact[occurrence.lemmas].append(occurrence)
    # Plain, frequent renderings found the groups, so that a compound cannot chain two of them together.
    ranked = sorted(exact.values(), key=lambda members: (members[0].shared, -len(members)))
    groups: dict[int, list[Occurrence]] = defaultdict(list)
    for group, members in zip(groups_of(one[0].wording for one in ranked), ranked, strict=True):
        groups[group] += members
    return sorted(groups.values(), key=lambda group: -len(group))


def groups_of(wordings: Iterable[Wording]) -> Iterator[int]:
    """For each, the number of the first group whose founder is the same rendering."""
    founders: list[Wording] = []
    for wording in wordings:
        group = next((n for n, one in enumerate(founders) if same_rendering(one, wording)), len(founders))
        founders += [wording] * (group == len(founders))
        yield group
