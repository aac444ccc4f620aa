"""Two source terms that came out as one word: *contractor* and *subcontractor* both as *contratista*."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import log

from docweft.discourse.phenomenon import Candidate, Evidence
from docweft.discourse.terms.occurrences import Occurrence, Projector
from docweft.discourse.terms.renderings import same_rendering
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.survey import Rendering, Term
from docweft.language.inflection import grammar_for
from docweft.language.pairs import Pair

APART = "terms_apart"
WEIGHTS = {APART: 0.0}

_LEAST_UNCONTRASTED = 3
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
        if (term.word_class == "noun" or _is_a_party(term)) and usual and usual.count > 1:
            sharing[usual.wording.lemmas].append(term)
    mergers = []
    for pair in (pair for alike in sharing.values() for pair in combinations(alike, 2)):
        if set(pair[0].key.lower().split()) & set(pair[1].key.lower().split()):
            continue  # a term and its short form
        if not all(term.renderings[0].form for term in pair):
            continue
        keeper, loser = sorted(pair, key=lambda term: (-term.renderings[0].fit, len(term.key)))
        contrasted = _are_contrasted(keeper.renderings[0], loser.renderings[0])
        if contrasted or min(term.renderings[0].count for term in pair) >= _LEAST_UNCONTRASTED:
            mergers.append(Merger(keeper, loser, loser.renderings[0], contrasted))
    return mergers


def _is_a_party(term: Term) -> bool:
    return all(one.is_defined_term or one.is_in_capitals for one in term.occurrences)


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


def merger_candidates(
    replacer: Replacer, merger: Merger, alternatives: Mapping[int, Sequence[Pair]]
) -> Iterator[Candidate]:
    """The finding, which has no edit; and for a draft, the loser's other renderings in each of its places."""
    keeper, loser, shared = merger.keeper, merger.loser, merger.rendering
    evidence = tuple(
        Evidence(one.sentence, one.source_span, one.target_span, shared.label)
        for term in (keeper, loser)
        for one in term.renderings[0].occurrences
    )
    signs = {
        APART: merger.contrasted,
        "often": log(min(shared.count, keeper.renderings[0].count, 8)),
        "always": all(len(term.renderings) == 1 for term in (keeper, loser)),
        "worse_fit": 5 * (keeper.renderings[0].fit - shared.fit),
    }
    message = f"“{loser.source_form}” and “{keeper.source_form}” are both “{shared.label}”"
    first = shared.occurrences[0]
    assert first.target_span is not None
    yield Candidate(
        "term",
        "merged-terms",
        message,
        first.sentence,
        first.target_span,
        first.source_span,
        evidence,
        (),
        signs,
        # Capitals are the source's own word that these are two things.
        required="warning" if merger.contrasted and _is_a_party(keeper) and _is_a_party(loser) else None,
    )
    forms = [one.form for one in loser.renderings[1:] if one.form]
    forms += other_forms(shared.occurrences, alternatives, shared.grammar.language)
    for form in forms[:1] if merger.contrasted else ():
        for one in shared.occurrences:
            changes, is_regular = replacer.replace(one, form)
            if changes and one.target_span:
                yield Candidate(
                    "term",
                    "term-apart",
                    "",
                    one.sentence,
                    one.target_span,
                    None,
                    (),
                    changes,
                    signs | {"regular": is_regular},
                )
