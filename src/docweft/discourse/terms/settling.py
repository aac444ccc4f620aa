"""Which rendering a person has settled on, and the signs that it suits a new sentence too."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from math import log

from docweft.discourse.terms.occurrences import Occurrence, centre
from docweft.discourse.terms.renderings import bare, same_rendering
from docweft.discourse.terms.survey import Rendering, best_supported
from docweft.language.locales import trait

_HABIT = 4
_SAME_SPELLING = 0.8
_CLEAR_LEAD = 0.2


def spelling(rendering: Rendering) -> str:
    """Names and initials have no dictionary form: *ODS* is no plural."""
    [(written, _)] = Counter(str(one.target) for one in rendering.occurrences).most_common(1)
    is_name = rendering.wording.is_name and written[0].isupper()
    is_initials = written.isupper() and rendering.occurrences[0].source.text.isupper()
    return written if is_initials or (is_name and rendering.is_bare_name) else rendering.label


def settled_among(renderings: Sequence[Rendering]) -> Rendering | None:
    """Someone who varies a word has settled nothing."""
    if not (best := best_supported([one for one in renderings if not _is_misread(one)])):
        return None
    alike = sum(one.count for one in renderings if same_rendering(best.wording, one.wording))
    return best if 2 * alike > sum(one.count for one in renderings) else None


def signs_of(occurrence: Occurrence, settled: Rendering, model: Occurrence) -> dict[str, float]:
    """`model` is the person's use that is most like this one."""
    own, theirs = Rendering([occurrence], settled.grammar), spelling(settled)
    is_name = occurrence.word_class == "name"
    # Words of one stem often differ in meaning: blessure, blessé.
    is_derived = not is_name and len(occurrence.source) == 1 and same_rendering(settled.wording, own.wording)
    is_longer = bare(str(occurrence.target)) in bare(theirs)[:-3] or bare(own.label) in bare(theirs)[3:]
    return {
        "is_name": is_name,
        "established": log(min(settled.count, _HABIT)),
        "term_known": settled.is_known - own.is_known,
        "translated": _is_left_untranslated(own) - _is_left_untranslated(settled),
        "no_derivation": -is_derived,
        "no_longer_word": -is_longer,
        "no_compound": -any(len(settled.grammar.parts(word)) > 1 for word in theirs.split()),
        "no_modifier": -any(one.source.root.dep_ == "compound" for one in (occurrence, model)),
        "no_slip": -_may_be_a_slip(settled, own),
        "says_no_more": -all(map(_says_more, settled.occurrences)),
        "says_no_less": -_says_more(occurrence),
        "in_its_place": any(map(_is_in_its_place, settled.occurrences)) - 1,
        "draft_in_its_place": _is_in_its_place(occurrence) - 1,
        "sole_source": 5 * min(_lead(occurrence) - _CLEAR_LEAD, 0),
    }


def _is_left_untranslated(rendering: Rendering) -> bool:
    return rendering.is_copy and not rendering.is_bare_name


def _lead(occurrence: Occurrence) -> float:
    """By how much the rendering is nearer to the term than to any other word of the source."""
    vectors, words = occurrence.pair.source_vectors, occurrence.source
    if vectors is None:
        return 1.0
    alike = [float(centre(vectors[at : at + 1]) @ occurrence.target_vector) for at in range(len(vectors))]
    others = (
        one
        for word, one in zip(words.doc, alike, strict=True)
        if word.lemma != words.root.lemma and word not in words
    )
    return max(alike[words.start : words.end]) - max(others, default=0)


def _may_be_a_slip(settled: Rendering, own: Rendering) -> bool:
    """The draft's word, spelt a little otherwise: without its accents, or as no dictionary has it."""
    theirs, engines = spelling(settled), spelling(own)
    if bare(theirs) == bare(engines) and theirs.isascii() and not engines.isascii():
        return True
    is_respelt = SequenceMatcher(a=bare(theirs), b=bare(engines)).ratio() >= _SAME_SPELLING
    is_listed = all(map(own.grammar.is_word, theirs.split()))
    return (
        is_respelt and settled.count == 1 and not is_listed and not (settled.is_copy and settled.is_bare_name)
    )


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


def _is_in_its_place(occurrence: Occurrence) -> bool:
    """Whether the parse bears the link out."""
    assert occurrence.target
    word, rendering = occurrence.source.root, occurrence.target.root
    below = (other for one in word.children for other in occurrence.pair.targets_of(one))
    return word.dep_ == rendering.dep_ or any(one in rendering.children for one in below)


def _is_misread(rendering: Rendering) -> bool:
    [first, *others] = rendering.occurrences
    # The name is there as it is, so the link went to its neighbour; or an article has lost its apostrophe.
    is_beside = first.word_class == "name" and first.source.text in first.pair.target.text
    if (is_beside and first.source.text not in rendering.label) or re.match("[a-z] ", rendering.label):
        return True
    is_partial = len(first.lemmas) < len(first.source) and not trait(rendering.grammar.language, "compounds")
    return not others and (is_partial or (first.word_class == "name" and rendering.label.islower()))
