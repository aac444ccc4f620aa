"""The gender that the nearest *she* suggests for a name to which the text gives none.

That is too little to doubt a translator. An engine's masculine is only a habit, so it may do for a draft.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from spacy.tokens import Token

from docweft.discourse.people.person import Person, Word
from docweft.discourse.people.roles import bearer_of
from docweft.language.coreference.lexicon import PRONOUNS, name_words
from docweft.language.pairs import has_child

_REACH, _WOMANS_REACH = 2, 8
"""In sentences."""


class Hints:
    def __init__(self, persons: Sequence[Person]) -> None:
        words = [word for person in persons for word in person.words]
        self._pronouns = sorted((word for word in words if word.token.lower_ in PRONOUNS), key=_place)
        self._places = list(map(_place, self._pronouns))
        self._women: dict[int, set[Person]] = defaultdict(set)
        """By the sentences that name or describe them."""
        self._names: dict[tuple[Person, int], list[Token]] = defaultdict(list)
        """By sentence."""
        for person in persons:
            for sentence, token in person.words:
                if token.pos_ == "PROPN" and bearer_of(token) is None:
                    self._names[person, sentence].append(token)
            for word in person.words if (verdict := person.verdict()) and verdict.gender == "f" else ():
                self._women[word.sentence].update([] if word.token.lower_ in PRONOUNS else [person])

    def suggest_a_woman(self, person: Person, word: Word) -> bool:
        """Whether a bare surname is the subject after a *she* that nobody else can be.

        *The teacher*, a name in a quotation, and whoever she praises are more often someone else.
        """
        start, middle, end = (
            bisect_left(self._places, place)
            for place in ((word.sentence - _REACH, 0), _place(word), (word.sentence + 1, 0))
        )
        before, near = self._pronouns[start:middle][-1:], self._pronouns[start:end]
        return (
            bool(before)
            and all(map(_is_feminine, near))
            and any(map(_is_a_bare_subject, self._names.get((person, word.sentence), ())))
            and (person, before[0].sentence) not in self._names  # she met Smith
            and not any(self._women[word.sentence - back] - {person} for back in range(_WOMANS_REACH + 1))
            and not any(token.is_quote for token in word.token.doc)
        )


def _is_a_bare_subject(name: Token) -> bool:
    is_subject = name.dep_.startswith("nsubj") and name.head.dep_ == "ROOT"
    return is_subject and len(name_words(name)) == 1 and not has_child(name, "det")


def _place(word: Word) -> tuple[int, int]:
    return word.sentence, word.token.i


def _is_feminine(pronoun: Word) -> bool:
    return PRONOUNS[pronoun.token.lower_] == "she"
