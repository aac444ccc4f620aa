"""Connectives: the translation joins its clauses by the relation that the source has."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from math import log

from docweft.discourse.connectives import act
from docweft.discourse.connectives.classifier import find_connectives
from docweft.discourse.connectives.english import AMBIGUOUS, majority_relations
from docweft.discourse.connectives.equivalents import Equivalents, equivalents
from docweft.discourse.connectives.judging import both_open, fit_of, is_literal
from docweft.discourse.connectives.lexicon import LANGUAGES
from docweft.discourse.connectives.renderings import Rendering, find_renderings
from docweft.discourse.connectives.replacing import conjunctions_for, replacement
from docweft.discourse.connectives.senses import likeliest, relation
from docweft.discourse.labels import SourceText
from docweft.discourse.phenomenon import (
    Bitext,
    Change,
    Evidence,
    Fault,
    Measure,
    Phenomenon,
    Proposal,
    Slot,
)
from docweft.discourse.remembering import SentenceMemory
from docweft.engines.protocol import Choice, Suggestion
from docweft.language.pairs import Pair

SENSE, IMPLICIT = "connective_sense", "connective_implicit"

# How likely the source must still be to have a sense that its rendering can express.
_STEERED_BELOW = 0.4
_NOTE_BELOW = 0.2
_WARNING_BELOW = 0.1
_SURE_ABOVE = 0.97
"""How likely the proposed sense must be, for it to be put in unasked."""
_FLOOR = 0.01

_MEANINGS = {
    "asynchronous": "an order in time",
    "synchronous": "a time",
    "similarity": "a comparison",
    "conjunction": "an addition",
    "disjunction": "an alternative",
    "negative-condition": "a condition",
    "instantiation": "an example",
    "level-of-detail": "a detail",
    "equivalence": "a restatement",
    "exception": "an exception",
}


class Connectives(Phenomenon):
    name = "connective"
    weights = {SENSE: 2.0, IMPLICIT: 0.0}  # noqa: RUF012
    outranks_phrases = True

    def unchecked(self) -> str | None:
        if self._applies:
            return None
        return "Connectives are checked only from English into Czech, French, German and Spanish."

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        for sentence, renderings in enumerate(self._renderings(bitext)):
            for rendering in renderings:
                if fit_of(rendering, self._known) < _NOTE_BELOW:
                    yield self._fault(sentence, bitext[sentence], rendering)

    def slots(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Slot]:
        from docweft.discourse.connectives.implicit import implicit_forms

        for sentence, renderings in enumerate(self._renderings(bitext)):
            pair = bitext[sentence]
            implicit = {id(one): edits for one, edits in implicit_forms(pair, renderings, self._language)}
            for rendering in renderings:
                fit = fit_of(rendering, self._known)
                proposals = list(self._steered(sentence, pair, rendering)) if fit < _STEERED_BELOW else []
                if edits := implicit.get(id(rendering)):
                    changes = tuple(Change(sentence, edit) for edit in edits)
                    proposals.append(Proposal(changes, scores={**_merit(fit), IMPLICIT: 1.0}))
                if proposals:
                    yield Slot(
                        self.name, sentence, rendering.span, (Proposal(scores=_merit(fit)), *proposals)
                    )

    def measures(self) -> Iterator[Measure]:
        yield Measure("act", self._act_cases, act.act, True, needs_reference=True)
        yield Measure("act_decided", self._act_cases, act.act_decided, True, needs_reference=True)

    @property
    def _applies(self) -> bool:
        return self.brief.languages.source == "en" and self._language in LANGUAGES

    @property
    def _language(self) -> str:
        return self.brief.languages.target

    @cached_property
    def _known(self) -> Equivalents:
        return equivalents(self._language)

    @cached_property
    def _memory(self) -> SentenceMemory[list[Rendering]]:
        return SentenceMemory(self._rendered)

    def _renderings(self, bitext: Bitext) -> list[list[Rendering]]:
        return self._memory.of(bitext) if self._applies else []

    def _rendered(self, bitext: Bitext, sentences: Sequence[int]) -> list[list[Rendering]]:
        forms = {*majority_relations(), *AMBIGUOUS, "whereas", "at the same time"}
        found = find_connectives(SourceText.of(bitext), forms, sentences=sentences)
        renderings = find_renderings(bitext, found, self._known)
        by_sentence = {n: list(here) for n, here in groupby(renderings, lambda one: one.connective.sentence)}
        return [by_sentence.get(sentence, []) for sentence in sentences]

    def _steered(self, sentence: int, pair: Pair, rendering: Rendering) -> Iterator[Proposal]:
        connective, lexicon = rendering.connective, self._known.lexicon
        assert rendering.span is not None
        for phrase in conjunctions_for(rendering, pair, lexicon) if connective.form in AMBIGUOUS else ():
            yield Proposal(
                (Change(sentence, replacement(pair.target.text, rendering.span, phrase, self._language)),),
                Suggestion(connective.span, (Choice(phrase),), "prefer"),
                rendering.phrase in lexicon.exchangeable,
                _merit(connective.chance_of(lexicon.can_render(phrase))),
            )

    def _fault(self, sentence: int, pair: Pair, rendering: Rendering) -> Fault:
        connective, lexicon, span = rendering.connective, self._known.lexicon, rendering.span
        assert span is not None
        sense, chance = likeliest(connective.senses, 2)
        relations = lexicon.relations[rendering.phrase]
        said = " or ".join(
            sorted({*map(_meaning, relations & {*map(relation, connective.senses)} or relations)})
        )
        meant = _meaning(relation(sense))
        message = f"“{connective.tokens}” gives {meant} here, but “{_shown(pair, rendering)}” gives {said}"
        is_clear = fit_of(rendering, self._known) < _WARNING_BELOW and is_literal(pair, rendering, lexicon)
        # Inside a sentence, "as" and its translations have too many uses to be changed unasked.
        is_sure = chance > _SURE_ABOVE and (connective.form != "as" or both_open(pair, rendering))
        best = next(self._steered(sentence, pair, rendering), None)
        return Fault(
            "connective",
            "warning" if is_clear else "note",
            message,
            sentence,
            span,
            connective.span,
            (Evidence(sentence, connective.span, span, f"{sense} ({chance:.0%})"),),
            best.changes if best else (),
            is_clear and is_sure and best is not None,
        )

    def _act_cases(self, bitext: Bitext, reference: Bitext | None) -> list[int]:
        if reference is None or not self._applies:
            return [0] * len(act.CASES)
        found = find_connectives(SourceText.of(reference), {*majority_relations(), *act.FORMS})
        ours, theirs = (find_renderings(one, found, self._known) for one in (bitext, reference))
        return act.case_counts(ours, theirs, self._known.lexicon)


def _merit(fit: float) -> dict[str, float]:
    return {SENSE: log(max(fit, _FLOOR))}


def _meaning(name: str) -> str:
    return _MEANINGS.get(name, f"a {name}")


def _shown(pair: Pair, rendering: Rendering) -> str:
    assert rendering.span is not None
    text = pair.target.text
    return text[rendering.span.start : rendering.span.end + text.startswith(("'", "’"), rendering.span.end)]
