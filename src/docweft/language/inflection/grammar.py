"""What every language offers: dictionary forms, finding a term, and putting one in as it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
from spacy.tokens import Doc, Token
from spacy.tokens import Span as Tokens

from docweft.document import Edit
from docweft.language.inflection.cells import Features, Gender, Number, WordCells
from docweft.language.inflection.rewriting import cased_for_place, edits_for, plain

_PIECES = re.compile(r"\w+'(?=\w)|\w+|[^\w\s]")


@dataclass(frozen=True, slots=True)
class Substitution:
    edits: tuple[Edit, ...]
    """Offsets into the `Doc`'s text. They do not overlap, and none is empty of effect."""
    sure: bool
    """Whether the result is grammatical as far as the grammar can tell, with nothing guessed."""
    old: Features = Features()  # noqa: RUF009
    new: Features = Features()  # noqa: RUF009


class NounUse(NamedTuple):
    """What the source says of a noun; None where it says nothing."""

    number: Number | None = None
    role: Literal["subject", "object", "owner", "other"] | None = None
    """An owner is the *file* of *the file's name*, *the name of the file* and *the file name*."""
    is_counted: bool = False

    def has_lost_its_plural(self, noun: Tokens, *, is_shown_plural: bool) -> bool:
        """*Las motor* and *instalar motor* have. *Chaque client* for "all customers" was meant."""
        before = noun.doc[max(noun.start - 1, 0) : noun.start]
        is_bare_object = self.role == "object" and all(one.pos_ in ("VERB", "AUX") for one in before)
        return self.number == "pl" and (self.is_counted or is_shown_plural or is_bare_object)


class Grammar:
    """Knows lemmas where `simplemma` does, and does not inflect."""

    inflects = False

    def __init__(self, language: str) -> None:
        self.language = language
        self._has_word_list = language in SUPPORTED_LANGUAGES
        self._spellings = lru_cache(maxsize=1 << 16)(self._find_spellings)

    def word_lemma(self, word: str) -> str:
        """The dictionary form of a word out of context, read as a noun or adjective if it can be."""
        return simplemma.lemmatize(word, lang=self.language) if self._has_word_list and word else word

    def lemma(self, token: Token) -> str:
        """A dictionary form that is the same for all inflections of the word."""
        return self.word_lemma(token.text if token.pos_ == "PROPN" else token.lower_)

    def is_word(self, word: str) -> bool:
        return bool(word) and self._has_word_list and simplemma.is_known(word, lang=self.language)

    def is_noun(self, term: str) -> bool:
        """Whether a term in its dictionary form is known to be a noun or a noun phrase."""
        return False

    def citation_form(self, span: Tokens) -> str:
        """The span as a glossary would list it."""
        head = span.root
        if head.pos_ == "PROPN":
            return span.text
        words = (self.lemma(token) if token.i == head.i else token.text for token in span)
        return "".join(word + token.whitespace_ for word, token in zip(words, span, strict=True)).strip()

    def features(self, token: Token) -> Features:
        """The gender and number of a noun or pronoun in its place."""
        genders: dict[str, Gender] = {"Masc": "m", "Fem": "f", "Neut": "n"}
        numbers: dict[str, Number] = {"Sing": "sg", "Plur": "pl"}
        morphology = token.morph.to_dict()
        return Features(genders.get(morphology.get("Gender", "")), numbers.get(morphology.get("Number", "")))

    def word_cells(self, word: str) -> WordCells:
        """What a word can agree with, whatever its neighbours and letter case."""
        return WordCells()

    def parts(self, word: str) -> list[str]:
        """The lemmas of a compound's parts; of any other word, its own."""
        return [self.word_lemma(word)]

    def compound(self, lemmas: Sequence[str]) -> str:
        return " ".join(lemmas)

    def replace_part(self, word: str, old: str, new: str) -> str | None:
        """A compound's dictionary form with the lemma `new` for `old`; None if it has no such part."""
        return None

    def find(self, term: str, doc: Doc) -> list[Tokens]:
        """Whole-word occurrences of a term in any inflection and letter case, not overlapping."""
        wanted = [self._spellings(piece) for piece in _PIECES.findall(plain(term))]
        # Tokenisers differ on hyphens and apostrophes, so both sides are cut the same way.
        pieces = [
            (self._spellings(piece), token.i) for token in doc for piece in _pieces_of(plain(token.text))
        ]
        found: list[Tokens] = []
        for start in range(len(pieces) - len(wanted) + 1 if wanted else 0):
            end = start + len(wanted)
            if any(ours.isdisjoint(pieces[at][0]) for at, ours in enumerate(wanted, start)):
                continue
            first, last = pieces[start][1], pieces[end - 1][1]
            cuts_a_token = (start and pieces[start - 1][1] == first) or (
                end < len(pieces) and pieces[end][1] == last
            )
            if not cuts_a_token and (not found or found[-1].end <= first):
                found.append(doc[first : last + 1])
        return found

    def substitute(self, span: Tokens, term: str, *, bare: bool = False) -> Substitution:
        """Put a term, given in its dictionary form, in the place of a span, and make the sentence follow.

        `bare` drops the definite article, as a name does.
        """
        words = dict.fromkeys(range(span.start, span.end), "") | {span.start: cased_for_place(term, span)}
        is_name = term[:1].isupper() and all(token.pos_ == "PROPN" for token in span)
        sure = is_name and self.citation_form(span) == span.text
        return Substitution(edits_for(span.doc, words), sure)

    def substitute_noun(
        self, span: Tokens, term: str, use: NounUse, *, bare: bool = False, required: bool = False
    ) -> Substitution:
        """For the rendering of a noun whose use in the source is known.

        A `required` term is plural if the source is, even where the translation has lost that.
        """
        return self.substitute(span, term, bare=bare)

    def regender(self, token: Token, gender: Gender, number: Number | None = None) -> Substitution | None:
        """Give a personal pronoun or a person noun another gender; None if it has no such form."""
        return None

    def _lemmas(self, word: str) -> set[str]:
        """Every lemma that the word may have."""
        return {self.word_lemma(word), self.word_lemma(word.lower())}

    def _find_spellings(self, word: str) -> frozenset[str]:
        return frozenset(spelling.casefold() for spelling in (word, *self._lemmas(word)))


@lru_cache(maxsize=1 << 16)
def _pieces_of(word: str) -> tuple[str, ...]:
    return (word,) if word.endswith("'") and word[:-1].isalpha() else tuple(_PIECES.findall(word))
