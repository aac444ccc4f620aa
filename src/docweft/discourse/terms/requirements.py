"""What the user demands of a rendering, by glossary or by markup, as slots for the search."""

from collections.abc import Iterator, Mapping, Sequence
from math import log

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext, Proposal, Slot
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms.occurrences import Occurrence, Projector
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.spotting import spot
from docweft.document import LanguagePair
from docweft.engines.protocol import Choice, Suggestion
from docweft.language.inflection import grammar_for
from docweft.language.pairs import Pair, overlap

OWNER = "term"
MET, SUGGESTED = "requirements_met", "suggestion_probability"
WEIGHTS = {MET: 1000.0, SUGGESTED: 1.0}


def honours(pair: Pair, suggestion: Suggestion, languages: LanguagePair) -> int:
    """How often the translation has a suggested rendering, up to the times that the source has the words."""
    found = sum(len(spot(choice.text, pair.target, languages.target)) for choice in suggestion.choices)
    wanted = pair.source.text.lower().count(suggestion.span.of(pair.source.text).lower())
    return -found if suggestion.strength == "forbid" else min(found, wanted)


def required_slot(replacer: Replacer, occurrence: Occurrence, choices: Sequence[Choice]) -> Slot:
    """For an occurrence that has none of the choices."""
    proposals = [Proposal()]
    for choice in choices:
        changes, sure = replacer.replace(occurrence, choice.text)
        scores = {MET: 1.0 if changes else 0.5, SUGGESTED: log(max(choice.probability, 1e-9))}
        suggestion = Suggestion(occurrence.source_span, (choice,), "require")
        proposals.append(
            Proposal(changes, suggestion, sure and bool(changes), scores, (occurrence.term, choice.text))
        )
    return Slot(OWNER, occurrence.sentence, occurrence.target_span, tuple(proposals))


def suggested_slots(
    bitext: Bitext, suggestions: Mapping[int, Sequence[Suggestion]], languages: LanguagePair
) -> Iterator[Slot]:
    if not suggestions:
        return
    replacer = Replacer(bitext, grammar_for(languages.target), Followers(Brief(languages)))
    for sentence, wanted in suggestions.items():
        pair = bitext[sentence]
        for suggestion in wanted:
            words = pair.source.char_span(*suggestion.span, alignment_mode="expand")
            if not words:
                continue
            occurrence = Projector(pair, languages.target).occurrence(sentence, words.text, "noun", words)
            target = occurrence.target
            found = [
                one
                for choice in suggestion.choices
                for one in spot(choice.text, pair.target, languages.target)
            ]
            if any(target is None or overlap(one, target) for one in found):
                yield Slot(OWNER, sentence, occurrence.target_span, (Proposal(),))
            else:
                yield required_slot(replacer, occurrence, suggestion.choices)
