"""The PDTB-3 senses, such as `Contingency.Cause.Reason`, and the relations at their second level."""

from collections import Counter
from collections.abc import Iterable, Mapping

from docweft.discourse.classifiers import letters

# Annotators and translators hardly tell these apart, so a connective of one may render the others.
_KINDRED = (
    {"synchronous", "asynchronous"},
    {"contrast", "concession", "substitution", "exception"},
    {"cause", "purpose"},
    {"condition", "negative-condition"},
    {"negative-condition", "exception", "disjunction"},
    {"conjunction", "level-of-detail", "instantiation", "equivalence"},
)
_OLDER_NAMES = {
    "synchrony": "synchronous",
    "asynchrony": "asynchronous",
    "alternative": "disjunction",
    "restatement": "equivalence",
    "list": "conjunction",
}
"""PDTB 2's."""


def spelt_out(label: str, known: Iterable[str]) -> str | None:
    """The sense of the second level that `Cause`, `TEMPORALSYNCHRONY` or the like lies under."""
    senses = {letters(relation(sense)): sense for sense in known}
    senses |= {old: senses[new] for old, new in _OLDER_NAMES.items()}
    rest = letters(label).replace("pragmatic", "")
    for sense in senses.values():
        rest = rest.removeprefix(letters(cut(sense, 1)))
    return next((sense for name, sense in senses.items() if rest.startswith(name)), None)


def cut(sense: str, depth: int) -> str:
    return ".".join(sense.split(".")[:depth])


def relation(sense: str) -> str:
    """`Contingency.Cause+belief.Reason+belief` is a `cause`."""
    return sense.split(".")[1].partition("+")[0].lower()


def likeliest(senses: Mapping[str, float], depth: int = 3) -> tuple[str, float]:
    """Chosen from the second level down, so that a full sense always lies under the one that is cut short."""
    best = ""
    for level in range(min(depth, 2), depth + 1):
        totals: Counter[str] = Counter()
        for sense, chance in senses.items():
            if not best or cut(sense, level - 1) == best:
                totals[cut(sense, level)] += chance  # type: ignore[assignment]
        [(best, total)] = totals.most_common(1)
    return best, total


def with_kindred(relations: Iterable[str]) -> frozenset[str]:
    given = frozenset(relations)
    return given.union(*(group for group in _KINDRED if group & given))
