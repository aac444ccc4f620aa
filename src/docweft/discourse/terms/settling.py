"""Which rendering a person has settled on, and how far that binds a new sentence."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from docweft.discourse.terms.occurrences import Occurrence
from docweft.discourse.terms.renderings import bare, same_rendering
from docweft.discourse.terms.survey import Rendering, best_supported
from docweft.language.locales import trait
from docweft.language.pairs import Pair

_LEAST_LIKENESS = {"noun": 0.65, "name": 0.6, "adjective": 0.85}
"""Of a word in two sentences, for it to have the same sense."""
_FOR_A_DERIVATION = 0.9
"""Words of one stem often differ in meaning: *blessure*, *blessé*."""
_FOR_A_PASSING_WORD = 0.85
_FAR = 0.08
"""By how much less than the draft's word a free rendering fits the source's."""
_HABIT = 3
_LONGEST_PLAIN, _LEAST_LINKED = 15, 0.7
_SAME_SPELLING = 0.8
_LEAST_FIT = 0.5
"""Of a rendering seen once. Below it, only the parse or a close text tells a rare word from a wrong link."""


def spelling(rendering: Rendering) -> str:
    """Names and initials have no dictionary form: *ODS* is no plural."""
    [(written, _)] = Counter(str(one.target) for one in rendering.occurrences).most_common(1)
    is_name = rendering.wording.is_name and written[0].isupper()
    is_initials = written.isupper() and rendering.occurrences[0].source.text.isupper()
    return written if is_initials or (is_name and rendering.is_bare_name) else rendering.label


def settled_among(renderings: Sequence[Rendering], language: str, *, in_close_text: bool) -> Rendering | None:
    """Someone who varies a word has settled nothing."""
    best = best_supported([one for one in renderings if _is_trusted(one, language, in_close_text)])
    if not best:
        return None
    alike = sum(one.count for one in renderings if same_rendering(best.wording, one.wording))
    return best if 2 * alike > sum(one.count for one in renderings) else None


def is_deliberate(rendering: Rendering, *, in_close_text: bool) -> bool:
    """A habit is, and so is a word where the rest keeps to the source, as a corrected draft does.

    In a free translation, a word may have suited its own sentence alone.
    """
    return rendering.count >= _HABIT or in_close_text or any(map(is_plain, rendering.pairs))


def binds(
    settled: Rendering, occurrence: Occurrence, is_rare: Callable[[], bool], *, in_close_text: bool
) -> bool:
    """The encoder knows little of a rare word, such as *échoppe*, so its poor fit says nothing."""
    own = Rendering([occurrence], settled.grammar)
    if _lost_accents(settled, own) or (
        settled.count < _HABIT and _may_be_a_slip(settled, own, in_close_text)
    ):
        return False
    likeness = float(occurrence.source_vector @ settled.source_vector)
    if occurrence.word_class != "noun":
        return likeness >= _LEAST_LIKENESS[occurrence.word_class]
    if len(occurrence.source) == 1 and same_rendering(settled.wording, own.wording):
        return likeness >= _FOR_A_DERIVATION
    if in_close_text or settled.count >= _HABIT:
        return likeness >= _LEAST_LIKENESS["noun"]
    is_passing = settled.count == 1 and not is_deliberate(settled, in_close_text=in_close_text)
    is_free = settled.fit < own.fit - (0 if is_passing else _FAR) and not is_rare()
    if is_passing:
        return likeness >= _FOR_A_PASSING_WORD and not is_free
    return likeness >= (_FOR_A_PASSING_WORD if is_free else _LEAST_LIKENESS["noun"])


def is_plain(pair: Pair) -> bool:
    """Short, and nearly word for word."""
    for side, doc in enumerate((pair.source, pair.target)):
        words = {word.i for word in doc if not word.is_punct}
        if len(words.intersection(link[side] for link in pair.links)) < _LEAST_LINKED * len(words):
            return False
    return len(pair.source) <= _LONGEST_PLAIN


def _lost_accents(settled: Rendering, own: Rendering) -> bool:
    theirs, engines = spelling(settled), spelling(own)
    return bare(theirs) == bare(engines) and theirs.isascii() and not engines.isascii()


def _may_be_a_slip(settled: Rendering, own: Rendering, in_close_text: bool) -> bool:
    """A word that no dictionary has, a name spelt a little otherwise, or a description in a name's place."""
    spellings = spelling(settled), spelling(own)
    is_respelt = SequenceMatcher(a=bare(spellings[0]), b=bare(spellings[1])).ratio() >= _SAME_SPELLING
    is_listed, was_listed = (all(map(own.grammar.is_word, one.split())) for one in spellings)
    if is_respelt and was_listed and not is_listed:
        return True
    if not settled.wording.is_name:
        return (
            own.is_known and not settled.is_known and not is_deliberate(settled, in_close_text=in_close_text)
        )
    return not in_close_text and (is_respelt or str(settled.occurrences[0].target).islower())


def _says_more(occurrence: Occurrence) -> bool:
    """A noun beside the term has no word of its own, so it is in this one: city council, *mairie*."""
    head, pair = occurrence.source.root, occurrence.pair
    partners = [word for word in head.lefts if word.dep_ == "compound"]
    partners += (word for link in head.rights if link.lower_ == "of" for word in link.rights)
    return any(
        word.pos_ == "NOUN"
        and word not in occurrence.source
        and all(one in (occurrence.target or ()) for one in pair.targets_of(word))
        for word in partners
        if not trait(pair.target.lang_, "compounds")
    )


def _is_trusted(rendering: Rendering, language: str, in_close_text: bool) -> bool:
    """What was seen once may be a wrong link, or a free turn of phrase."""
    [first, *others] = rendering.occurrences
    # The name is there as it is, so the link went to its neighbour; or an article has lost its apostrophe.
    is_beside = first.word_class == "name" and first.source.text in first.pair.target.text
    if (is_beside and first.source.text not in rendering.label) or re.match("[a-z] ", rendering.label):
        return False
    if rendering.count < _HABIT and all(map(_says_more, rendering.occurrences)):
        return False
    if others or not first.target or not rendering.form:
        return bool(others)
    is_partial = len(first.lemmas) < len(first.source) and not trait(language, "compounds")
    is_described = first.word_class == "name" and rendering.form.islower()
    if is_partial or is_described or first.word_class == "adjective":
        return False
    is_in_its_place = first.source.root.dep_ == first.target.root.dep_ or any(
        word in first.target.root.children
        for one in first.source.root.children
        for word in first.pair.targets_of(one)
    )
    return rendering.fit >= _LEAST_FIT or is_in_its_place or in_close_text
