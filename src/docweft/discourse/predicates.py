"""Adjectives that agree with a subject which shows no gender, or is left out."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Token

from docweft.document import Edit
from docweft.language.inflection import Gender
from docweft.language.inflection.cells import GENDERS, SINGULAR, features_of, form_in, narrowed, numbers_of
from docweft.language.inflection.lexicon import word_set
from docweft.language.inflection.phrases import Dependent
from docweft.language.inflection.rewriting import cased_like, edits_for
from docweft.language.inflection.romance.loading import romance_rules
from docweft.language.locales import locale_words
from docweft.language.pairs import Pair

_PERSONS = {"i": ("1s",), "you": ("2s", "2p", "3s"), "they": ("3p",), "them": ()}
_SHARING_A_SUBJECT = word_set("acomp attr oprd aux auxpass prt neg conj xcomp advcl pcomp prep")


class Predicates(NamedTuple):
    verb: Token
    words: list[Dependent]
    """Only those that show a gender."""

    @property
    def first(self) -> Token:
        return self.verb.doc[self.words[0].index]

    def genders(self) -> set[Gender | None]:
        return {features_of(word.cells).gender for word in self.words}

    def is_singular(self) -> bool:
        return all(word.cells & SINGULAR for word in self.words)

    def edits(self, gender: Gender) -> tuple[Edit, ...]:
        doc = self.verb.doc
        cells = (
            GENDERS[gender] & narrowed(numbers_of(word.cells), SINGULAR if self._is_of_one() else 0)
            for word in self.words
        )
        forms = {
            word.index: form_in(word.paradigm, cell) for word, cell in zip(self.words, cells, strict=True)
        }
        return edits_for(
            doc, {index: cased_like(form, doc[index].text) for index, form in forms.items() if form}
        )

    def _is_of_one(self) -> bool:
        return "Plur" not in self.verb.morph.get("Number", []) or self.verb.lower_.endswith(
            tuple(locale_words(self.verb.lang_, "pronouns", "polite_endings"))
        )


def predicates_of(pair: Pair, subject: Token, language: str) -> Iterator[Predicates]:
    """What the translation says of an English subject, unless it has given the verb another one."""
    rules = romance_rules(language)
    persons = _PERSONS.get(subject.lower_, ("3s",))
    for verb in pair.target:
        entry = rules.vocabulary.entry(verb.lower_)
        is_helper = entry.is_form_of(
            rules.language.copulas | rules.language.modals | {rules.language.perfect_auxiliary}
        )
        if not is_helper or not any(slot[1:] in persons for _, slot in entry.verbs):
            continue
        words = [word for word in rules.predicates(verb) if features_of(word.cells).gender]
        sources = [
            one for word in (*(verb.doc[word.index] for word in words), verb) for one in pair.sources_of(word)
        ]
        if any(source.dep_ == "advcl" and source.tag_ == "VBN" and source.n_lefts < 2 for source in sources):
            continue  # *As planned, Anna left*: the participle need not be hers
        owners = [owner for source in sources if (owner := subject_of(source)) is not None]
        is_ours = (
            owners[0] == subject
            if owners
            else subject in (one for at in _subjects(verb) for one in pair.sources_of(at))
        )
        if words and is_ours and _has_no_other_subject(verb, subject, language):
            yield Predicates(verb, words)


def subject_of(word: Token) -> Token | None:
    """Of an English verb or predicate, looking through *who* and past *and*."""
    for _ in range(6):
        subject = next(
            (child for child in reversed([*word.children]) if child.dep_ in ("nsubj", "nsubjpass")), None
        )
        if subject is not None:
            return word.head if word.dep_ == "relcl" and subject.lower_ in ("who", "that") else subject
        if word.dep_ == "xcomp" and (asked := [one for one in word.head.rights if one.dep_ == "dobj"]):
            return asked[0]
        if word.dep_ not in _SHARING_A_SUBJECT:
            break
        word = word.head
    return None


def _subjects(verb: Token) -> list[Token]:
    clause = verb.head if verb.dep_.startswith(("aux", "cop")) else verb
    return [word for word in clause.children if word.dep_.startswith(("nsubj", "csubj", "expl:subj"))]


def _has_no_other_subject(verb: Token, subject: Token, language: str) -> bool:
    before = verb.doc[max(verb.i - 2, 0) : verb.i]
    if any(word.lower_ in locale_words(language, "pronouns", "other_subjects") for word in before):
        return False
    return all(
        word.lower_.strip("-") in locale_words(language, "pronouns", "genderless_subjects")
        or (word.text[0].isupper() and word.text in subject.doc.text)
        for word in _subjects(verb)
    )
