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
        self._name_lengths: dict[Person, set[int]] = {}
        for person in persons:
            names = (word.token for word in person.words if word.token.pos_ == "PROPN")
            self._name_lengths[person] = {len(name_words(name)) for name in names}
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
        names = [one for one in person.words if one.token.pos_ == "PROPN" and bearer_of(one.token) is None]
        return (
            bool(before)
            and all(map(_is_feminine, near))
            and any(one.sentence == word.sentence and _is_a_bare_subject(one.token) for one in names)
            and not any(one.sentence == before[0].sentence for one in names)  # she met Smith
            and not any(
                one is not person and 0 <= word.sentence - at <= _WOMANS_REACH for one, at in self._women
            )
            and not any(token.is_quote for token in word.token.doc)
        )


def _is_a_bare_subject(name: Token) -> bool:
    is_subject = name.dep_.startswith("nsubj") and name.head.dep_ == "ROOT"
    return is_subject and len(name_words(name)) == 1 and not has_child(name, "det")


def _place(word: Word) -> tuple[int, int]:
    return word.sentence, word.token.i


def _is_feminine(pronoun: Word) -> bool:
    return PRONOUNS[pronoun.token.lower_] == "she"
