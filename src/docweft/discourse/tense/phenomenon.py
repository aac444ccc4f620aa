"""Tense: a simple past becomes a perfective past where it tells an event, and an imperfect elsewhere."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import log
from typing import TYPE_CHECKING, NamedTuple

from docweft.discourse.classifiers import of_kind
from docweft.discourse.coverage import covered, covers
from docweft.discourse.labels import SourceText
from docweft.discourse.phenomenon import Bitext, Candidate, Change, Measure, Phenomenon
from docweft.discourse.rates import percentage
from docweft.discourse.remembering import SentenceMemory
from docweft.discourse.tense.classifier import narrativity, presentness
from docweft.discourse.tense.english import VerbPhrase, simple_pasts, verb_phrases
from docweft.discourse.tense.target import target_verb
from docweft.language.inflection.conjugation import readings
from docweft.language.inflection.tenses import PERFECT, PRESENT, PRETERITE, TargetVerb
from docweft.language.locales import trait
from docweft.language.pairs import Pair, span_of

if TYPE_CHECKING:
    from spacy.tokens import Doc

NARRATIVITY = "tense_narrativity"

_DOUBTFUL_BELOW = 0.2
"""Where the classifier finds the translation's tense likelier than this, nothing is proposed."""
_FLOOR = 0.005


class Past(NamedTuple):
    phrase: VerbPhrase
    verb: TargetVerb
    fit: float
    """How likely the verb is to have the right tense."""
    wants_perfective: bool
    """If it has not."""
    rival_fit: float


class Tense(Phenomenon):
    name = "tense"
    weights = {NARRATIVITY: 0.0}  # noqa: RUF012

    def unchecked(self) -> str | None:
        if self._applies or not trait(self._language, "past_has_aspect"):
            return None
        return f"Past tenses are checked only {covered('tense.toml')}."

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        for past, changes in self._doubtful(bitext):
            phrase, verb = past.phrase, past.verb
            source_span = span_of(phrase.verbs[0], phrase.main)
            source, target = source_span.of(phrase.main.doc.text), verb.span.of(verb.finite.doc.text)
            meant = "tell an event" if past.wants_perfective else "describe a past state or habit"
            said = "tells an event" if verb.is_perfective else f"is in the {verb.tense}"
            message = f"“{source}” seems to {meant}, but “{target}” {said}"
            signs = {
                NARRATIVITY: log(max(past.rival_fit, _FLOOR) / max(past.fit, _FLOOR)),
                "is_present": verb.tense == PRESENT,
                "is_perfective": bool(verb.is_perfective),
            }
            yield Candidate(
                "tense", "past-tense", message, phrase.sentence, verb.span, source_span, (), changes, signs
            )

    def measures(self) -> Iterator[Measure]:
        past = partial(self._agreement, simple_pasts, lambda verb: verb.is_perfective)
        yield Measure("past_tense", past, percentage, True, needs_reference=True)
        every = partial(self._agreement, verb_phrases, lambda verb: verb.is_perfective or verb.tense)
        yield Measure("tense", every, percentage, True, needs_reference=True)

    @property
    def _applies(self) -> bool:
        return covers(self.brief.languages, "tense.toml")

    @property
    def _language(self) -> str:
        return self.brief.languages.target

    @cached_property
    def _memory(self) -> SentenceMemory[list[Past]]:
        return SentenceMemory(self._pasts)

    def _pasts(self, bitext: Bitext, sentences: Sequence[int]) -> list[list[Past]]:
        found = [
            (phrase, verb)
            for number in sentences
            for phrase in simple_pasts(number, bitext[number].source)
            for verb in [target_verb(bitext[number], phrase, self._language)]
            if verb and (verb.is_perfective is not None or self._is_plainly_present(verb))
            if not _is_dictated(phrase, verb)
        ]
        text = SourceText.of(bitext)
        own = of_kind(self.brief.classifiers, "narrativity")
        chances = narrativity(text, [phrase for phrase, _ in found], self._language, own)
        presents = iter(presentness(text, [phrase for phrase, verb in found if verb.tense == PRESENT]))
        pasts: dict[int, list[Past]] = {number: [] for number in sentences}
        for (phrase, verb), chance in zip(found, chances, strict=True):
            if verb.tense == PRESENT:
                fit = next(presents)
                past = Past(phrase, verb, fit, chance > 0.5, (1 - fit) * max(chance, 1 - chance))
            else:
                fit = chance if verb.is_perfective else 1 - chance
                past = Past(phrase, verb, fit, not verb.is_perfective, 1 - fit)
            pasts[phrase.sentence].append(past)
        return list(pasts.values())

    def _is_plainly_present(self, verb: TargetVerb) -> bool:
        """*Dit* may be a passé simple, or a participle."""
        return verb.tense == PRESENT and not any(
            slot[0] in "JK" for _, slot in readings(verb.finite, self._language)
        )

    def _doubtful(self, bitext: Bitext) -> Iterator[tuple[Past, tuple[Change, ...]]]:
        from docweft.discourse.tense.recasting import recast

        pasts = [past for some in self._memory.of(bitext) for past in some] if self._applies else []
        tenses = [past.verb.tense for past in pasts]
        literary = tenses.count(PRETERITE) > tenses.count(PERFECT)
        for past in pasts:
            if past.fit < _DOUBTFUL_BELOW:
                edits = recast(past.verb, self._language, perfective=past.wants_perfective, literary=literary)
                yield past, tuple(Change(past.phrase.sentence, edit) for edit in edits)

    def _agreement(
        self,
        phrases_of: "Callable[[int, Doc], Iterable[VerbPhrase]]",
        aspect: Callable[[TargetVerb], object],
        bitext: Bitext,
        reference: Bitext | None,
    ) -> tuple[int, int]:
        """Of the verbs to which the reference gives an `aspect`, how many have the same."""
        same = total = 0
        for number, (ours, theirs) in enumerate(zip(bitext, reference or (), strict=False)):
            for phrase in phrases_of(number, theirs.source) if self._applies else ():
                verb, wanted = (target_verb(pair, phrase, self._language) for pair in (ours, theirs))
                if wanted and aspect(wanted) is not None:
                    total += 1
                    same += verb is not None and aspect(verb) == aspect(wanted)
        return same, total


def _is_dictated(phrase: VerbPhrase, verb: TargetVerb) -> bool:
    """A condition, reported speech and "still" allow the imperfect or the present, whatever the event."""
    main = phrase.main
    words = {child.lower_ for child in main.children}
    is_reported = main.dep_ == "ccomp" and main.head.i < main.i and main.head.tag_ == "VBD"
    return bool(words & {"if", "unless"}) or (not verb.is_perfective and (is_reported or "still" in words))
