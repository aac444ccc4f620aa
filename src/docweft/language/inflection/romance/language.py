"""What French and Spanish each supply to the syntax that they share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from types import MappingProxyType

from spacy.tokens import Doc

from docweft.language.inflection.cells import FEMININE, MASCULINE, PLURAL, SINGULAR, Cells, Paradigm
from docweft.language.inflection.lexicon import Row
from docweft.language.inflection.lexicon import word_set as word_set
from docweft.language.inflection.rewriting import Rewrite
from docweft.runtime.package_index import Release

FOUR_CELLS = (MASCULINE & SINGULAR, FEMININE & SINGULAR, MASCULINE & PLURAL, FEMININE & PLURAL)


def word_pairs(pairs: str) -> frozenset[tuple[str, str]]:
    return frozenset((first, second) for first, second in map(str.split, pairs.split(",")))


def paradigms(table: str) -> dict[str, Paradigm]:
    """Each form's paradigm, from rows such as `ce/cet cette ces ces;`. The first row to list a form has it.

    `-` is a missing form, `_` a space, and `/` parts the spellings of one cell.
    """
    found: dict[str, Paradigm] = {}
    for row in table.split(";"):
        paradigm = tuple(
            (cells, form.replace("_", " "))
            for cells, forms in zip(FOUR_CELLS, row.split(), strict=True)
            for form in forms.split("/")
            if form != "-"
        )
        found = {form: paradigm for _, form in paradigm} | found
    return found


class Romance(ABC):
    code: str
    full_forms: Mapping[str, str] = MappingProxyType({})
    """Of words that change before a vowel."""
    package: Release
    """The package that holds the word list."""

    determiners: dict[str, Paradigm]
    articles: dict[str, str]
    """The definite articles, with the preposition that each holds."""
    inner_determiners: frozenset[str]
    """Those that may follow another determiner."""
    totals: frozenset[str]
    """Those that may come before an article."""
    adverbial_determiners: frozenset[str]
    adverbial_before_total: frozenset[str]
    partitives: dict[str, Paradigm]
    """Pronouns that take the gender of the plural after them: *l'une des*."""
    subject_pronouns: dict[str, Paradigm]
    object_pronouns: dict[str, Paradigm]
    relative_pronouns: dict[str, Paradigm]
    stand_ins: frozenset[str]
    """Pronouns that take the gender of a noun somewhere before them."""
    subject_relative: str
    clitics: frozenset[str]
    """What may stand between a subject and its verb."""
    prepositions: frozenset[str]
    of: frozenset[str]
    coordinators: frozenset[str]
    subordinators: frozenset[str]
    degree_adverbs: frozenset[str]
    before_of: frozenset[str]
    """Adverbs, pronouns and verbs that take *de*."""
    ordinal: re.Pattern[str]
    numerals: frozenset[str]
    other_function_words: frozenset[str]

    prenominal: frozenset[str]
    """Lemmas of the adjectives that usually come before their noun."""
    invariable: frozenset[str]
    """Words that may follow a noun without agreeing."""
    adverbial: frozenset[str]
    """Adjectives that are adverbs too."""
    idioms: frozenset[tuple[str, str]]
    """The last two words of adverbs that look like nouns or adjectives: *d'abord*, *de nuevo*."""
    depictives: frozenset[str]
    """Adjectives that, after an object, usually describe the subject."""
    colours: frozenset[str]
    collectives: frozenset[str]
    times: frozenset[str]
    copulas: frozenset[str]
    perfect_auxiliary: str
    modals: frozenset[str]
    participles_follow_objects: bool
    drops_subjects: bool

    genders: dict[str, Cells]
    """Corrections to the word list, by lemma."""
    usual_genders: dict[str, Cells]
    """For nouns whose other gender is another word: *le livre*, *la livre*."""
    counterparts: dict[str, Paradigm]
    """Person nouns whose other gender the word list does not link."""
    things: frozenset[str]
    """Nouns of two genders that are seldom people: *computador* and *computadora*."""
    feminine_endings: re.Pattern[str]
    adjective_endings: re.Pattern[str]
    """Endings that make an unknown word an adjective."""
    safe_endings: re.Pattern[str]
    """Endings that settle the gender of an unknown noun."""

    @abstractmethod
    def rows(self) -> Iterator[Row]: ...

    @abstractmethod
    def plural(self, word: str) -> str:
        """The regular plural."""

    @abstractmethod
    def singulars(self, word: str) -> list[str]:
        """What an unknown word may be the plural of, the likeliest first."""

    @abstractmethod
    def feminine(self, adjective: str) -> str:
        """The regular feminine."""

    @abstractmethod
    def masculine(self, adjective: str) -> str:
        """The masculine singular of an unknown adjective."""

    @abstractmethod
    def noun_gender(self, lemma: str, listed: Cells) -> Cells:
        """The genders that a noun may have, given those in the word list."""

    @abstractmethod
    def determiner(self, word: str, following: str, *, means_of: bool) -> Paradigm:
        """A determiner's forms in its place; `means_of` tells *des* (of the) from *des* (some)."""

    @abstractmethod
    def before_noun(self, adjective: Paradigm) -> Paradigm:
        """An adjective's forms when it comes first."""

    @abstractmethod
    def join(self, doc: Doc, words: Rewrite) -> None: ...

    @abstractmethod
    def widened(self, word: str, determiner: Paradigm, noun: Cells) -> tuple[Paradigm, Cells]:
        """A word's forms as a determiner and cells as a noun, allowing for *mon amie* and *el agua*."""

    has_plural_compounds = False
    """Whether a verb and a plural make a noun of either number: *un cortafuegos*."""

    def agrees_when_reflexive(self, participle: str) -> bool:
        return True
