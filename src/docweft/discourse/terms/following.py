"""A person's rendering of a term outranks the engine's, as the glossary's does."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Candidate, Change, Fault, Phenomenon
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms import requirements
from docweft.discourse.terms.glossary import Glossary
from docweft.discourse.terms.occurrences import Occurrence, is_content
from docweft.discourse.terms.renderings import bare, same_rendering
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.settling import binds, is_deliberate, is_plain, settled_among, spelling
from docweft.discourse.terms.spotting import spot
from docweft.discourse.terms.survey import Rendering, Term, survey
from docweft.discourse.terms.unifying import literalness_of
from docweft.discourse.terms.usage import is_general
from docweft.document import Span, apply_edits
from docweft.engines.protocol import Choice
from docweft.language.inflection import Grammar, grammar_for
from docweft.language.inflection.rewriting import is_glued
from docweft.language.judge.margins import Wordings, opinions
from docweft.language.locales import trait
from docweft.language.pairs import Pair

_NEAR = 3
_CLOSE = 0.8
"""The literalness from which a person's sentences are as close to their source as an engine's."""
_RARE = 8.0
"""The judge's margin for the engine's word in the person's own sentence, from which theirs is a rare one."""
_LEAST_EXCHANGE = -5.0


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
        self._margins: dict[Wordings, float] = {}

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
        if not (theirs := [pair for pair in bitext if pair.fixed == "human"]):
            return []
        if self._last[0] != list(bitext):
            matches = (one for at, pair in enumerate(bitext) for one in self._glossary.matches(pair, at))
            taken = {(one.occurrence.sentence, word.i) for one in matches for word in one.occurrence.source}
            terms = survey(bitext, self.brief.languages, 2, taken, self.brief.genre)
            replacer, uses = Replacer(bitext, self._grammar, self._followers), []
            is_close = literalness_of(theirs, self._language) >= _CLOSE
            for term in sorted(terms, key=lambda term: -len(term.occurrences[0].source)):
                for use in self._of_term(term, replacer, is_close):
                    words = {(use.occurrence.sentence, word.i) for word in use.occurrence.source}
                    if taken.isdisjoint(words):
                        taken |= words
                        uses.append(use)
            self._last = list(bitext), uses
        return self._last[1]

    def _of_term(self, term: Term, replacer: Replacer, is_close: bool) -> Iterator[_Use]:
        if term.word_class == "verb" or is_general(term, self.brief.languages.source):
            return
        wordings = defaultdict(list)
        for one in term.occurrences:
            if one.pair.fixed == "human" and one.lemmas:
                wordings[one.lemmas].append(one)
        theirs = [Rendering(some, self._grammar) for some in wordings.values()]
        settled = settled_among(theirs, self._language, in_close_text=is_close)
        deliberate = settled is not None and is_deliberate(settled, in_close_text=is_close)
        for one in (one for one in term.occurrences if theirs and not one.pair.fixed):
            if any(self._has(one, rendering) for rendering in theirs):
                yield _Use(one)
            elif settled and self._can_take(one, settled) and self._suits(one, settled, replacer, is_close):
                changes, is_regular = replacer.replace(one, spelling(settled))
                if is_regular or deliberate:
                    yield _Use(one, spelling(settled), changes if is_regular else ())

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

    def _suits(self, occurrence: Occurrence, settled: Rendering, replacer: Replacer, is_close: bool) -> bool:
        """The two words are exchanged in both sentences, so that the rarity of either cancels out.

        If each sentence reads better as it is, they are two senses or two idioms: *le coût*, *à tout prix*.
        A free translation's word must read no worse than the engine's, unless it is a rare one.
        """
        model = max(settled.occurrences, key=lambda one: float(one.source_vector @ occurrence.source_vector))
        there = partial(self._margin, model, spelling(Rendering([occurrence], self._grammar)), replacer)
        if not binds(settled, occurrence, lambda: there() >= _RARE, in_close_text=is_close):
            return False
        is_name = occurrence.word_class == "name"
        # A name's gender is unknown, so only the judge can tell whether its article still fits.
        before = occurrence.target.root.lefts if occurrence.target else ()
        if is_name and is_close and not any(one.pos_ == "DET" for one in before):
            return True
        here = self._margin(occurrence, spelling(settled), replacer)
        if here >= 0 or (not is_name and there() >= _RARE):
            return True
        is_a_correction = is_close or (not is_name and any(map(is_plain, settled.pairs)))
        return is_a_correction and here + there() >= _LEAST_EXCHANGE

    def _margin(self, occurrence: Occurrence, form: str, replacer: Replacer) -> float:
        changes, text = replacer.replace(occurrence, form).changes, occurrence.pair.target.text
        edits = {one.edit for one in changes if one.sentence == occurrence.sentence}
        asked = Wordings(text, apply_edits(text, edits))
        if asked not in self._margins:
            self._margins[asked] = opinions([asked], self._language)[0].margin if edits else 0.0
        return self._margins[asked]

    def _names_another(self, occurrence: Occurrence, wanted: str) -> bool:
        """*Québécois* is not *Québec*, and one supplier's being a *fournisseuse* makes no other one."""
        assert occurrence.target
        if occurrence.word_class == "name":
            own = bare(occurrence.target.text)
            return bare(wanted).startswith(own) and len(bare(wanted)) > len(own) + 1
        others = (self._grammar.regender(occurrence.target.root, gender, "sg") for gender in ("m", "f"))
        return any(wanted in edit.replacement.lower().split() for one in others if one for edit in one.edits)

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
