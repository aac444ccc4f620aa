"""The people of an English document, and what the text or the cast says of their gender."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace

from spacy.tokens import Token

from docweft.discourse.people.person import CAST, FIRST_NAME, HINTED, STATED, Clue, Person, Word
from docweft.discourse.people.roles import bearer_of, is_a_relative, is_denied, titles_of
from docweft.discourse.reading import Reading
from docweft.discourse.turns import FIRST_PERSON, SECOND_PERSON, SPEAKING, member_named
from docweft.language.coreference import Mention
from docweft.language.coreference.lexicon import (
    PRONOUNS,
    first_name_gender,
    name_words,
    named_gender,
    stated_gender,
    title_gender,
)

_RULED_OUT = 0.8
"""How far to discount an antecedent that seems no person, or one of the other gender."""
_PERSONHOOD = 0.4
_DISTINGUISHING = frozenset(
    {"other", "second", "third", "new", "former", "next", "previous", "first", "last"}
)
_REACH = 12
"""In sentences: how far back *the doctor* looks for a doctor."""


class Persons:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._coreference = reading, reading.coreference
        self._by_key: dict[Hashable, Person] = {}
        self._labelled: list[Word] = []
        self._latest: dict[str, Word] = {}
        self._mentions = self._with_bearers(
            [one for one in self._coreference.mentions if self._is_person(one)]
        )
        self._known = {Word(one.sentence, one.token) for one in self._mentions}
        self._full_names: dict[str, set[tuple[str, str | None]]] = defaultdict(set)
        self._first_names: dict[str, set[str]] = defaultdict(set)
        for mention in self._mentions:
            if mention.token.pos_ == "PROPN" and len(words := _name(mention.token)) > 1:
                self._first_names[words[-1]].update([] if title_gender(words[-2]) else words[-2:-1])
                for word in (words[0], words[-1]):
                    self._full_names[word].add((words[-1], _own_gender(mention.token)))
                if is_a_relative(mention.token):
                    self._full_names[words[-1]].add((words[-1], "other"))
        self._add_speakers()
        for mention in self._mentions:
            self._add(mention)
        self._adopt_unbound_pronouns()
        for voice in self._labelled:
            self._person(voice).has_label = True

    def all(self) -> list[Person]:
        return list(dict.fromkeys(self._by_key.values()))

    def _is_person(self, mention: Mention) -> bool:
        if mention.pronoun or not mention.is_noun or (mention.is_plural and not _is_one_name(mention.token)):
            return mention.pronoun in ("he", "she")
        token = mention.token
        is_listed = token.pos_ == "PROPN" and member_named(self._reading.brief.cast, token.text)
        return self._coreference.personhood[mention] > _PERSONHOOD or bool(_own_gender(token) or is_listed)

    def _with_bearers(self, mentions: list[Mention]) -> list[Mention]:
        """An odd name is a person's if the text calls it a teacher."""
        bearers = {
            Word(one.sentence, bearer) for one in mentions if (bearer := bearer_of(one.token)) is not None
        }
        known = set(mentions)
        return [
            one
            for one in self._coreference.mentions
            if one in known or (one.token.pos_ == "PROPN" and Word(one.sentence, one.token) in bearers)
        ]

    def _person(self, key: Hashable) -> Person:
        if key not in self._by_key:
            self._by_key[key] = Person([key] if isinstance(key, Word) else [], [], [key])
        return self._by_key[key]

    def _join(self, first: Hashable, second: Hashable) -> None:
        other, one = sorted(map(self._person, (first, second)), key=lambda person: len(person.keys))
        if one is not other and not (one.stated and other.stated and one.stated.isdisjoint(other.stated)):
            one.words += other.words
            one.clues += other.clues
            one.keys += other.keys
            one.stated |= other.stated
            self._by_key |= dict.fromkeys(other.keys, one)

    def _clue(self, key: Hashable, gender: str | None, weight: float, word: Word | None) -> None:
        if gender:
            self._person(key).clues.append(Clue(gender, weight, word))
            self._person(key).stated.update([gender] if weight >= STATED else [])

    def _called(self, name: str, word: Word) -> Hashable:
        """A speaker or addressee, by the name in a label, a vocative or the cast."""
        key, parts = ("called", name.casefold()), name.split()
        if key not in self._by_key:
            self._person(key)
            member = member_named(self._reading.brief.cast, name)
            self._clue(key, member.gender if member else None, CAST, None)
            self._clue(key, title_gender(parts[0]), STATED, word)
            self._clue(key, first_name_gender(parts[0]), FIRST_NAME, word)
            if name not in ("I", "you"):
                self._join(key, self._name_key(parts[-1].casefold(), title_gender(parts[0])))
        return key

    def _add_speakers(self) -> None:
        for sentence, (doc, turn) in enumerate(zip(self._reading.sources, self._reading.turns, strict=True)):
            for token in doc[turn.start :]:
                if token.lower_ not in FIRST_PERSON and token.lower_ not in SECOND_PERSON:
                    continue
                word, is_speaker, quotation = (
                    Word(sentence, token),
                    token.lower_ in FIRST_PERSON,
                    turn.quotations[token.i],
                )
                self._known.add(word)
                name = turn.speaker if is_speaker else turn.addressee
                if quotation:
                    self._join(word, ("quoted", quotation, is_speaker))
                    if is_speaker and (teller := _teller(token, turn.quotations)):
                        self._join(word, Word(sentence, teller))
                elif turn.is_anyone and (is_speaker or not turn.is_addressee_near):
                    self._join(word, ("line", sentence, is_speaker))
                else:
                    self._join(word, self._called(name or ("I" if is_speaker else "you"), word))
                    self._labelled += [word] if turn.speaker and name else []
                if not is_speaker:
                    for called in turn.vocative:
                        self._clue(word, stated_gender(called), STATED, Word(sentence, called))

    def _name_key(self, word: str, gender: str | None) -> Hashable:
        """A bare surname is of its one bearer. With two, as in Mr and Mrs Smith, it is nobody's."""
        bearers = self._full_names.get(word, set())
        known = {bearer for bearer in bearers if bearer[1]} or bearers
        return ("name", *next(iter(known))) if len(known) == 1 and gender is None else ("name", word, gender)

    def _add(self, mention: Mention) -> None:
        token, word = mention.token, Word(mention.sentence, mention.token)
        self._clue(word, stated_gender(token), STATED, word)
        self._person(word)
        if mention.pronoun:
            self._add_pronoun(mention, word)
            return
        if token.pos_ == "PROPN" and not any(child.dep_ == "det" for child in token.lefts):
            self._add_name(word)
        else:
            self._add_description(word)
        bearer = bearer_of(token)
        is_void = stated_gender(token) and is_denied(token)
        if bearer is not None and not is_void and Word(mention.sentence, bearer) in self._known:
            self._join(word, Word(mention.sentence, bearer))
        given = self._coreference.given
        for chain in sorted(given.chains_of(mention))[:1] if given else ():
            self._join(word, ("chain", chain))

    def _add_pronoun(self, mention: Mention, word: Word) -> None:
        """The pronoun stays a person of its own, so that one wrong link cannot make two people one."""
        if any(one.lower_ in PRONOUNS for one in word.token.conjuncts):
            return  # his or her
        chances: dict[Person, float] = defaultdict(float)
        gender, possible = stated_gender(word.token), 1.0
        nouns = self._coreference.pronouns[mention].nouns
        other = None if word.token.lower_.endswith("self") else _own_subject(word.token)
        if (owner := _binder(word.token)) is not None and owner.lower_ not in PRONOUNS:
            nouns = {replace(mention, token=owner): 1.0}
        for noun, chance in nouns.items():
            person = self._by_key.get(Word(noun.sentence, noun.token))
            # *A member of her staff* is not she.
            is_inside = word.token.dep_ == "poss" and word.token.head.head.head == noun.token
            is_inside &= noun.sentence == word.sentence and word.token.head.dep_ == "pobj"
            if noun.token == other and noun.sentence == word.sentence:
                continue  # in *Lee saved her* they are two
            if person is None or is_inside or any(one != gender for one in person.stated):
                possible -= chance * _RULED_OUT
            else:
                chances[person] += chance
        for person, chance in chances.items():
            if chance / possible > HINTED:
                self._clue(person.keys[0], gender, min(chance / possible, 0.99), word)

    def _add_name(self, word: Word) -> None:
        token = word.token
        member = member_named(self._reading.brief.cast, " ".join(_name(token)))
        self._clue(word, member.gender if member else None, CAST, None)
        words, gender = _name(token), _own_gender(token)
        is_surname = len(words) == 1 and words[0] in self._first_names  # "Ryan" after "Meg Ryan"
        self._clue(word, None if is_surname else named_gender(token), FIRST_NAME, word)
        if (
            len(words) > 1
            and gender is None
            and (len(self._first_names[words[-1]]) > 1 or is_a_relative(token))
        ):
            self._join(word, ("full name", *words[-2:]))
        else:
            self._join(word, self._name_key(token.lower_, gender if len(words) > 1 else None))
        for title in titles_of(token):
            if not first_name_gender(title.text):
                self._join(word, Word(word.sentence, title))

    def _add_description(self, word: Word) -> None:
        token, lemma = word.token, word.token.lemma_.lower()
        earlier = self._latest.get(lemma)
        self._latest[lemma] = word
        member = member_named(self._reading.brief.cast, lemma)
        if member and is_definite(token):
            self._clue(word, member.gender, CAST, None)
        is_covered = self._coreference.given and word.sentence in self._coreference.given.covered
        if earlier and word.sentence - earlier.sentence <= _REACH and is_definite(token) and not is_covered:
            is_same = _particulars(token) <= _particulars(earlier.token) and bearer_of(token) is None
            if is_same and not any(child.dep_ == "appos" for child in token.rights):
                self._join(word, earlier)

    def _is_name(self, noun: Mention) -> bool:
        return noun.token.pos_ == "PROPN" and Word(noun.sentence, noun.token) in self._known

    def _adopt_unbound_pronouns(self) -> None:
        """An excerpt may begin with *she*, and name her only later."""
        unbound: dict[str | None, Word] = {}
        for mention in self._mentions:
            word = Word(mention.sentence, mention.token)
            if mention.pronoun:
                nouns = self._coreference.pronouns[mention].nouns
                if sum(chance for noun, chance in nouns.items() if self._is_name(noun)) < 0.5:
                    unbound[stated_gender(mention.token)] = word
            elif mention.token.pos_ == "PROPN" and mention.token.dep_.startswith(("nsubj", "poss", "dobj")):
                near = {
                    gender: one for gender, one in unbound.items() if 0 < word.sentence - one.sentence <= 2
                }
                if len(near) == 1 and len(_name(mention.token)) == 1 and not self._person(word).clues:
                    [(gender, pronoun)] = near.items()
                    self._clue(word, gender, HINTED, pronoun)
                    unbound.clear()


def is_definite(noun: Token) -> bool:
    return any(word.dep_ == "poss" or word.lower_ in ("the", "this", "that") for word in noun.lefts)


def _binder(pronoun: Token) -> Token | None:
    """Whom the syntax makes it: *Lee saved herself*, *Lee and her husband*."""
    if pronoun.lower_.endswith("self"):
        return _own_subject(pronoun)
    owned, first = pronoun.head, pronoun.head.head
    is_joined = pronoun.dep_ == "poss" and owned.dep_ == "conj" and pronoun.i == first.i + 2
    return (
        first
        if is_joined and first.tag_ == "NNP" and first.dep_ != "conj" and first.nbor().lower_ == "and"
        else None
    )


def _own_subject(pronoun: Token) -> Token | None:
    """That of the verb whose object it is."""
    subjects = (word for word in pronoun.head.lefts if word.dep_ == "nsubj")
    return next(subjects, None) if pronoun.dep_ in ("dobj", "dative") else None


def _is_one_name(token: Token) -> bool:
    """*Peters is*: a name that only looks plural."""
    verbs = (token.head, *(word for word in token.head.lefts if word.dep_.startswith("aux")))
    is_singular = any(word.tag_ == "VBZ" or word.lower_ == "was" for word in verbs)
    return token.pos_ == "PROPN" and token.dep_.startswith("nsubj") and is_singular


def _particulars(noun: Token) -> set[str]:
    """What tells one doctor from another."""
    words: Iterator[Token] = (
        one for child in noun.children if child.dep_ in ("poss", "compound", "prep") for one in child.subtree
    )
    return {word.lower_ for word in (*words, *(one for one in noun.lefts if one.lower_ in _DISTINGUISHING))}


def _name(token: Token) -> list[str]:
    return [word.lower_ for word in name_words(token)]


def _own_gender(token: Token) -> str | None:
    return stated_gender(token) or named_gender(token)


def _teller(token: Token, quotations: tuple[int, ...]) -> Token | None:
    """*She*, for the *I* of *“I am ready,” she said*."""
    verbs = (word for word in token.doc if word.lemma_ in SPEAKING and not quotations[word.i])
    subjects = [
        word for verb in verbs for word in verb.children if word.dep_ == "nsubj" and not quotations[word.i]
    ]
    return subjects[0] if len(subjects) == 1 else None
