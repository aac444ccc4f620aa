"""A person's rendering of a term outranks the engine's, as the glossary's does."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Candidate, Phenomenon
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms import requirements
from docweft.discourse.terms.glossary import Glossary
from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.spotting import spot
from docweft.discourse.terms.survey import Rendering, Term, survey
from docweft.discourse.terms.usage import is_general
from docweft.document import Span
from docweft.engines.protocol import Choice
from docweft.language.inflection import grammar_for
from docweft.language.pairs import Pair

_CLEAR_SHARE = 0.6
_LEAST_LIKENESS = 0.6
"""Of a word in two sentences, for it to have the same sense."""
_LEAST_FIT = 0.5
"""Of a rendering that was seen once. Below it, only the parse tells a rare word from a wrong link."""


class _Use(NamedTuple):
    occurrence: Occurrence
    wanted: Rendering | None
    """None if it has one of the person's renderings."""


class HumanTerms(Phenomenon):
    name = "human-terms"

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._followers = Followers(brief)
        self._last: tuple[list[Pair], list[_Use]] = [], []

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        for occurrence, wanted in self._uses(bitext):
            if wanted and wanted.form:
                replacer = Replacer(bitext, grammar_for(self.brief.languages.target), self._followers)
                message = (
                    f"“{occurrence.source.text}” is “{occurrence.target}”, but a person wrote “{wanted.form}”"
                )
                choices = [Choice(wanted.form, is_lemma=True)]
                yield from requirements.required(replacer, occurrence, choices, message, "warning", "memory")

    def held(self, bitext: Bitext) -> Iterator[tuple[int, Span]]:
        kept = (one.occurrence for one in self._uses(bitext) if not one.wanted)
        return ((one.sentence, one.target_span) for one in kept if one.target_span)

    def _uses(self, bitext: Bitext) -> list[_Use]:
        if not any(pair.fixed == "human" for pair in bitext):
            return []
        if self._last[0] != list(bitext):
            matches = (one for at, pair in enumerate(bitext) for one in self._glossary.matches(pair, at))
            glossed = {(one.occurrence.sentence, word.i) for one in matches for word in one.occurrence.source}
            terms = survey(bitext, self.brief.languages, 2, glossed, self.brief.genre)
            self._last = list(bitext), [use for term in terms for use in self._of_term(term)]
        return self._last[1]

    def _of_term(self, term: Term) -> Iterator[_Use]:
        if term.word_class not in ("noun", "name") or is_general(term, self.brief.languages.source):
            return
        theirs = {
            rendering: Rendering(human, rendering.grammar)
            for rendering in term.renderings
            if (human := [one for one in rendering.occurrences if one.pair.fixed == "human"])
        }
        settled = _settled(list(theirs.values()))
        for rendering in term.renderings:
            for one in (one for one in rendering.occurrences if not one.pair.fixed):
                if rendering in theirs:
                    yield _Use(one, None)
                elif settled and self._should_follow(one, settled):
                    yield _Use(one, settled)

    def _should_follow(self, occurrence: Occurrence, settled: Rendering) -> bool:
        is_there = spot(settled.label, occurrence.pair.target, self.brief.languages.target)
        return (
            occurrence.keeps_word_class
            and not is_there
            and float(occurrence.source_vector @ settled.source_vector) >= _LEAST_LIKENESS
        )

    @cached_property
    def _glossary(self) -> Glossary:
        return Glossary(self.brief)


def _settled(renderings: Sequence[Rendering]) -> Rendering | None:
    """A person who varies a word has settled nothing."""
    best = max(renderings, key=lambda one: one.count, default=None)
    if not best or not best.form or best.count < _CLEAR_SHARE * sum(one.count for one in renderings):
        return None
    [first, *others] = best.occurrences
    assert first.target
    is_in_its_place = first.source.root.dep_ == first.target.root.dep_ or any(
        word in first.target.root.children
        for one in first.source.root.children
        for word in first.pair.targets_of(one)
    )
    return best if others or best.fit >= _LEAST_FIT or is_in_its_place else None
