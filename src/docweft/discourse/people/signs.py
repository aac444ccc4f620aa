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


def clue_signs(person: Person, word: Word, verdict: Clue, wording: Wording) -> dict[str, float]:
    clues = [clue for clue in person.clues if clue.gender == verdict.gender] or [verdict]
    only_pronouns = all(clue.word and clue.word.token.lower_ in PRONOUNS for clue in clues)
    distance = min(abs(clue.word.sentence - word.sentence) if clue.word else 1 for clue in clues)
    return {
        "gender": min(verdict.weight, STATED),
        "plain_clue": not only_pronouns or verdict.weight >= _PLAIN_PRONOUN,
        "stated": verdict.weight >= STATED,
        "regular": wording.sure,
        "undisputed": len(clues) >= len(person.clues),
        "bound": is_bound(word.token),
        "named": bool(person.surnames()),
        "own_form": -wording.is_accepted_for_all,
        # Nobody writes the feminine for want of a reason.
        "unmarked": wording.gender != "f",
        "more_than_pronouns": not only_pronouns,
        # "The clerk said that she had left": whoever translated it saw both, and may have read two people.
        "out_of_view": -(only_pronouns and distance == 0),
        "same_voice": -min(distance, _FARTHEST) * _is_unnamed_voice(person),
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
