"""One form of address for one addressee: the one asked for, a person's, or that of most sentences."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from math import log
from typing import TYPE_CHECKING, ClassVar

from docweft.discourse.brief import Brief
from docweft.discourse.coverage import covered, covers
from docweft.discourse.phenomenon import Bitext, Candidate, Evidence, Measure, Phenomenon
from docweft.discourse.rates import percentage
from docweft.discourse.turns import reports_speech
from docweft.formats.cast import Formality
from docweft.formats.tags import region_of
from docweft.language.locales import locale_has, locale_table
from docweft.language.pairs import Pair, span_of

if TYPE_CHECKING:
    from docweft.discourse.address.passages import Passage, Passages, Relation

_MOST_EVIDENCE = 5
_MANY = 8
_CLEAR_SHARE = 0.75
_ECHO = 4
"""In sentences: how far from a *she said* the words may still be hers."""
_QUOTED_SENTENCE = re.compile(r"[.!?] ?[\"“”»«](?:\s|$)")


class Address(Phenomenon):
    name = "formality"
    weights: ClassVar[Mapping[str, float]] = {"formality": 0.0}

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        table = locale_table(brief.languages.target, "address")
        # Where one form is for everyone, as *você* is in Brazil, the other may still be unwanted.
        is_alike = region_of(brief.languages.target_locale) in table.get("one_form_in", "").split()
        self._has_one_form = bool(table.get("one_form")) or (is_alike and brief.formality != "formal")
        self._applies = covers(brief.languages, "address.toml") and not self._has_one_form
        self.collected: dict[Relation, Counter[Formality]] = defaultdict(Counter)

    @cached_property
    def _passages(self) -> Passages:
        from docweft.discourse.address.passages import Passages

        return Passages(self.brief)

    def unchecked(self) -> str | None:
        if self._applies or self._has_one_form:
            return None
        return f"Forms of address are checked only {covered('address.toml')}."

    def collect(self, bitext: Bitext) -> None:
        for relation, passages in self._grouped(bitext).items():
            if not relation.quotation:
                self.collected[relation].update(one.vote for one in passages if one.vote)

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        for relation, passages in self._grouped(bitext).items():
            yield from self._departures(bitext, relation, passages)

    def measures(self) -> list[Measure]:
        return [Measure("address_consistency", self._statistics, percentage, higher_is_better=True)]

    def _statistics(self, bitext: Bitext, _: Bitext | None) -> tuple[int, int]:
        groups = [Counter(one.vote for one in group if one.vote) for group in self._grouped(bitext).values()]
        return sum(max(votes.values(), default=0) for votes in groups), sum(votes.total() for votes in groups)

    def _grouped(self, bitext: Bitext) -> dict[Relation, list[Passage]]:
        groups = defaultdict(list)
        for passage in self._passages.of(bitext) if self._applies else ():
            groups[passage.relation].append(passage)
        return groups

    def _departures(self, bitext: Bitext, relation: Relation, passages: list[Passage]) -> Iterator[Candidate]:
        theirs = Counter(one.vote for one in passages if one.vote and bitext[one.sentence].fixed == "human")
        votes = theirs or self.collected.get(relation) or Counter(one.vote for one in passages if one.vote)
        # Where no sentence keeps to one form, the words of those that mix them vote.
        voters = "sentences" if votes else "words"
        votes = votes or Counter(use.form for one in passages if one.is_mixed for use in one.uses)
        asked = self._passages.asked_for(relation)
        wanted = asked or max(votes, key=lambda form: (votes[form], form == "formal"), default=None)
        if wanted is None:
            return
        models = [one for one in passages if one.vote == wanted][:_MOST_EVIDENCE]
        evidence = tuple(Evidence(one.sentence, None, span_of(one.uses[0].token), wanted) for one in models)
        reason = "is asked for" if asked else f"is used in {votes[wanted]} of {votes.total()} {voters}"
        is_listed = not locale_has(self.brief.languages.target, "address.py")
        for passage, run in zip(passages, _runs(passages), strict=True):
            if not (uses := passage.against(wanted, is_asked_for=bool(asked))):
                continue
            signs: dict[str, float] = {
                "formality": 1.0,
                "firm": all(one.firm for one in uses),
                "pronoun_shown": any(not one.is_verb for one in uses),
                "says_you": bool(passage.appeal.pronouns),
                "unquoted": not relation.quotation,
            }
            # Where nobody knows who speaks, a person's tu says little about the next line.
            is_settled = asked or (
                theirs[wanted] >= _CLEAR_SHARE * votes.total()
                and not passage.turn.is_anyone
                and (relation.speaker or not _has_other_voices(bitext, passage.sentence))
            )
            if not is_settled:
                signs |= self._signs_of_a_slip(bitext, passage, votes, wanted, run)
            word = uses[0].token
            # With no parse, a lone verb may be a third person, and a plural may be meant as one.
            is_open = not signs["pronoun_shown"] or signs.get("one_addressee", 0) < 0
            yield Candidate(
                "formality",
                "asked-address" if is_settled else "mixed-address",
                f"“{word.text.strip('-')}” is {uses[0].form} address, but {wanted} {reason}.",
                passage.sentence,
                span_of(word),
                evidence=evidence,
                changes=self._passages.changes(bitext[passage.sentence], passage, uses),
                signs=signs,
                is_proposal=2 * votes[wanted] <= votes.total(),
                spares_drafts=is_listed and (is_open or not bitext[passage.sentence].is_short),
                weighed_as="listed-address" if asked and is_listed else "",
            )

    def _signs_of_a_slip(
        self, bitext: Bitext, passage: Passage, votes: Counter[Formality], wanted: Formality, run: int
    ) -> dict[str, float]:
        """A form that keeps coming back may have a reason: a general *du* in a talk, a *vous* for several."""
        is_plural_too = locale_table(self.brief.languages.target, "address").get("formal_is_plural", False)
        return {
            "share": votes[wanted] / votes.total(),
            "votes": log(min(votes[wanted], _MANY)),
            "outvoted": -(2 * votes[wanted] <= votes.total() and passage.vote is not None),
            "rare": -log(min(max(votes.total() - votes[wanted], 1), _MANY)),
            "alone": -log(min(run, _MANY)),
            "mixed_sentence": passage.vote is None,
            "one_addressee": -(wanted == "informal" and is_plural_too),
            # Whoever is called by name may be a new addressee, and a line with no speaker anyone's.
            "nobody_called": not (wanted == "formal" and len(passage.turn.vocative) == 1),
            "known_speaker": not passage.turn.is_anyone,
            "one_voice": not _has_other_voices(bitext, passage.sentence),
        }


def _has_other_voices(bitext: Bitext, sentence: int) -> bool:
    """Whether speech is reported nearby. It often lacks quotation marks, and has its own addressee."""
    near = bitext[max(sentence - _ECHO, 0) : sentence + _ECHO + 1]
    return any(reports_speech(pair.source) or _QUOTED_SENTENCE.search(pair.target.text) for pair in near)


def _runs(passages: list[Passage]) -> list[int]:
    """For each passage, how many in a row have its form."""
    runs = [len(list(run)) for _, run in groupby(passages, lambda one: one.vote)]
    return [length for length in runs for _ in range(length)]
