"""Proposes a person's rendering of a term in each new sentence that has another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Candidate, Change, Evidence, Phenomenon
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms.glossary import Glossary
from docweft.discourse.terms.occurrences import Occurrence, is_content
from docweft.discourse.terms.renderings import bare, same_rendering
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.settling import settled_among, signs_of, spelling
from docweft.discourse.terms.spotting import spot
from docweft.discourse.terms.survey import Rendering, Term, survey
from docweft.discourse.terms.usage import is_general
from docweft.document import Span
from docweft.language.inflection import Grammar, grammar_for
from docweft.language.inflection.rewriting import is_glued
from docweft.language.locales import trait
from docweft.language.pairs import Pair

RULE = "human-term"
_NEAR = 3


class _Use(NamedTuple):
    occurrence: Occurrence
    wanted: Rendering | None = None
    """None if it has one of the person's renderings."""


class HumanTerms(Phenomenon):
    name = "human-terms"

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._followers, self._language = Followers(brief), brief.languages.target
        self._last: tuple[list[Pair], list[_Use]] = [], []

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        if not (uses := self._uses(bitext)):
            return
        replacer = Replacer(bitext, self._grammar, self._followers)
        for one, wanted in uses:
            if not wanted:
                continue
            model = max(wanted.occurrences, key=lambda other: float(other.source_vector @ one.source_vector))
            changes, is_regular = replacer.replace(one, spelling(wanted))
            back = replacer.replace(model, spelling(Rendering([one], self._grammar))).changes
            if changes and one.target_span and model.target_span:
                yield Candidate(
                    "term",
                    RULE,
                    f"“{one.source.text}” is “{one.target}”, but a person wrote “{spelling(wanted)}”",
                    one.sentence,
                    one.target_span,
                    one.source_span,
                    (Evidence(model.sentence, model.source_span, model.target_span, wanted.label),),
                    changes,
                    signs_of(one, wanted, model)
                    | {"regular": is_regular - 1, "known_forms": self._are_words(changes, wanted) - 1},
                    converse=Candidate("term", RULE, "", model.sentence, model.target_span, changes=back),
                )

    def held(self, bitext: Bitext) -> Iterator[tuple[int, Span]]:
        kept = (one.occurrence for one in self._uses(bitext) if not one.wanted)
        return ((one.sentence, one.target_span) for one in kept if one.target_span)

    def _uses(self, bitext: Bitext) -> list[_Use]:
        """The glossary has its words, and a longer term has those within it."""
        if not any(pair.fixed == "human" for pair in bitext):
            return []
        if self._last[0] != list(bitext):
            matches = (one for at, pair in enumerate(bitext) for one in self._glossary.matches(pair, at))
            taken = {(one.occurrence.sentence, word.i) for one in matches for word in one.occurrence.source}
            terms, uses = survey(bitext, self.brief.languages, 2, taken, self.brief.genre), []
            for term in sorted(terms, key=lambda term: -len(term.occurrences[0].source)):
                for use in self._of_term(term):
                    words = {(use.occurrence.sentence, word.i) for word in use.occurrence.source}
                    if taken.isdisjoint(words):
                        taken |= words
                        uses.append(use)
            self._last = list(bitext), uses
        return self._last[1]

    def _of_term(self, term: Term) -> Iterator[_Use]:
        if term.word_class == "verb" or is_general(term, self.brief.languages.source):
            return
        wordings = defaultdict(list)
        for one in term.occurrences:
            if one.pair.fixed == "human" and one.lemmas:
                wordings[one.lemmas].append(one)
        theirs = [Rendering(some, self._grammar) for some in wordings.values()]
        settled = settled_among(theirs)
        for one in (one for one in term.occurrences if theirs and not one.pair.fixed):
            if any(self._has(one, rendering) for rendering in theirs):
                yield _Use(one)
            elif settled and self._can_take(one, settled):
                yield _Use(one, settled)

    def _are_words(self, changes: Sequence[Change], wanted: Rendering) -> bool:
        theirs = {word.text for one in wanted.occurrences for word in one.target or ()}
        new = {word for one in changes for word in re.findall(r"\w{4,}", one.edit.replacement)}
        return all(map(self._grammar.is_word, new - theirs))

    def _has(self, occurrence: Occurrence, rendering: Rendering) -> bool:
        """A word more or less is mostly the alignment's doing; *appli* for *application* is the person's."""
        own, theirs = set(occurrence.lemmas), set(rendering.wording.lemmas)
        if own and (own <= theirs or theirs <= own):
            return True
        is_in_a_compound = occurrence.shared or any(one.shared for one in rendering.occurrences)
        if is_in_a_compound and same_rendering(rendering.wording, occurrence.wording):
            return True
        return bool(spot(spelling(rendering), occurrence.pair.target, self._language))

    def _can_take(self, occurrence: Occurrence, settled: Rendering) -> bool:
        return (
            occurrence.keeps_word_class
            and (not occurrence.shared or bool(trait(self._language, "compounds")))
            and _fits_its_place(occurrence, settled)
            and not any(one.is_a_measure for one in (occurrence, *settled.occurrences))
            and not self._names_another(occurrence, spelling(settled))
        )

    def _names_another(self, occurrence: Occurrence, wanted: str) -> bool:
        """*Québécois* is not *Québec*, and one supplier's being a *fournisseuse* makes no other one."""
        assert occurrence.target
        if occurrence.word_class == "name":
            own = bare(occurrence.target.text)
            return bare(wanted).startswith(own) and len(bare(wanted)) > len(own) + 1
        others = (self._grammar.regender(occurrence.target.root, gender, "sg") for gender in ("m", "f"))
        return any(
            wanted.lower() in edit.replacement.lower().split() for one in others if one for edit in one.edits
        )

    @cached_property
    def _grammar(self) -> Grammar:
        return grammar_for(self._language)

    @cached_property
    def _glossary(self) -> Glossary:
        return Glossary(self.brief)


def _fits_its_place(occurrence: Occurrence, settled: Rendering) -> bool:
    """Not if it is part of a longer word, renders a modifier too, or the words beside it say the rest."""
    words, span, text = occurrence.target, occurrence.target_span, occurrence.pair.target.text
    if not words or not span or is_glued(text, *span) or text.startswith(("'", "’"), span.end):
        return False
    modifiers = (one for one in occurrence.source.root.lefts if one.dep_ in ("amod", "compound"))
    is_longer = len(occurrence.lemmas) > max(len(occurrence.source), len(settled.wording.lemmas))
    if is_longer and any(not occurrence.pair.targets_of(one) for one in modifiers):
        return False
    around = words.doc[max(words.start - _NEAR, 0) : words.end + _NEAR]
    beside = {one.lower_ for one in around if one not in words and is_content(one)}
    return beside.isdisjoint(spelling(settled).lower().split())
