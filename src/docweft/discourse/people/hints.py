"""The words that may be for the last *she*, though the text does not say so.

That is too little to doubt a translator. An engine's masculine is only a habit, so it may do for a draft.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from spacy.tokens import Doc, Token

from docweft.discourse.people.person import Person, Word
from docweft.discourse.people.roles import bearer_of, is_a_capacity
from docweft.language.coreference.lexicon import PRONOUNS, name_words
from docweft.language.pairs import has_child

_REACH, _WOMANS_REACH = 2, 8
"""In sentences."""
_JUDGES_REACH = 70
"""In pieces."""
_FITTING, _GAIN = -4.5, 0.5
"""The log-probability of *She is a ...* after the context, and how much of it the context must bring."""


class Hints:
    def __init__(self, persons: Sequence[Person], sources: Sequence[Doc]) -> None:
        self._sources = sources
        self._owners = {word: person for person in persons for word in person.words}
        self._pronouns = sorted((word for word in self._owners if word.token.lower_ in PRONOUNS), key=_place)
        self._places = list(map(_place, self._pronouns))
        self._women = {one for one in persons if (verdict := one.verdict()) and verdict.gender == "f"}
        self._nouns: dict[int, list[Word]] = defaultdict(list)
        """By sentence."""
        for word in sorted(self._owners, key=_place):
            self._nouns[word.sentence] += [word] * (word.token.pos_ in ("NOUN", "PROPN"))

    def suggest_a_woman(self, person: Person, word: Word) -> bool:
        """Whether a word that follows a *she*, with no *he* about, can hardly be for anyone else."""
        start, middle, own, end = (
            bisect_left(self._places, place)
            for place in (
                (word.sentence - _REACH, 0),
                _place(word),
                (word.sentence, 0),
                (word.sentence + 2, 0),
            )
        )
        if start == middle or not all(map(_is_feminine, self._pronouns[start:end])):
            return False
        she, head = self._pronouns[middle - 1], Word(word.sentence, last_bearer(word.token))
        if any(token.is_quote for token in word.token.doc) or _is_beside(she, head.token, self._sources):
            return False
        if _is_a_bare_subject(
            head.token, has_a_role=head != word or len(person.by_sentence[word.sentence]) > 1
        ):
            first = self._pronouns[bisect_left(self._places, (she.sentence, 0))]
            return not self._has_a_rival(person, first)
        # In *the doctor saw her* they are two.
        is_told_apart = any(one.sentence == word.sentence for one in self._pronouns[own:end])
        if is_told_apart or she.sentence < word.sentence - 1 or person.surnames():
            return False
        if is_a_capacity(head.token) or _is_a_bare_description(head.token):
            return not any(self._is_someone_else(one) for one in self._nouns[word.sentence] if one < head)
        return self._is_her_epithet(head)

    def is_own_capacity(self, person: Person, role: Word) -> bool:
        """In *she replaced Tom as host* it may be the capacity of whoever was named last."""
        names = [one for one in self._nouns[role.sentence] if one < role and one.token.pos_ == "PROPN"]
        return is_a_capacity(role.token) and all(self._owners[one] is person for one in names[-1:])

    def listed_after(self, role: Word) -> list[Word]:
        """The rest of *she was a teacher, school governor and poet*, in which the parser loses its way."""
        found, last = [], role.token
        for _, noun in self._nouns[role.sentence] if _is_a_predicate(last) else ():
            if noun <= last or noun.dep_ in ("compound", "nmod"):
                continue
            between = noun.doc[last.i + 1 : noun.i]
            start = next((one for one in reversed(between) if not _may_open_a_role(one)), last)
            has_a_verb = any(one.pos_ in ("VERB", "AUX") and one.dep_ != "amod" for one in between)
            names = (one for one in (noun, *noun.rights) if one == noun or one.dep_ == "appos")
            is_another = "subj" in noun.dep_ or any(one.text[0].isupper() for one in names)
            if has_a_verb or is_another or start.lower_ not in (",", "and", "or"):
                break
            found.append(Word(role.sentence, last := noun))
        return found

    def unknown_bearers(self, role: Word) -> list[Word]:
        """A surname that nothing but its role shows to be a person's."""
        head = Word(role.sentence, last_bearer(role.token))
        return [head] * (head not in self._owners and _is_a_bare_subject(head.token, has_a_role=True))

    def _has_a_rival(self, person: Person, she: Word) -> bool:
        """Another woman, who was spoken of before the pronoun. *As a student, she...* brings in no other."""
        return any(
            word < she
            and self._owners[word] in self._women
            and self._owners[word] is not person
            and not _is_a_predicate(word.token)
            and last_bearer(word.token).lower_ not in PRONOUNS
            for back in range(_WOMANS_REACH + 1)
            for word in self._nouns.get(she.sentence - back, ())
        )

    def _is_someone_else(self, word: Word) -> bool:
        """For the role in *a career as a teacher*: anyone who is not known for a woman."""
        head = last_bearer(word.token)
        is_someone = not _is_a_predicate(head) and head.dep_ not in ("ROOT", "conj", "appos", "compound")
        return is_someone and self._owners[word] not in self._women

    def _is_her_epithet(self, word: Word) -> bool:
        """*The author* after *her novel* is she, but *the guide* or *the perpetrator* is someone else."""
        noun = word.token
        is_plain = noun.pos_ == "NOUN" and noun.dep_ in ("nsubj", "nsubjpass", "poss", "dobj", "pobj")
        is_told_apart = any(
            one.dep_ in ("appos", "relcl", "acl") or one.lower_ == "of" for one in noun.rights
        )
        if not is_plain or is_told_apart or not any(one.lower_ == "the" for one in noun.lefts):
            return False
        earlier = self._sources[max(word.sentence - _WOMANS_REACH, 0) : word.sentence]
        if any(one.lemma == noun.lemma for source in earlier for one in source):
            return False  # it has someone of its own to go back to
        context = " ".join(one.text for one in earlier[-_REACH:])
        fit = _fit_of(noun.lower_, context)
        return fit > _FITTING and fit - _fit_of(noun.lower_, "") > _GAIN


@lru_cache(maxsize=1024)
def _fit_of(noun: str, context: str) -> float:
    from docweft.language.judge.margins import answers, piece_questions
    from docweft.language.judge.model import masked_model

    model = masked_model()
    left = model.pieces(f"{context} She is {'an' if noun[0] in 'aeiou' else 'a'}")[-_JUDGES_REACH:]
    questions = piece_questions(tuple(left), tuple(model.pieces(noun)), (model.pieces(f"{noun}.")[-1],))
    return sum(answers([questions], "en", model).values())


def last_bearer(noun: Token) -> Token:
    """*Smith*, for *poet* in *Smith is a teacher and poet*."""
    for _ in range(len(noun.doc)):
        bearer = bearer_of(noun)
        if bearer is None or (is_a_capacity(noun) and (bearer.is_lower or bearer.pos_ in ("PRON", "DET"))):
            break
        noun = bearer
    return noun


def _is_beside(she: Word, noun: Token, sources: Sequence[Doc]) -> bool:
    """Whether her sentence has the noun for someone else: *she met Smith*, but not *Smith lost her seat*."""
    others = [one for one in sources[she.sentence] if one.lower_ == noun.lower_ and one != noun]
    pronouns = [one for one in sources[she.sentence] if PRONOUNS.get(one.lower_) == "she"]
    if not others:
        return False
    pronoun, other = pronouns[0], others[0]
    goes_on = "subj" in pronoun.dep_ and "subj" in other.dep_ and other.head.dep_ == "ROOT"
    return pronoun < other or not (goes_on or (pronoun.tag_ == "PRP$" and other.dep_ != "dobj"))


def _is_a_predicate(noun: Token) -> bool:
    while noun.dep_ == "conj":
        noun = noun.head
    return noun.dep_ in ("attr", "oprd") or is_a_capacity(noun) or _is_a_bare_description(noun)


def _is_a_bare_description(noun: Token) -> bool:
    """*A former dancer.*"""
    return noun.dep_ == "ROOT" and noun.pos_ == "NOUN" and noun.left_edge.lower_ in ("a", "an")


def _may_open_a_role(word: Token) -> bool:
    return word.lower_ in ("a", "an", "-") or word.pos_ in ("ADJ", "NOUN") or word.dep_ == "amod"


def _is_a_bare_subject(name: Token, *, has_a_role: bool) -> bool:
    """The tagger takes a surname such as *Rivers* for a noun where it opens its sentence."""
    is_subject = name.dep_.startswith("nsubj") and name.head.dep_ in ("ROOT", "conj")
    is_a_name = name.pos_ == "PROPN" or (has_a_role and name.is_title and name.pos_ != "PRON")
    return is_subject and is_a_name and len(name_words(name)) == 1 and not has_child(name, "det")


def _place(word: Word) -> tuple[int, int]:
    return word.sentence, word.token.i


def _is_feminine(pronoun: Word) -> bool:
    return PRONOUNS[pronoun.token.lower_] == "she"
