"""Whether a rendering says what its connective means. What cannot be judged passes."""

from docweft.discourse.connectives.english import AMBIGUOUS
from docweft.discourse.connectives.equivalents import Equivalents
from docweft.discourse.connectives.features import SUBJECTS, clauses, ends_a_comparison
from docweft.discourse.connectives.lexicon import Lexicon
from docweft.discourse.connectives.renderings import Rendering, tokens_in
from docweft.discourse.connectives.senses import relation
from docweft.language.pairs import Pair

_CLEAR_USE = 0.6
_CLEAR_CAUSE = 0.9


def fit_of(rendering: Rendering, known: Equivalents) -> float:
    """How likely the source is to have a sense that the rendering can express."""
    if rendering.kind != "connective" or not _can_judge(rendering, known):
        return 1.0
    return rendering.connective.chance_of(known.lexicon.can_render(rendering.phrase))


def is_literal(pair: Pair, rendering: Rendering, lexicon: Lexicon) -> bool:
    """Whether a conjunction renders an ambiguous one, clause for clause, in one of its senses."""
    assert rendering.span is not None
    connective, words = rendering.connective, tokens_in(pair.target, rendering.span)
    if connective.form not in AMBIGUOUS or connective.probability < _CLEAR_USE:
        return False
    if rendering.phrase not in lexicon.exchangeable or not _is_another_sense(rendering, lexicon):
        return False
    has_subject = any(child.dep_ in SUBJECTS for child in clauses(connective.candidate).own.children)
    if not has_subject or words.stop >= len(pair.target) or pair.target[words.stop].text == ",":
        return False
    if connective.form != "as" or both_open(pair, rendering):
        return True
    is_conjunction = pair.target[words[-1]].pos_ == "SCONJ" and rendering.linked
    return is_conjunction and connective.chance_of(["cause"]) > _CLEAR_CAUSE


def both_open(pair: Pair, rendering: Rendering) -> bool:
    """Whether the connective and its rendering each open their sentence."""
    from docweft.language.inflection.rewriting import opens_sentence

    assert rendering.span is not None
    first = tokens_in(pair.target, rendering.span).start
    return opens_sentence(pair.source, rendering.connective.tokens.start) and opens_sentence(
        pair.target, first
    )


def _is_another_sense(rendering: Rendering, lexicon: Lexicon) -> bool:
    """Whether the English word could mean what the rendering says. If not, the translator chose freely."""
    return not lexicon.relations[rendering.phrase].isdisjoint(map(relation, rendering.connective.senses))


def _can_judge(rendering: Rendering, known: Equivalents) -> bool:
    connective, phrase, lexicon = rendering.connective, rendering.phrase, known.lexicon
    # "And" leaves the relation open.
    if (connective.form, phrase) in known.added or "conjunction" in lexicon.relations[phrase]:
        return False
    is_conjunction = phrase in lexicon.exchangeable
    if connective.form not in AMBIGUOUS:
        is_unheard_of = phrase not in known.of(connective.form) and not _is_another_sense(rendering, lexicon)
        return is_conjunction and is_unheard_of and rendering.linked and connective.tokens[-1].tag_ == "IN"
    if connective.form == "as" and ends_a_comparison(connective.candidate):
        return False
    # Adverbs and prepositions have many other uses, so they count only as the word's usual translations.
    is_usual = rendering.linked and known.usual_sources.get(phrase) == connective.form
    return is_conjunction or (is_usual and _is_another_sense(rendering, lexicon))
