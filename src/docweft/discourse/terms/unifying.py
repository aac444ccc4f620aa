"""Proposes each rendering of a split term in each place that has another.

Good translators vary about one repeated noun in four, so a split alone proves nothing. The signs say whether
the sense is the same, which rendering leads, and how literal the translation is otherwise.
"""

from collections.abc import Iterator
from math import log

from docweft.discourse.genres import steadiness
from docweft.discourse.phenomenon import Bitext, Candidate, Evidence, Shift
from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.renderings import same_rendering
from docweft.discourse.terms.replacing import Replacer
from docweft.discourse.terms.senses import same_sense
from docweft.discourse.terms.survey import Rendering, Term
from docweft.discourse.terms.usage import usual_closeness
from docweft.language.embedding import cosines, embedder

RULE = "split-term"
WEIGHTS = dict.fromkeys(
    ("term_consistency", "term_sense", "term_fit", "term_whole", "term_known", "name_kept", "term_settled"),
    0.0,
)

_MOST_RIVALS = 2
_LEAST_SUPPORT = 0.35
"""Of the best rendering's. Weighing a rarer one in every place costs much, and it hardly ever wins."""
_LEAST_LIKENESS = 0.6
_CLEAR_MAJORITY, _MANY = 3, 8
_LITERAL, _PRIOR_WORDS = 0.13, 100
_LONGEST_ACRONYM = 7


def literalness_of(bitext: Bitext, language: str) -> float:
    """By how much more of its words have a counterpart than is usual in professional translation.

    A few sentences cannot show that their translator is a free one, so they count as literal.
    """
    words = sum(max(len(pair.source), len(pair.target)) for pair in bitext)
    surplus = sum(len(pair.links) for pair in bitext) - usual_closeness(language) * words
    return min((surplus / _LITERAL + _PRIOR_WORDS) / (words + _PRIOR_WORDS), 1)


def split_candidates(
    replacer: Replacer, term: Term, settled: Rendering | None, signs: dict[str, float], genre: str | None
) -> Iterator[Candidate]:
    """`settled` is the rendering of a longer text that this one is a part of. `signs` are the document's."""
    best = term.preferred
    rivals = [
        one for one in term.renderings if best and one.form and one.support >= _LEAST_SUPPORT * best.support
    ]
    rivals = [settled] if settled else sorted(rivals, key=lambda one: -one.support)[:_MOST_RIVALS]
    evidence = tuple(
        Evidence(one.sentence, one.source_span, one.target_span, rendering.label)
        for rendering in term.renderings
        for one in rendering.occurrences
    )
    signs = signs | {
        "term_consistency": 1.0,
        "term_settled": settled is not None,
        "held_by_genre": steadiness(genre, term.word_class),
        "is_name": term.word_class == "name",
        "several_words": " " in term.key,
        "two_renderings": len(term.renderings) <= 2,
    }
    for own, rival in (
        (own, rival) for own in term.renderings for rival in rivals if _may_replace(rival, own)
    ):
        assert rival.form
        times = "once" if rival.count == 1 else f"{rival.count} times"
        message = f"“{term.source_form}” is “{own.label}” here, but “{rival.label}” {times} elsewhere"
        for one in own.occurrences:
            if one.target_span is None or not one.keeps_word_class or not _may_mean_the_same(one, rival):
                continue
            changes, is_regular = replacer.replace(one, rival.form)
            words = (word for change in changes for word in change.edit.replacement.split())
            # A compound that no dictionary has is worse than a variation.
            if one.shared and (term.word_class == "name" or not all(map(rival.grammar.is_word, words))):
                changes = ()
            yield Candidate(
                "term",
                RULE,
                message,
                one.sentence,
                one.target_span,
                one.source_span,
                evidence,
                changes,
                signs
                | _rendering_signs(own, rival)
                | _place_signs(one, own, rival)
                | {
                    "regular": is_regular,
                    "mendable": -(not changes),
                    "subject": signs["subject"] * _standing(own, rival),
                },
                shift=Shift((term.key, own.label), (term.key, rival.label)),
            )


def _may_replace(rival: Rendering, own: Rendering) -> bool:
    if rival.form and rival.is_kept_name and all(one.gained_article for one in own.occurrences):
        return True
    if not rival.form or same_rendering(rival.wording, own.wording):
        return False
    if rival.is_kept_name or not own.is_known:
        return True
    if own.is_copy and own.is_bare_name and rival.label[0].islower():
        return False
    if rival.wording.is_name and _is_made_up(rival) and not _is_made_up(own):
        return False
    return _CLEAR_MAJORITY * rival.count >= own.count


def _standing(own: Rendering, rival: Rendering) -> float:
    """That a text names its subject with care speaks only for the rendering that leads."""
    if rival.count > own.count or rival.is_kept_name or not own.is_known:
        return 1.0
    return 0.5 if rival.count == own.count else 0.0


def _is_made_up(name: Rendering) -> bool:
    """Neither the source's spelling nor the dictionary's: *Jakobs* for Jacobs, *Catalonie*."""
    words = (word for word in name.label.split() if not any(word in text for text in name.source_texts))
    return not all(map(name.grammar.is_word, words))


def _may_mean_the_same(occurrence: Occurrence, rival: Rendering) -> bool:
    if occurrence.is_a_measure or (rival.occurrences and all(one.is_a_measure for one in rival.occurrences)):
        return False
    if occurrence.word_class == "name":
        # Writers switch between a name and its initials at will.
        return _is_acronym(str(occurrence.target)) == _is_acronym(rival.label)
    return float(occurrence.source_vector @ rival.source_vector) >= _LEAST_LIKENESS


def _translates_the_name(occurrence: Occurrence) -> bool:
    """*Le chasseur* for Hunter is a slip, but *le président* for Trump is a choice."""
    name, noun = embedder().embed([[occurrence.source.text.lower()], [str(occurrence.target)]])
    return float(cosines(name, noun)[0, 0]) >= _LEAST_LIKENESS


def _is_acronym(name: str) -> bool:
    return name.isupper() and len(name) <= _LONGEST_ACRONYM


def _rendering_signs(own: Rendering, rival: Rendering) -> dict[str, float]:
    return {
        "established": log(min(rival.count, _MANY)),
        # Someone who varies on purpose does so more than once.
        "stray": -log(min(own.count, _MANY)),
        "term_known": rival.is_known - own.is_known,
        "good_rendering": 4 * rival.fit,
        # A copy may be a loan word, or just untranslated.
        "translated": (own.is_copy and not own.is_bare_name) - (rival.is_copy and not rival.is_bare_name),
        # Translators keep a name as it is, or translate it, on purpose.
        "name_not_kept": -(own.is_copy and own.is_bare_name),
        "alike_in_words": -abs(len(own.wording.lemmas) - len(rival.wording.lemmas)),
    }


def _place_signs(occurrence: Occurrence, own: Rendering, rival: Rendering) -> dict[str, float]:
    pair, word, is_name = occurrence.pair, occurrence.source, occurrence.word_class == "name"
    synonymy = float(occurrence.target_vector @ rival.target_vector)
    fit = rival.fit_to(occurrence.source_vector) - own.fit_to(occurrence.source_vector)
    is_said_twice = pair in rival.pairs
    return {
        "name_kept": rival.is_kept_name and occurrence.gained_article,
        "name_translated": -(rival.is_kept_name and not _translates_the_name(occurrence)),
        "term_sense": same_sense(occurrence, rival),
        # A name means one thing throughout, and its renderings need not resemble each other.
        "synonymy": 5 * (max(synonymy, 0.6) if is_name else synonymy),
        "term_fit": 5 * max(fit, 0),
        "no_worse_fit": 5 * min(fit, 0),
        # A much shorter word tends to say less: Verkehrsministerium is no rendering of "transport" alone.
        "term_whole": max(min(len(rival.form or "") - len(str(occurrence.target)), 0), -_MANY) / 4,
        "own_word": not occurrence.shared,
        "literal_sentence": 2 * len(pair.links) / len(pair.source),
        "unmodified": -(
            word.root.dep_ == "compound"
            or any(one.dep_ in ("compound", "amod") and one not in word for one in word.root.lefts)
        ),
        "said_once": not is_said_twice,
        # They describe a name (*ce pays*) and gloss it (*la orquesta*) on purpose, too.
        "not_described": -(is_name and occurrence.gained_article and not rival.is_kept_name),
    }
