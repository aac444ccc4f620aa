"""What the user demands of a rendering, by glossary or by markup, as candidates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import log

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Candidate, Phenomenon, Severity
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms.occurrences import Occurrence, Projector
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.spotting import spot
from docweft.document import LanguagePair, Span
from docweft.engines.protocol import Choice, Suggestion
from docweft.language.inflection import grammar_for
from docweft.language.pairs import Pair, overlap, span_of

SUGGESTED = "suggestion_probability"
WEIGHTS = {SUGGESTED: 1.0}


def honours(pair: Pair, suggestion: Suggestion, languages: LanguagePair) -> int:
    """How often the translation has a suggested rendering, up to the times that the source has the words."""
    found = sum(len(spot(choice.text, pair.target, languages.target)) for choice in suggestion.choices)
    wanted = pair.source.text.lower().count(suggestion.span.of(pair.source.text).lower())
    return -found if suggestion.strength == "forbid" else min(found, wanted)


def required(
    replacer: Replacer,
    occurrence: Occurrence,
    choices: Sequence[Choice],
    message: str,
    severity: Severity = "error",
    rule: str = "glossary",
) -> Iterator[Candidate]:
    """For an occurrence that has none of the choices. Without any, there is only the finding."""
    span = occurrence.target_span or Span(0, len(occurrence.pair.target.text))
    finding = Candidate(
        "term",
        rule,
        message,
        occurrence.sentence,
        span,
        occurrence.source_span,
        required=severity,
        anchor=occurrence.source_span,
    )
    if not choices:
        yield finding
    for choice in choices:
        changes, is_regular = replacer.replace(occurrence, choice.text, required=True)
        signs = {SUGGESTED: log(max(choice.probability, 1e-9)), "regular": is_regular}
        suggestion = Suggestion(occurrence.source_span, (choice,), "require")
        yield replace(finding, changes=changes, signs=signs, suggestion=suggestion)


class Markup(Phenomenon):
    """The renderings that the user wrote into the source, by sentence."""

    name = "markup"
    weights = WEIGHTS

    def __init__(self, brief: Brief, suggestions: Mapping[int, Sequence[Suggestion]]) -> None:
        super().__init__(brief)
        self._suggestions, self._followers = suggestions, Followers(brief)

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        for suggestion, occurrence, kept in self._places(bitext):
            if not kept:
                replacer = Replacer(bitext, grammar_for(self.brief.languages.target), self._followers)
                yield from required(replacer, occurrence, suggestion.choices, "", rule="markup")

    def held(self, bitext: Bitext) -> Iterator[tuple[int, Span]]:
        return ((one.sentence, span) for _, one, kept in self._places(bitext) for span in kept)

    def _places(self, bitext: Bitext) -> Iterator[tuple[Suggestion, Occurrence, list[Span]]]:
        """With the words that honour each suggestion."""
        language = self.brief.languages.target
        for sentence, wanted in self._suggestions.items():
            pair = bitext[sentence]
            for suggestion in wanted:
                if words := pair.source.char_span(*suggestion.span, alignment_mode="expand"):
                    occurrence = Projector(pair, language).occurrence(sentence, words.text, "noun", words)
                    kept = [
                        span_of(one[0], one[-1])
                        for choice in suggestion.choices
                        for one in spot(choice.text, pair.target, language)
                        if occurrence.target is None or overlap(one, occurrence.target)
                    ]
                    yield suggestion, occurrence, kept
