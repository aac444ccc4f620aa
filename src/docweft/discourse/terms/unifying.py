"""Offers the search each rendering of a split term in each place where it might do."""

from collections.abc import Iterator, Sequence
from math import inf, log

import numpy as np

from docweft.discourse.genres import steadiness
from docweft.discourse.phenomenon import Change, Proposal, Slot
from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.renderings import same_rendering
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.requirements import OWNER
from docweft.discourse.terms.senses import same_sense
from docweft.discourse.terms.survey import Rendering, Term
from docweft.engines.protocol import Choice, Suggestion
from docweft.search.problem import CountTable

CONSISTENCY, SENSE, FIT, KNOWN = "term_consistency", "term_sense", "term_fit", "term_known"
NAME, SETTLED, WHOLE = "name_kept", "term_settled", "term_whole"
WEIGHTS = {CONSISTENCY: 6.9, SENSE: 5.2, FIT: 6.4, WHOLE: 0.35, KNOWN: 7.4, NAME: 20.0, SETTLED: 11.5}

_LEAST_CHANCE = 0.15
_MOST_RIVALS = 3
_LEAST_SUPPORT = 0.35
"""Of the best rendering's. Scoring a rarer one in every place costs much, and it hardly ever wins."""
_PLAIN_SYNONYMS, _SYNONYMY_WORTH, _COUNT_WORTH = 0.4, 13.0, 2.0
_CLEAR_MAJORITY = 3


def term_slots(replacer: Replacer, term: Term, settled: Rendering | None) -> Iterator[Slot]:
    """`settled` is the rendering of a longer text that this one is a part of."""
    best = term.preferred
    rivals = [
        one for one in term.renderings if best and one.form and one.support >= _LEAST_SUPPORT * best.support
    ]
    if settled:
        rivals = [one for one in term.renderings if _is_like(one, settled) and one.form][:1] or [settled]
    for own in term.renderings:
        for occurrence in own.occurrences:
            proposals = [Proposal(scores=_merits(occurrence, own, settled), counted_as=(term, own))]
            for rival in rivals[:_MOST_RIVALS]:
                if _may_replace(rival, own) and (
                    proposal := _proposal(replacer, term, occurrence, rival, settled)
                ):
                    proposals.append(proposal)
            yield Slot(OWNER, occurrence.sentence, occurrence.target_span, tuple(proposals))


def _may_replace(rival: Rendering, own: Rendering) -> bool:
    if rival is own or rival.is_kept_name or not own.is_known:
        return rival is not own
    if own.is_copy and own.is_bare_name and rival.label[0].islower():
        return False
    if rival.wording.is_name and _is_made_up(rival) and not _is_made_up(own):
        return False
    if not rival.is_known:
        return rival.count > 2 * own.count  # a coinage needs a clear lead over a word of the language
    if rival.is_copy and not rival.is_bare_name:
        return rival.count > own.count  # it may be a loan word, or just untranslated
    return _CLEAR_MAJORITY * rival.count > own.count


def _is_made_up(name: Rendering) -> bool:
    """Neither the source's spelling nor the dictionary's: *Jakobs* for Jacobs, *Catalonie*."""
    words = (word for word in name.label.split() if not any(word in text for text in name.source_texts))
    return not all(map(name.grammar.is_word, words))


def _proposal(
    replacer: Replacer, term: Term, occurrence: Occurrence, rival: Rendering, settled: Rendering | None
) -> Proposal | None:
    chance = same_sense(occurrence, rival)
    if chance < _LEAST_CHANCE or not rival.form or not occurrence.keeps_word_class:
        return None
    changes, sure = replacer.replace(occurrence, rival.form)
    if not changes or (occurrence.shared and (term.word_class == "name" or not _are_words(changes, rival))):
        return None
    # A much shorter word tends to say less: Verkehrsministerium is no rendering of "transport" alone.
    growth = len(rival.form) - len(str(occurrence.target))
    suggestion = Suggestion(occurrence.source_span, (Choice(rival.form, is_lemma=True),), "prefer")
    return Proposal(
        changes,
        suggestion,
        sure,
        {**_merits(occurrence, rival, settled), SENSE: chance - 1, WHOLE: min(growth, 0)},
        (term, rival),
        _least_gain(occurrence, rival),
    )


def _least_gain(occurrence: Occurrence, rival: Rendering) -> float:
    """The engine may object to a change only as far as the words are synonyms and the rival is established.

    Of the changes to a word that occurs just twice, a third would otherwise spoil a sound sentence.
    """
    if rival.is_kept_name:
        return -inf
    synonymy = float(occurrence.target_vector @ rival.target_vector)
    return _SYNONYMY_WORTH * (_PLAIN_SYNONYMS - synonymy) - _COUNT_WORTH * log(rival.count)


def _are_words(changes: Sequence[Change], rendering: Rendering) -> bool:
    """A compound that no dictionary has is worse than a variation."""
    return all(rendering.grammar.is_word(word) for one in changes for word in one.edit.replacement.split())


def _merits(occurrence: Occurrence, rendering: Rendering, settled: Rendering | None) -> dict[str, float]:
    return {
        FIT: rendering.fit_to(occurrence.source_vector),
        KNOWN: float(rendering.is_known),
        NAME: float(rendering.is_kept_name),
        SETTLED: float(settled is not None and _is_like(rendering, settled)),
    }


def _is_like(first: Rendering, second: Rendering) -> bool:
    return same_rendering(first.wording, second.wording)


def consistency(slots: Sequence[Slot], genre: str | None = None) -> CountTable:
    """Counts the occurrences that depart from their term's most used rendering."""
    pairs = [one.counted_as if slot.owner == OWNER else None for slot in slots for one in slot.proposals]
    sources: dict[object, int] = {}
    targets: dict[object, int] = {}
    counted = [pair for pair in pairs if pair]
    source_ids = [sources.setdefault(pair[0], len(sources)) for pair in counted]
    weights = [steadiness(genre, term.word_class) if isinstance(term, Term) else 1.0 for term in sources]
    return CountTable(
        CONSISTENCY,
        "minority",
        np.cumsum([0, *map(bool, pairs)], dtype=np.int32),
        np.array(source_ids, np.int32),
        np.array([targets.setdefault(pair, len(targets)) for pair in counted], np.int32),
        np.array(weights, np.float64),
    )
