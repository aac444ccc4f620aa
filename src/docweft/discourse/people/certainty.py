"""Whether a clue settles the gender of one word for a person, so that it may be changed unasked.

A person is pieced together from many links, and one wrong link is enough to lend a word a stranger's gender.
"""

from spacy.tokens import Token

from docweft.discourse.people.person import CAST, STATED, Clue, Person, Word
from docweft.discourse.people.roles import bearer_of
from docweft.discourse.turns import FIRST_PERSON, SECOND_PERSON
from docweft.language.coreference.lexicon import PRONOUNS

_CERTAIN_PRONOUN = 0.85
_SAME_VOICE = 2
"""In sentences: how long an unnamed *I* or *you* is surely the same person."""


def is_settled(person: Person, word: Word, verdict: Clue, written: str) -> bool:
    """`written` is the gender that the translation gives the word."""
    if verdict.weight == CAST:
        return True
    if any(clue.gender != verdict.gender for clue in person.clues) or not _is_bound(word.token):
        return False
    return any(_reaches(person, word, clue, written) for clue in person.clues or [verdict])


def _reaches(person: Person, word: Word, clue: Clue, written: str) -> bool:
    is_pronoun = clue.word is not None and clue.word.token.lower_ in PRONOUNS
    is_beside = clue.word is not None and clue.word.sentence == word.sentence
    if is_pronoun and clue.weight < _CERTAIN_PRONOUN:
        return False
    # Nobody writes the feminine for want of a reason, so a first name or a pronoun in view is not enough.
    if written == "f" and (is_beside if is_pronoun else clue.weight < STATED):
        return False
    # "The clerk said that she had left": whoever translated it saw both, and may have read two people.
    if is_pronoun and is_beside and not person.surnames():
        return False
    if _is_unnamed_voice(person):
        return clue.word is not None and abs(clue.word.sentence - word.sentence) <= _SAME_VOICE
    return True


def _is_unnamed_voice(person: Person) -> bool:
    """Talks, minutes and interviews change speakers without saying so."""
    speaks = any(word.token.lower_ in FIRST_PERSON | SECOND_PERSON for word in person.words)
    return speaks and not person.has_label


def _is_bound(noun: Token) -> bool:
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
