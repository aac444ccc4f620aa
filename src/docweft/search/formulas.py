"""Formulas over counts of (source, target) pairs. The search compiles them; the metrics call them."""

from math import log


def ambiguous(occurrences: int, renderings: int) -> int:
    """A source word's share in f_amb (Martínez Garcia et al. 2014, section 4.2)."""
    return occurrences if renderings > 1 else 0


def impurity(occurrences: int, squares: int) -> float:
    """A source word's share in the weighted f_amb: its occurrences times 1 - HHI.

    `squares` sums its renderings' squared counts. Counts of 2, 2, 3 give 4.57; counts of 5, 3 give 3.75.
    """
    return occurrences - squares / occurrences if occurrences else 0.0


def q_term(count: int, targets_of_source: int, sources_of_target: int) -> float:
    """A pair's Q-value (Deléger et al. 2006), times its count."""
    return count * count / (targets_of_source + sources_of_target) if count else 0.0


def ovix(types: int, tokens: int, padding: int = 0) -> float:
    """The word variation index; infinite if no word is repeated. Docent pads the inner count by 1."""
    if types == 0:
        return 0.0
    if types >= tokens + padding:
        return float("inf")
    return log(tokens) / log(2 - log(types) / log(tokens + padding))
