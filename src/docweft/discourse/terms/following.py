"""A person's rendering of a term outranks the engine's, as the glossary's does."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Candidate, Change, Fault, Phenomenon
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms import requirements
from docweft.discourse.terms.glossary import Glossary
from docweft.discourse.terms.occurrences import Occurrence, is_content
from docweft.discourse.terms.renderings import bare, same_rendering
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.spotting import spot
from docweft.discourse.terms.survey import Rendering, Term, best_supported, survey
from docweft.discourse.terms.usage import is_general
from docweft.document import Span
from docweft.engines.protocol import Choice
from docweft.language.embedding import embedder
from docweft.language.inflection import Grammar, grammar_for
from docweft.language.inflection.rewriting import is_glued
from docweft.language.locales import facts, trait
from docweft.language.pairs import Pair

_LEAST_LIKENESS = {"noun": 0.65, "name": 0.6, "adjective": 0.85}
"""Of a word in two sentences, for it to have the same sense."""
_FOR_A_DERIVATION = 0.9
"""Words of one stem often differ in meaning: *blessure*, *blessé*."""
_FOR_A_FREE_WORD, _FAR, _HABIT = 0.85, 0.1, 3
"""A common word that is far from the source's meaning may have suited its own sentence alone."""
_SHORT_SENTENCE = 20
"""In a longer one, such a word is too often a wrong link."""
_NEAR = 3
_LEAST_FIT = 0.5
"""Of a rendering that was seen once. Below it, only the parse tells a rare word from a wrong link."""


class _Use(NamedTuple):
    occurrence: Occurrence
    wanted: str | None = None
    """None if it has one of the person's renderings."""
    changes: tuple[Change, ...] = ()
    """Those that put it in, if the grammar had to guess nothing."""

    @property
    def message(self) -> str:
        one = self.occurrence
        return f"“{one.source.text}” is “{one.target}”, but a person wrote “{self.wanted}”"


class HumanTerms(Phenomenon):
    name = "human-terms"

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self._followers, self._language = Followers(brief), brief.languages.target
        self._last: tuple[list[Pair], list[_Use]] = [], []

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        """They are not weighed: every witness would prefer the engine's word to a reviser's rarer one."""
        for use in self._uses(bitext):
            one = use.occurrence
            if use.changes and one.target_span:
                place = one.sentence, one.target_span, one.source_span
                yield Fault("term", "warning", use.message, *place, (), use.changes, True, rule="memory")

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        for use in self._uses(bitext):
            if use.wanted and not use.changes:
                replacer = Replacer(bitext, self._grammar, self._followers)
                choices = [Choice(use.wanted, is_lemma=True)]
                yield from requirements.required(
                    replacer, use.occurrence, choices, use.message, "warning", "memory"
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
            terms = survey(bitext, self.brief.languages, 2, taken, self.brief.genre)
            replacer, uses = Replacer(bitext, self._grammar, self._followers), []
            for term in sorted(terms, key=lambda term: -len(term.occurrences[0].source)):
                for one, wanted in self._of_term(term):
                    words = {(one.sentence, word.i) for word in one.source}
                    if taken.isdisjoint(words):
                        taken |= words
                        changes, is_regular = replacer.replace(one, wanted) if wanted else ((), False)
                        uses.append(_Use(one, wanted, changes if is_regular else ()))
            self._last = list(bitext), uses
        return self._last[1]

    def _of_term(self, term: Term) -> Iterator[tuple[Occurrence, str | None]]:
        if term.word_class == "verb" or is_general(term, self.brief.languages.source):
            return
        wordings = defaultdict(list)
        for one in term.occurrences:
            if one.pair.fixed == "human" and one.lemmas:
                wordings[one.lemmas].append(one)
        theirs = [Rendering(some, self._grammar) for some in wordings.values()]
        settled = _settled(theirs, self._language)
        for one in (one for one in term.occurrences if theirs and not one.pair.fixed):
            if any(self._has(one, rendering) for rendering in theirs):
                yield one, None
            elif settled and self._should_follow(one, settled):
                yield one, _spelling(settled)

    def _has(self, occurrence: Occurrence, rendering: Rendering) -> bool:
        """A word more or less is mostly the alignment's doing; *appli* for *application* is the person's."""
        own, theirs = set(occurrence.lemmas), set(rendering.wording.lemmas)
        if own and (own <= theirs or theirs <= own):
            return True
        is_in_a_compound = occurrence.shared or any(one.shared for one in rendering.occurrences)
        if is_in_a_compound and same_rendering(rendering.wording, occurrence.wording):
            return True
        return bool(spot(_spelling(rendering), occurrence.pair.target, self._language))

    def _should_follow(self, occurrence: Occurrence, settled: Rendering) -> bool:
        likeness = float(occurrence.source_vector @ settled.source_vector)
        return (
            occurrence.keeps_word_class
            and (not occurrence.shared or bool(trait(self._language, "compounds")))
            and _fits_its_place(occurrence, settled)
            and likeness >= _least_likeness(occurrence, settled)
            and not self._is_a_measure(occurrence)
            and not self._names_another(occurrence, _spelling(settled))
        )

    def _names_another(self, occurrence: Occurrence, wanted: str) -> bool:
        """*Québécois* is not *Québec*, and one supplier's being a *fournisseuse* makes no other one."""
        assert occurrence.target
        if occurrence.word_class == "name":
            own = bare(occurrence.target.text)
            return bare(wanted).startswith(own) and len(bare(wanted)) > len(own) + 1
        others = (self._grammar.regender(occurrence.target.root, gender, "sg") for gender in ("m", "f"))
        return any(wanted in edit.replacement.lower().split() for one in others if one for edit in one.edits)

    def _is_a_measure(self, occurrence: Occurrence) -> bool:
        """Someone who wrote *kilo* for *pound* has converted the figure too."""
        units = facts(self.brief.languages.source).get("numbers", {}).get("converted_units", "").split()
        words = occurrence.source
        before = words.doc[max(words.start - _NEAR, 0) : words.start]
        return any(one.lower_ in units for one in words) and any(one.like_num for one in before)

    @cached_property
    def _grammar(self) -> Grammar:
        return grammar_for(self._language)

    @cached_property
    def _glossary(self) -> Glossary:
        return Glossary(self.brief)


def _least_likeness(occurrence: Occurrence, settled: Rendering) -> float:
    if occurrence.word_class != "noun":
        return _LEAST_LIKENESS[occurrence.word_class]
    if len(occurrence.source) == 1 and same_rendering(settled.wording, occurrence.wording):
        return _FOR_A_DERIVATION
    # The encoder has a piece for each common word. Of the others, as of échoppe, it knows little.
    is_common = len(embedder().spellings(settled.label)) == len(settled.label.split())
    is_far = settled.fit < Rendering([occurrence], settled.grammar).fit - _FAR
    if not is_common or not is_far or settled.count >= _HABIT:
        return _LEAST_LIKENESS["noun"]
    is_plain = settled.count > 1 or len(settled.occurrences[0].pair.source) <= _SHORT_SENTENCE
    return _FOR_A_FREE_WORD if is_plain else inf


def _fits_its_place(occurrence: Occurrence, settled: Rendering) -> bool:
    """Not if it is part of a longer word, or the words beside it say the rest already."""
    words, span, text = occurrence.target, occurrence.target_span, occurrence.pair.target.text
    if not words or not span or is_glued(text, *span) or text.startswith(("'", "’"), span.end):
        return False
    around = words.doc[max(words.start - _NEAR, 0) : words.end + _NEAR]
    beside = {one.lower_ for one in around if one not in words and is_content(one)}
    return beside.isdisjoint(_spelling(settled).lower().split())


def _spelling(rendering: Rendering) -> str:
    """Names and initials have no dictionary form: *ODS* is no plural."""
    [(written, _)] = Counter(str(one.target) for one in rendering.occurrences).most_common(1)
    is_name = rendering.wording.is_name and written[0].isupper()
    is_initials = written.isupper() and rendering.occurrences[0].source.text.isupper()
    return written if is_initials or (is_name and rendering.is_bare_name) else rendering.label


def _settled(renderings: Sequence[Rendering], language: str) -> Rendering | None:
    """Someone who varies a word has settled nothing."""
    best = best_supported([one for one in renderings if _is_trusted(one, language)])
    if not best:
        return None
    alike = sum(one.count for one in renderings if same_rendering(best.wording, one.wording))
    return best if 2 * alike > sum(one.count for one in renderings) else None


def _is_trusted(rendering: Rendering, language: str) -> bool:
    """What was seen once may be a wrong link, or a free turn of phrase."""
    [first, *others] = rendering.occurrences
    # The name is there as it is, so the link went to its neighbour; or an article has lost its apostrophe.
    is_beside = first.word_class == "name" and first.source.text in first.pair.target.text
    if (is_beside and first.source.text not in rendering.label) or re.match("[a-z] ", rendering.label):
        return False
    if others or not first.target or not rendering.form:
        return bool(others)
    is_partial = len(first.lemmas) < len(first.source) and not trait(language, "compounds")
    is_described = first.word_class == "name" and rendering.form.islower()
    if is_partial or is_described or first.word_class == "adjective":
        return False
    is_in_its_place = first.source.root.dep_ == first.target.root.dep_ or any(
        word in first.target.root.children
        for one in first.source.root.children
        for word in first.pair.targets_of(one)
    )
    return rendering.fit >= _LEAST_FIT or is_in_its_place
