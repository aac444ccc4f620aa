"""Connectives: the translation joins its clauses by the relation that the source has."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from math import log

from docweft.discourse.classifiers import Classifier, of_kind
from docweft.discourse.connectives import act
from docweft.discourse.connectives.classifier import find_connectives, in_known_senses
from docweft.discourse.connectives.english import AMBIGUOUS, majority_relations
from docweft.discourse.connectives.equivalents import Equivalents, equivalents
from docweft.discourse.connectives.judging import both_open, fit_of, is_literal
from docweft.discourse.connectives.renderings import Rendering, find_renderings
from docweft.discourse.connectives.replacing import conjunctions_for, replacement
from docweft.discourse.connectives.senses import likeliest, relation
from docweft.discourse.coverage import covered, covers
from docweft.discourse.labels import SourceText
from docweft.discourse.phenomenon import Bitext, Candidate, Change, Evidence, Measure, Phenomenon
from docweft.discourse.remembering import SentenceMemory
from docweft.language.pairs import Pair

SENSE, IMPLICIT = "connective_sense", "connective_implicit"

_DOUBTFUL_BELOW = 0.4
"""The chance that the source has a sense that its rendering can express. Above it, nothing is proposed."""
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
    weights = {SENSE: 0.0, IMPLICIT: 0.0}  # noqa: RUF012

    def unchecked(self) -> str | None:
        if self._applies:
            return None
        return f"Connectives are checked only {covered('connectives.toml')}."

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        from docweft.discourse.connectives.implicit import implicit_forms

        for sentence, renderings in enumerate(self._renderings(bitext)):
            pair = bitext[sentence]
            for rendering in renderings:
                if fit_of(rendering, self._known) < _DOUBTFUL_BELOW:
                    yield from self._other_senses(sentence, pair, rendering)
            for rendering, edits in implicit_forms(pair, renderings, self._language):
                assert rendering.span is not None
                changes = tuple(Change(sentence, edit) for edit in edits)
                yield Candidate(
                    "connective",
                    "implicit-connective",
                    "",
                    sentence,
                    rendering.span,
                    None,
                    (),
                    changes,
                    {IMPLICIT: 1.0},
                )

    def measures(self) -> Iterator[Measure]:
        yield Measure("act", self._act_cases, act.act, True, needs_reference=True)
        yield Measure("act_decided", self._act_cases, act.act_decided, True, needs_reference=True)

    @property
    def _applies(self) -> bool:
        return covers(self.brief.languages, "connectives.toml")

    @property
    def _language(self) -> str:
        return self.brief.languages.target

    @cached_property
    def _known(self) -> Equivalents:
        return equivalents(self._language)

    @cached_property
    def _own(self) -> Classifier | None:
        own = of_kind(self.brief.classifiers, "connectives")
        return own and in_known_senses(own)

    @cached_property
    def _memory(self) -> SentenceMemory[list[Rendering]]:
        return SentenceMemory(self._rendered)

    def _renderings(self, bitext: Bitext) -> list[list[Rendering]]:
        return self._memory.of(bitext) if self._applies else []

    def _rendered(self, bitext: Bitext, sentences: Sequence[int]) -> list[list[Rendering]]:
        forms = {*majority_relations(), *AMBIGUOUS, "whereas", "at the same time"}
        found = find_connectives(SourceText.of(bitext), forms, sentences=sentences, own=self._own)
        renderings = find_renderings(bitext, found, self._known)
        by_sentence = {n: list(here) for n, here in groupby(renderings, lambda one: one.connective.sentence)}
        return [by_sentence.get(sentence, []) for sentence in sentences]

    def _other_senses(self, sentence: int, pair: Pair, rendering: Rendering) -> Iterator[Candidate]:
        connective, lexicon, span = rendering.connective, self._known.lexicon, rendering.span
        assert span is not None
        sense, chance = likeliest(connective.senses, 2)
        relations = lexicon.relations[rendering.phrase]
        said = " or ".join(
            sorted({*map(_meaning, relations & {*map(relation, connective.senses)} or relations)})
        )
        meant = _meaning(relation(sense))
        message = f"“{connective.tokens}” gives {meant} here, but “{_shown(pair, rendering)}” gives {said}"
        evidence = (Evidence(sentence, connective.span, span, f"{sense} ({chance:.0%})"),)
        signs = {
            SENSE: -log(max(fit_of(rendering, self._known), _FLOOR)),
            "clear_sense": -log(max(1 - chance, _FLOOR)),
            "connective_use": connective.probability,
            "literal": is_literal(pair, rendering, lexicon),
            # Inside a sentence, "as" and its translations have many other uses.
            "plain_use": connective.form != "as" or both_open(pair, rendering),
            "exchangeable": rendering.phrase in lexicon.exchangeable,
        }
        phrases = conjunctions_for(rendering, pair, lexicon) if connective.form in AMBIGUOUS else []
        # Conjunctions of one relation are all right, so they would only share the chance among them.
        changes = tuple(
            Change(sentence, replacement(pair.target.text, span, phrase, self._language))
            for phrase in phrases[:1]
        )
        yield Candidate(
            "connective",
            "connective-sense",
            message,
            sentence,
            span,
            connective.span,
            evidence,
            changes,
            signs,
        )

    def _act_cases(self, bitext: Bitext, reference: Bitext | None) -> list[int]:
        if reference is None or not self._applies:
            return [0] * len(act.CASES)
        found = find_connectives(SourceText.of(reference), {*majority_relations(), *act.FORMS})
        ours, theirs = (find_renderings(one, found, self._known) for one in (bitext, reference))
        return act.case_counts(ours, theirs, self._known.lexicon)


def _meaning(name: str) -> str:
    return _MEANINGS.get(name, f"a {name}")


def _shown(pair: Pair, rendering: Rendering) -> str:
    assert rendering.span is not None
    text = pair.target.text
    return text[rendering.span.start : rendering.span.end + text.startswith(("'", "’"), rendering.span.end)]
