"""Two source terms that came out as one word: *contractor* and *subcontractor* both as *contratista*."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from docweft.discourse.phenomenon import Evidence, Fault, Proposal, Severity, Slot
from docweft.discourse.terms.occurrences import Occurrence, Projector
from docweft.discourse.terms.renderings import same_rendering
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.requirements import OWNER
from docweft.discourse.terms.survey import Rendering, Term
from docweft.engines.protocol import Choice, Suggestion
from docweft.language.inflection import grammar_for
from docweft.language.pairs import Pair

APART = "terms_apart"
WEIGHTS = {APART: 6.0}

_LEAST_FOR_A_NOTE = 3
_NEAREST = 8
"""In words. Farther apart, two terms may be one thing named twice for elegance."""
_SENTENCES_ASKED = 3


@dataclass(frozen=True)
class Merger:
    keeper: Term
    loser: Term
    """The term that the shared word suits less."""
    rendering: Rendering
    """The loser's uses of that word."""
    contrasted: bool
    """Whether some sentence sets the two side by side, which shows that they are two things."""


def find_mergers(terms: Sequence[Term]) -> list[Merger]:
    sharing: dict[tuple[str, ...], list[Term]] = defaultdict(list)
    for term in terms:
        usual = term.renderings[0] if term.renderings else None
        if term.word_class == "noun" and usual and usual.count > 1:
            sharing[usual.wording.lemmas].append(term)
    mergers = []
    for pair in (pair for alike in sharing.values() for pair in combinations(alike, 2)):
        if set(pair[0].key.split()) & set(pair[1].key.split()):
            continue  # a term and its short form
        if not all(term.renderings[0].form for term in pair):
            continue
        keeper, loser = sorted(pair, key=lambda term: (-term.renderings[0].fit, len(term.key)))
        contrasted = _are_contrasted(keeper.renderings[0], loser.renderings[0])
        if contrasted or min(term.renderings[0].count for term in pair) >= _LEAST_FOR_A_NOTE:
            mergers.append(Merger(keeper, loser, loser.renderings[0], contrasted))
    return mergers


def _are_contrasted(first: Rendering, second: Rendering) -> bool:
    by_sentence = defaultdict(list)
    for occurrence in first.occurrences:
        by_sentence[occurrence.sentence].append(occurrence)
    return any(
        one.target_span != other.target_span
        and abs(one.source.start - other.source.start) <= _NEAREST
        and _clause(one) == _clause(other)
        for other in second.occurrences
        for one in by_sentence[other.sentence]
    )


def _clause(occurrence: Occurrence) -> int:
    head = occurrence.source.root
    return next((token.i for token in head.ancestors if token.pos_ in ("VERB", "AUX")), -1)


def merger_faults(merger: Merger) -> Iterator[Fault]:
    evidence = tuple(
        Evidence(one.sentence, one.source_span, one.target_span, merger.rendering.label)
        for term in (merger.keeper, merger.loser)
        for one in term.renderings[0].occurrences
    )
    message = (
        f"“{merger.loser.source_form}” and “{merger.keeper.source_form}” are both “{merger.rendering.label}”"
    )
    first = merger.rendering.occurrences[0]
    assert first.target_span is not None
    severity: Severity = "warning" if merger.contrasted else "note"
    yield Fault("term", severity, message, first.sentence, first.target_span, first.source_span, evidence)


def doubted(merger: Merger) -> list[int]:
    return (
        [one.sentence for one in merger.rendering.occurrences[:_SENTENCES_ASKED]] if merger.contrasted else []
    )


def other_forms(
    occurrences: Sequence[Occurrence], alternatives: Mapping[int, Sequence[Pair]], language: str
) -> list[str]:
    """Other renderings of these occurrences, from the engine's next best translations."""
    forms: dict[tuple[str, ...], str] = {}
    for occurrence in occurrences:
        for pair in alternatives.get(occurrence.sentence, ()):
            other = Projector(pair, language).occurrence(
                occurrence.sentence, occurrence.term, occurrence.word_class, occurrence.source
            )
            is_other = not same_rendering(other.wording, occurrence.wording)
            if other.target and other.keeps_word_class and not other.shared and is_other:
                forms.setdefault(other.lemmas, grammar_for(language).citation_form(other.target))
    return [form for form in forms.values() if all(map(grammar_for(language).is_word, form.split()))]


def merger_slots(
    replacer: Replacer, merger: Merger, alternatives: Mapping[int, Sequence[Pair]]
) -> Iterator[Slot]:
    grammar, loser = merger.rendering.grammar, merger.loser
    forms = [one.form for one in loser.renderings[1:] if one.form]
    forms = list(
        dict.fromkeys(forms + other_forms(merger.rendering.occurrences, alternatives, grammar.language))
    )[:3]
    for own in loser.renderings:
        for occurrence in own.occurrences:
            proposals = [
                Proposal(scores={APART: float(own is not merger.rendering)}, counted_as=(loser, own.label))
            ]
            for form in forms:
                changes, sure = replacer.replace(occurrence, form)
                if changes and form != own.form:
                    suggestion = Suggestion(occurrence.source_span, (Choice(form, is_lemma=True),), "prefer")
                    proposals.append(Proposal(changes, suggestion, sure, {APART: 1.0}, (loser, form)))
            yield Slot(OWNER, occurrence.sentence, occurrence.target_span, tuple(proposals))
