"""The agreement phenomenon: its candidates and its measure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, cast

from docweft.discourse.agreement.choosing import chosen_forms
from docweft.discourse.agreement.inflecting import ParsedSentence, Sentence, doubted_words
from docweft.discourse.agreement.mismatches import candidates_in, count_mismatches
from docweft.discourse.agreement.model import WEIGHTS
from docweft.discourse.brief import Brief
from docweft.discourse.coverage import served
from docweft.discourse.phenomenon import Bitext, Candidate, Change, Measure, Phenomenon
from docweft.discourse.rates import share
from docweft.errors import InputError
from docweft.language.inflection import InflectingGrammar, grammar_for
from docweft.language.inflection.forms import FORMS, forms_of
from docweft.language.locales import locale_has
from docweft.language.pairs import Pair

_ROLES = {
    "determiners": frozenset({"determiner"}),
    "adjectives": frozenset({"determiner", "adjective"}),
    "all": frozenset({"determiner", "adjective", "predicate", "verb", "pronoun", "noun"}),
}
_REMEMBERED_SENTENCES = 20_000


class Agreement(Phenomenon):
    name = "agreement"
    weights: ClassVar[Mapping[str, float]] = {"agreement": 0.0}

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        if brief.agreement not in _ROLES:
            raise InputError(f"agreement is one of {', '.join(_ROLES)}, not {brief.agreement!r}")
        self._seen: dict[object, list[Candidate]] = {}

    def unchecked(self) -> str | None:
        if any(locale_has(self.brief.languages.target, file) for file in (WEIGHTS, FORMS)):
            return None
        return f"Agreement is checked in {served(WEIGHTS, FORMS)} only."

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        for sentence, found in enumerate(self._candidates_in(bitext) if self.unchecked() is None else ()):
            for candidate in found:
                changes = tuple(Change(sentence, change.edit) for change in candidate.changes)
                evidence = tuple(replace(place, sentence=sentence) for place in candidate.evidence)
                yield replace(candidate, sentence=sentence, changes=changes, evidence=evidence)

    def measures(self) -> Iterator[Measure]:
        if locale_has(self.brief.languages.target, WEIGHTS):
            yield Measure("agreement_faults", self._statistics, _per_thousand, higher_is_better=False)

    def _statistics(self, bitext: Bitext, reference: Bitext | None) -> tuple[int, int]:
        grammar = cast(InflectingGrammar, grammar_for(self.brief.languages.target))
        faults = sum(count_mismatches(pair, grammar) for pair in bitext)
        return faults, sum(len(pair.target.text.split()) for pair in bitext)

    def _candidates_in(self, bitext: Bitext) -> list[list[Candidate]]:
        """It is asked again after every change, when most sentences are as they were."""
        keys = [(pair.source.text, pair.target.text, pair.target_atoms) for pair in bitext]
        if len(self._seen) >= _REMEMBERED_SENTENCES:
            self._seen = {key: self._seen[key] for key in keys if key in self._seen}
        new = {key: pair for key, pair in zip(keys, bitext, strict=True) if key not in self._seen}
        self._seen.update(zip(new, self._found_in(list(new.values())), strict=True))
        return [self._seen[key] for key in keys]

    def _found_in(self, pairs: list[Pair]) -> list[list[Candidate]]:
        """Where a word list knows gender and number, it names the suspects, and the rest is not read."""
        language, roles = self.brief.languages.target, _ROLES[self.brief.agreement]
        grammar = grammar_for(language)
        if not isinstance(grammar, InflectingGrammar):
            return chosen_forms([Sentence(pair, forms_of(language), roles) for pair in pairs], language)
        forms = forms_of(language) if locale_has(language, FORMS) else None
        found, doubtful = [], {}
        for number, pair in enumerate(pairs):
            phrases = grammar.rules.phrases(pair.target)
            if forms and (doubted := doubted_words(pair, phrases, forms)):
                doubtful[number] = ParsedSentence(pair, forms, roles, doubted)
            found.append(list(candidates_in(pair, phrases, grammar, roles)))
        for number, chosen in zip(doubtful, chosen_forms(list(doubtful.values()), language), strict=True):
            found[number] += chosen
        return found


def _per_thousand(statistics: Sequence[float]) -> float:
    return 1000 * share(statistics)
