"""One person of a document: the words for them, and the clues to their gender."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from spacy.tokens import Token

CAST, WRITTEN, STATED, FIRST_NAME, HINTED = 10.0, 5.0, 1.0, 0.8, 0.5
"""How much a clue counts. A pronoun counts as much as its chance of referring to the person."""


class Word(NamedTuple):
    sentence: int
    token: Token


class Clue(NamedTuple):
    gender: str
    weight: float
    word: Word | None
    """None for the cast."""


@dataclass(eq=False)
class Person:
    words: list[Word] = field(default_factory=list)
    clues: list[Clue] = field(default_factory=list)
    keys: list[Hashable] = field(default_factory=list)
    has_label: bool = False
    """Whether a label such as `ANNA:`, or the file's format, says when they speak or are spoken to."""
    stated: set[str] = field(default_factory=set)
    """The genders of the clues that count as much as `STATED`."""

    @cached_property
    def by_sentence(self) -> dict[int, list[Token]]:
        """Ask only once the person is complete."""
        tokens = defaultdict(list)
        for word in self.words:
            tokens[word.sentence].append(word.token)
        return dict(tokens)

    def surnames(self) -> set[str]:
        return {key[1] for key in self.keys if isinstance(key, tuple) and key[0] == "name"}

    def verdict(self) -> Clue | None:
        """The best clue, weighed down by those against it."""
        if not self.clues:
            return None
        best = max(self.clues, key=lambda clue: clue.weight)
        if best.weight == CAST:
            return best
        support = sum(clue.weight for clue in self.clues if clue.gender == best.gender)
        share = support / sum(clue.weight for clue in self.clues)
        # Clues add up, but doubtful pronouns do so only a little: they tend to be wrong together.
        weight = max(best.weight, min(best.weight + (support - best.weight) / 8, FIRST_NAME))
        return best._replace(weight=weight * (2 * share - 1))
