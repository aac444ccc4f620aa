"""Candidates and measures for *it* and *they*."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import log
from typing import TYPE_CHECKING, ClassVar

from docweft.discourse.coverage import covered, covers
from docweft.discourse.phenomenon import Bitext, Candidate, Evidence, Measure, Phenomenon
from docweft.discourse.pronouns.measures import pronoun_measures
from docweft.language.locales import has_listed_forms
from docweft.language.pairs import Pair, span_of

if TYPE_CHECKING:
    from docweft.discourse.pronouns.agreeing import Link, Linker

GENDER_NAMES = {"m": "masculine", "f": "feminine", "n": "neuter"}

_LEAST_CHANCE = 0.1
"""Of another gender, for it to be proposed."""
_FARTHEST = 4
_FLOOR = 0.03


class Pronouns(Phenomenon):
    name = "pronoun"
    weights: ClassVar[Mapping[str, float]] = {"pronoun": 0.0}

    @property
    def _applies(self) -> bool:
        return covers(self.brief.languages, "pronouns.toml")

    @cached_property
    def _linker(self) -> Linker:
        from docweft.discourse.pronouns.agreeing import Linker

        return Linker(self.brief)

    def links(self, bitext: Bitext, sentences: range | None = None) -> list[Link]:
        return list(self._linker.links(bitext, sentences or range(len(bitext)))) if self._applies else []

    def unchecked(self) -> str | None:
        if self._applies:
            return None
        return f"Pronouns for things are checked only {covered('pronouns.toml')}."

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        links = (link for link in self.links(bitext) if link.rival_chance >= _LEAST_CHANCE)
        return (_candidate(bitext[link.mention.sentence], link) for link in links)

    def measures(self) -> list[Measure]:
        return pronoun_measures(self.brief.languages)


def _candidate(pair: Pair, link: Link) -> Candidate:
    rival = link.rival
    assert rival is not None
    changes, is_regular = link.changes(rival.gender)
    word, noun = link.anaphor.token, rival.token
    signs = {
        "pronoun": log((link.rival_chance + _FLOOR) / (link.support + _FLOOR)),
        "antecedent": rival.chance,
        "sole_antecedent": 10 * max(rival.chance - 0.85, 0),
        "referential": link.referential,
        "gender_shown": rival.is_shown,
        "regular": is_regular,
        # Whoever translated the sentence saw both words.
        "other_sentence": link.mention.position != rival.mention.position,
        "near": -min(link.gap, _FARTHEST),
        # An engine writes *il* and *es* for want of a reason, but had one for any other gender.
        "is_neutral": link.anaphor.is_neutral,
        "no_fitting_noun": 0 if link.fitting_noun is None else link.referential / 2 - link.fitting_noun,
        "is_plural": link.anaphor.number == "pl",
        **{name: -excuse for name, excuse in link.excuses().items()},
    }
    return Candidate(
        "pronoun",
        "pronoun-gender",
        f"“{word.text.strip('-')}” seems to stand for “{noun}”, which is {GENDER_NAMES[rival.gender]}.",
        link.mention.sentence,
        span_of(word),
        span_of(link.mention.token),
        (Evidence(rival.mention.sentence, span_of(rival.mention.token), span_of(noun), noun.text),),
        changes,
        signs,
        reads_context=True,
        spares_drafts=has_listed_forms(pair.target.lang_)
        and (link.anaphor.genders == "f" or not pair.is_short),
    )
