"""How firmly a clue bears on one word for a person.

A person is pieced together from many links, and one wrong link is enough to lend a word a stranger's gender.
"""

from spacy.tokens import Token

from docweft.discourse.people.person import STATED, Clue, Person, Word
from docweft.discourse.people.roles import bearer_of
from docweft.discourse.people.wordings import Wording
from docweft.discourse.turns import FIRST_PERSON, SECOND_PERSON
from docweft.language.coreference.lexicon import PRONOUNS

_FARTHEST = 6
_PLAIN_PRONOUN = 0.85


class ClueSigns:
    """For one person and the verdict on them. A person may have thousands of words and clues."""

    def __init__(self, person: Person, verdict: Clue) -> None:
        clues = [clue for clue in person.clues if clue.gender == verdict.gender] or [verdict]
        self._weight, self._is_undisputed = verdict.weight, len(clues) >= len(person.clues)
        self._only_pronouns = all(clue.word and clue.word.token.lower_ in PRONOUNS for clue in clues)
        self._sentences = {clue.word.sentence for clue in clues if clue.word}
        self._farthest = _FARTHEST if all(clue.word for clue in clues) else 1
        self._is_named, self._is_unnamed_voice = bool(person.surnames()), _is_unnamed_voice(person)

    def of(self, word: Word, wording: Wording) -> dict[str, float]:
        near = (
            far
            for far in range(self._farthest)
            if {word.sentence - far, word.sentence + far} & self._sentences
        )
        distance = next(near, self._farthest)
        return {
            "gender": min(self._weight, STATED),
            "plain_clue": not self._only_pronouns or self._weight >= _PLAIN_PRONOUN,
            "stated": self._weight >= STATED,
            "regular": wording.sure,
            "undisputed": self._is_undisputed,
            "bound": is_bound(word.token),
            "named": self._is_named,
            "own_form": -wording.is_accepted_for_all,
            # Nobody writes the feminine for want of a reason.
            "unmarked": wording.gender != "f",
            "more_than_pronouns": not self._only_pronouns,
            # "The clerk said that she had left": its translator saw both, and may have read two people.
            "out_of_view": -(self._only_pronouns and distance == 0 and word.token.lower_ not in PRONOUNS),
            "same_voice": -distance * self._is_unnamed_voice,
        }


def _is_unnamed_voice(person: Person) -> bool:
    """Talks, minutes and interviews change speakers without saying so."""
    speaks = any(word.token.lower_ in FIRST_PERSON | SECOND_PERSON for word in person.words)
    return speaks and not person.has_label


def is_bound(noun: Token) -> bool:
    """Whether the syntax leaves no doubt about whom a noun describes: *as* and lists leave some."""
    for _ in range(len(noun.doc)):
        bearer = bearer_of(noun)
        if bearer is None:
            break
        is_in_a_list = any(word.dep_ == "conj" for word in (noun, bearer, *noun.rights, *bearer.rights))
        is_a_body = noun.pos_ == "PROPN" and any(word.dep_ == "det" for word in noun.lefts)
        if noun.dep_ == "pobj" or (noun.dep_ == "appos" and (is_in_a_list or is_a_body)):
            return False
        noun = bearer
    return True
