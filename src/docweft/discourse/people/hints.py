"""The gender that the nearest *she* suggests for a name to which the text gives none.

That is too little to doubt a translator. An engine's masculine is only a habit, so it may do for a draft.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from docweft.discourse.people.person import Person, Word
from docweft.language.coreference.lexicon import PRONOUNS, name_words

_REACH = 2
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

    def signs(self, person: Person, word: Word) -> dict[str, float] | None:
        """None unless the last pronoun before the word, or the first after it, is feminine and near.

        *The teacher* gets no hint: in news, that is more often someone else.
        """
        start, middle, end = (
            bisect_left(self._places, place)
            for place in ((word.sentence - _REACH, 0), _place(word), (word.sentence + 1, 0))
        )
        nearest = self._pronouns[start:middle][-1:] or self._pronouns[middle:end][:1]
        if not nearest or not _is_feminine(nearest[0]) or not self._name_lengths[person]:
            return None
        # *She met Smith* is about two people, and *the nurse said she left* has its woman.
        is_another = nearest[0].sentence != word.sentence and nearest[0].sentence in person.by_sentence
        is_another |= nearest[0].sentence == word.sentence and nearest[0].token.tag_ != "PRP$"
        if is_another or self._women[nearest[0].sentence] - {person}:
            return None
        here = person.by_sentence[word.sentence]
        return {
            "named": True,
            "subject": any(one.dep_.startswith("nsubj") for one in here),
            "main_subject": any(one.dep_.startswith("nsubj") and one.head.dep_ == "ROOT" for one in here),
            # A first name that says nothing is seldom a woman's.
            "surname_only": self._name_lengths[person] == {1},
            "just_before": word.sentence - nearest[0].sentence <= 1,
            "no_he": -(not all(map(_is_feminine, self._pronouns[start:end]))),
            "no_other_woman": -any(
                self._women[word.sentence - back] - {person} for back in range(_REACH + 3)
            ),
        }


def _place(word: Word) -> tuple[int, int]:
    return word.sentence, word.token.i


def _is_feminine(pronoun: Word) -> bool:
    return PRONOUNS[pronoun.token.lower_] == "she"
