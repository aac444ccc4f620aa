"""Gathers each term's occurrences into renderings, and weighs which rendering the document should keep."""

from collections import Counter
from collections.abc import Iterator, Set
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations
from math import exp

import numpy as np
from numpy.typing import NDArray

from docweft.discourse.phenomenon import Bitext
from docweft.discourse.terms.mentions import WordClass
from docweft.discourse.terms.occurrences import Occurrence, by_term, centre, find_occurrences
from docweft.discourse.terms.renderings import bare, group_renderings
from docweft.document import LanguagePair
from docweft.language.inflection import Grammar, grammar_for

_FIT_SHARPNESS = 3.0
_BEST_FIT = 0.85
"""Beyond this, a word is only more alike in spelling."""
_KEPT_NAME_ODDS, _UNKNOWN_ODDS = 5.0, 0.7
_SAME_NAME = 0.7
_COPIED_WORD_FIT = 0.5
"""An untranslated word is as close to its source as can be, which is no merit."""


class Rendering:
    """One way in which a term is translated."""

    def __init__(self, occurrences: list[Occurrence], grammar: Grammar) -> None:
        first = occurrences[0]
        self.occurrences, self.grammar = occurrences, grammar
        self.count, self.wording = len(occurrences), first.wording
        self.source_texts = {one.source.text for one in occurrences}
        self.pairs = {one.pair for one in occurrences}
        self.is_copy = bare(str(first.target)).removesuffix("s") == bare(first.source.text).removesuffix("s")
        self.is_bare_name = self.wording.is_name and not any(one.is_defined_term for one in occurrences)
        self.is_kept_name = False
        """A name left as it is, where elsewhere it was taken for a common noun."""

    @cached_property
    def form(self) -> str | None:
        """Its commonest dictionary form; None if it never stands alone, in the term's own word class."""
        plain = [
            one.target for one in self.occurrences if one.target and one.keeps_word_class and not one.shared
        ]
        if plain and self.is_kept_name:
            return self.occurrences[0].source.text
        forms = Counter(map(self.grammar.citation_form, plain[:20]))
        return forms.most_common(1)[0][0] if forms else None

    @cached_property
    def label(self) -> str:
        return self.form or str(self.occurrences[0].target)

    @cached_property
    def source_vector(self) -> NDArray[np.float32]:
        return centre([one.source_vector for one in self.occurrences])

    @cached_property
    def target_vector(self) -> NDArray[np.float32]:
        return centre([one.target_vector for one in self.occurrences])

    @cached_property
    def is_known(self) -> bool:
        """False for a coinage, or a word left untranslated. Names need be in no dictionary."""
        return (
            self.wording.is_name
            or all(map(self.grammar.is_word, self.wording.lemmas))
            or self.grammar.is_word(self.label)
        )

    @property
    def fit(self) -> float:
        return self.fit_to(self.source_vector)

    def fit_to(self, source_vector: NDArray[np.float32]) -> float:
        """How near its meaning is to the source word's."""
        is_defined_term = self.wording.is_name and not self.is_bare_name
        if self.is_copy and (is_defined_term or not self.is_known):
            return _COPIED_WORD_FIT
        return min(float(source_vector @ self.target_vector), _BEST_FIT)

    @property
    def support(self) -> float:
        odds = _KEPT_NAME_ODDS if self.is_kept_name else 1 if self.is_known else _UNKNOWN_ODDS
        return self.count * exp(_FIT_SHARPNESS * self.fit) * odds

    def summary(self) -> "Rendering":
        """A copy that keeps no sentence in memory."""
        light = copy(self)
        light.form, light.label = self.form, self.label
        light.source_vector, light.target_vector = self.source_vector, self.target_vector
        light.occurrences, light.pairs = [], set()
        return light

    def absorb(self, other: "Rendering") -> None:
        self.source_vector = centre([one.source_vector * one.count for one in (self, other)])
        self.target_vector = centre([one.target_vector * one.count for one in (self, other)])
        if other.form and (not self.form or other.count > self.count):
            self.form = self.label = other.form
        self.count += other.count
        self.source_texts = self.source_texts | other.source_texts
        self.is_kept_name |= other.is_kept_name


@dataclass(eq=False)
class Term:
    key: str
    word_class: WordClass
    occurrences: list[Occurrence]
    renderings: list[Rendering] = field(default_factory=list)
    """The most used first."""

    @cached_property
    def source_form(self) -> str:
        """As a glossary would list it."""
        words = self.occurrences[0].source
        if self.word_class == "name":
            return self.key
        spellings = [token.text if token.text[1:] != token.lower_[1:] else token.lower_ for token in words]
        last = spellings[-1] if spellings[-1] != words[-1].lower_ else self.key.rpartition(" ")[2]
        return " ".join([*spellings[:-1], last])

    @property
    def preferred(self) -> Rendering | None:
        return best_supported(self.renderings)


def best_supported(renderings: list[Rendering]) -> Rendering | None:
    """Among those that could replace the others."""
    return max((one for one in renderings if one.form), key=lambda one: one.support, default=None)


def survey(
    bitext: Bitext,
    languages: LanguagePair,
    least: int = 2,
    taken: Set[tuple[int, int]] = frozenset(),
    genre: str | None = None,
) -> list[Term]:
    """The terms that occur at least `least` times, in order of first occurrence; see `find_occurrences`."""
    grammar = grammar_for(languages.target)
    terms = []
    for (key, word_class), occurrences in by_term(
        find_occurrences(bitext, languages, least, taken, genre)
    ).items():
        groups = group_renderings(occurrences)
        if len(groups) > 1:
            occurrences = list(_realigned(occurrences, groups))
            groups = group_renderings(occurrences)
        if word_class == "name":
            groups = [part for group in groups for part in _names_and_nouns(group)]
        renderings = [Rendering(group, grammar) for group in groups]
        if word_class == "name" and any(one.gained_article for one in occurrences):
            for rendering in renderings:
                is_noun = any(
                    one.gained_article or str(one.target).islower() for one in rendering.occurrences
                )
                rendering.is_kept_name = rendering.is_copy and not is_noun
        if word_class == "name":
            _note_exonyms(renderings)
        terms.append(Term(key, word_class, occurrences, renderings))
    return terms


def _names_and_nouns(group: list[Occurrence]) -> list[list[Occurrence]]:
    """*L'hunter* is spelt like *Hunter*, and is no name any more."""
    nouns = [one for one in group if one.gained_article]
    return list(filter(None, ([one for one in group if not one.gained_article], nouns)))


def _note_exonyms(renderings: list[Rendering]) -> None:
    """Where the language has its own form of a name, as *Moskau* for Moscow, the copy is untranslated."""
    for copied, other in permutations(renderings, 2):
        if copied.is_copy and not other.is_copy and copied.target_vector @ other.target_vector >= _SAME_NAME:
            is_word = copied.grammar.is_word
            copied.is_known &= (
                copied.is_kept_name
                or is_word(copied.label.split()[-1])
                or not is_word(other.label.split()[-1])
            )


def _realigned(occurrences: list[Occurrence], groups: list[list[Occurrence]]) -> Iterator[Occurrence]:
    """If a sentence holds the usual rendering, and no other word accounts for it, the link was wrong."""
    usual = groups[0][0]
    claimed = {(one.sentence, token.i) for one in groups[0] for token in one.target or ()}
    settled = set(groups[0])
    stems = [bare(lemma)[: max(len(lemma) - 1, 4)] for lemma in usual.lemmas]
    for occurrence in occurrences:
        found = None
        if occurrence not in settled and occurrence.lemmas and min(map(len, stems)) > 3:
            holders = [
                [token for token in occurrence.pair.target if stem in bare(token.text)] for stem in stems
            ]
            free = [
                token
                for token in (holders[0] if all(holders) else ())
                if (occurrence.sentence, token.i) not in claimed
                and all(
                    abs(word.i - occurrence.source.start) <= 2 for word in occurrence.pair.sources_of(token)
                )
            ]
            found = free[0] if free else None
        if found is None:
            yield occurrence
        else:
            claimed.add((occurrence.sentence, found.i))
            yield replace(
                occurrence, target=found.doc[found.i : found.i + 1], lemmas=usual.lemmas, shared=True
            )
