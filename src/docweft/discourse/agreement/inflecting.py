"""The words of a sentence that could have another form, and what a word list says of each form there."""

from collections.abc import Container, Iterator

from spacy.tokens import Token

from docweft.discourse.agreement.source import has_source
from docweft.language.inflection.cells import (
    ACCUSATIVE,
    ANY,
    DATIVE,
    GENITIVE,
    NOMINATIVE,
    NUMBERS,
    Cells,
    cells_of,
    narrowed,
)
from docweft.language.inflection.forms import Forms, Inflection, Reading
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.inflection.rewriting import cased_like, is_glued
from docweft.language.inflection.words import words_of
from docweft.language.pairs import Pair

Doubted = dict[int, tuple[Dependent, Cells]]
"""By its offset, a word and the cells that it could have."""

NOUNS = ("NOUN", "PROPN")
_SUBJECTS, _OBJECTS = ("sb", "nsubj"), ("dobj", "obj", "dative", "iobj")
_FARTHEST_NOUN = 3
_NEAR = 2
"""In words. Of two suspects so close, one is probably accused because of the other."""


class Sentence:
    def __init__(self, pair: Pair, forms: Forms, roles: Container[str]) -> None:
        self.pair, self.forms, self.text = pair, forms, pair.target.text
        self.words = words_of(self.text, forms)
        self.texts = [word.text for word in self.words]
        found = ((at, self._inflection(at)) for at in range(len(self.words)) if self._is_plain(at))
        self.inflections = {at: one for at, one in found if one and one.role in roles}
        rivals = {at: list(self._rivals(at)) for at in self.inflections}
        self.rivals = {at: some for at, some in rivals.items() if some}

    def near(self, at: int) -> list[int]:
        """The places of this word and of its neighbours that have other forms."""
        return [other for other in range(at - _NEAR, at + _NEAR + 1) if other in self.rivals]

    def with_form(self, at: int, form: str) -> list[str]:
        return [*self.texts[:at], cased_like(form, self.texts[at]), *self.texts[at + 1 :]]

    def token(self, at: int) -> Token:
        words = self.pair.target.char_span(*self.words[at].span, alignment_mode="expand")
        assert words is not None
        return words[0]

    def sources(self, at: int) -> list[Token]:
        is_there = 0 <= at < len(self.words) and has_source(self.pair)
        return self.pair.sources_of(self.token(at)) if is_there else []

    def has_own_capital(self, at: int) -> bool:
        return at > 0 and not self.texts[at].islower() and self.texts[at - 1][0].isalnum()

    def is_name(self, at: int) -> bool:
        return not self.texts[at].islower() and self.texts[at][0].isalnum()

    def _is_plain(self, at: int) -> bool:
        word = self.words[at]
        following = "".join(self.texts[at + 1 : at + 2])
        is_name = self.has_own_capital(at) and not (following.islower() and self.token(at).pos_ != "PROPN")
        return not (
            is_name
            or not word.text[0].isalpha()
            or (word.text.isupper() and len(word.key.rstrip("'")) > 1)
            or is_glued(self.text, *word.span)
            or any(map(word.span.overlaps, self.pair.target_atoms))
        )

    def _inflection(self, at: int) -> Inflection | None:
        word = self.words[at]
        if not self.forms.is_listed(word.key) and self._is_noun(at) and not self._may_describe(at):
            return None
        return self.forms.inflection(word.key)

    def _may_describe(self, at: int) -> bool:
        """A tagger makes a noun of an adjective that does not agree with the noun before it."""
        is_second = at > 0 and self.forms.table.get("modifiers_follow") and self.token(at - 1).pos_ == "NOUN"
        return bool(is_second) and not self.sources(at) and self.forms.is_word(self.words[at].key)

    def has_a_noun(self, at: int) -> bool:
        return bool(self._nouns_beside(at))

    def _nouns_beside(self, at: int) -> list[set[Reading]]:
        """The readings of each word that could be this one's noun, with only adjectives between."""
        role, found = self.inflections[at].role, []
        steps = (1, -1) if role == "adjective" and self.forms.table.get("modifiers_follow") else (1,)
        for step in steps if role != "verb" else ():
            for other in range(at + step, at + step * (_FARTHEST_NOUN + 1), step):
                if not 0 <= other < len(self.words) or not self.texts[other].isalpha():
                    break
                key, token = self.words[other].key, self.token(other)
                is_adjective = token.pos_ == "ADJ" or (not token.pos and self.forms.is_surely_adjective(key))
                is_closed = self.forms.is_listed(key) or key in self.forms.function_words
                if is_adjective or (step == 1 and self.forms.is_listed(key) and role == "determiner"):
                    continue
                if is_closed or token.pos_ not in ("NOUN", "") or not self.forms.is_word(key):
                    break
                found.append(self.forms.noun_readings(key))
                if token.pos or not self.forms.inflection(key):
                    break
        return list(filter(None, found))

    def fits(self, at: int, form: str) -> bool | None:
        """By the word list; None where no noun is beside it."""
        nouns = self._nouns_beside(at)
        return any(self.forms.readings(form) & noun for noun in nouns) if nouns else None

    def clashes(self, at: int) -> bool:
        return self.fits(at, self.words[at].key) is False

    def _is_noun(self, at: int) -> bool:
        """A noun is taken to be right. A fault misleads the tagger, so the source's word counts first."""
        sources = self.sources(at)
        is_head = any(one.pos_ in NOUNS and one.dep_ != "compound" for one in sources)
        tag = self.token(at).pos_
        return (is_head and tag in (*NOUNS, "")) or (not sources and tag in (*NOUNS, "ADP", "ADV"))

    def sounds_wrong(self, at: int) -> bool:
        following = "".join(self.texts[at + 1 : at + 2])
        is_spelt_as_said = following.isalpha() and following[1:].islower()
        return is_spelt_as_said and not self.forms.may_precede(self.words[at].key, following)

    def _rivals(self, at: int) -> Iterator[str]:
        word, following = self.words[at], "".join(self.texts[at + 1 : at + 2])
        for form in self.inflections[at].forms:
            is_same = self.forms.plainly(form) == self.forms.plainly(word.key)
            # The sound of *FBI* is not that of its first letter.
            is_by_sound = following.isupper() and self.forms.readings(form) & self.forms.readings(word.key)
            if (
                not is_same
                and not (is_by_sound and self.forms.table.get("sounds"))
                and self.forms.may_precede(form, following)
            ):
                yield cased_like(form, word.text)


class ParsedSentence(Sentence):
    """Rules know each word's noun, and so leave the proofreader only the words that may be wrong."""

    def __init__(self, pair: Pair, forms: Forms, roles: Container[str], doubted: Doubted) -> None:
        self._doubted = doubted
        super().__init__(pair, forms, roles)

    def is_name(self, at: int) -> bool:
        return self.token(at).pos_ == "PROPN"

    def has_a_noun(self, at: int) -> bool:
        return True

    def fits(self, at: int, form: str) -> bool:
        word, room = self._doubted[self.words[at].span.start]
        return bool(cells_of(word.paradigm, form) & room)

    def _inflection(self, at: int) -> Inflection | None:
        if self.words[at].span.start not in self._doubted:
            return None
        (word, _), own = self._doubted[self.words[at].span.start], self.words[at].key
        row = {
            form: frozenset(name for name, cells in NUMBERS.items() if cells & cells_of(word.paradigm, form))
            for _, form in word.paradigm
            if form == own or (form.isalpha() and self.fits(at, form))
        }
        return (
            Inflection("adjective" if word.role == "adjective" else "determiner", row) if own in row else None
        )


def doubted_words(pair: Pair, phrases: list[NounPhrase], forms: Forms) -> Doubted:
    return {
        pair.target[word.index].idx: (word, _room(word, phrase))
        for phrase in phrases
        for word in phrase.dependents
        if phrase.firm and word.index < phrase.head and word.role in ("determiner", "adjective")
        if not word.cells & _room(word, phrase) or _has_a_free_case(word, phrase, pair, forms)
    }


def _room(word: Dependent, phrase: NounPhrase) -> Cells:
    """What the noun, its preposition and its other words leave open."""
    others = (one.cells for one in phrase.dependents if one is not word and one.index < phrase.head)
    return narrowed(phrase.cells, phrase.governed, *others)


def _has_a_free_case(word: Dependent, phrase: NounPhrase, pair: Pair, forms: Forms) -> bool:
    """Only its verb settles the case of *dem Essen*. *Das Essen* and *der Preis des Essens* are safe."""
    cells = word.cells & _room(word, phrase)
    follows_a_noun = phrase.first > 0 and pair.target[phrase.first - 1].pos_ in NOUNS
    is_safe = (cells & NOMINATIVE and cells & ACCUSATIVE) or (cells & GENITIVE and follows_a_noun)
    following = pair.target[phrase.head + 1 : phrase.head + 2].text
    if cells & DATIVE and following and forms.lemma(following) in forms.table["copulas"].split():
        return False  # *Dem Kind ist kalt*
    if cells & NOMINATIVE and _is_the_subject(pair.target[phrase.head], pair):
        return False
    return word.role == "determiner" and phrase.governed == ANY and not is_safe


def _is_the_subject(noun: Token, pair: Pair) -> bool:
    """A wrong nominative misleads the parser, but then its verb has two subjects, or the source an object."""
    subjects = [one for one in noun.head.children if one.dep_ in _SUBJECTS]
    return subjects == [noun] and not any(one.dep_ in _OBJECTS for one in pair.sources_of(noun))
