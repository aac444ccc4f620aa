"""Puts another rendering in a term's place, and has the grammar follow, pronouns included."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Token

from docweft.discourse.phenomenon import Bitext, Change
from docweft.discourse.terms.occurrences import Occurrence
from docweft.language.inflection import Grammar, Substitution


class Replacement(NamedTuple):
    changes: tuple[Change, ...] = ()
    sure: bool = False


def replacement(bitext: Bitext, occurrence: Occurrence, form: str, grammar: Grammar) -> Replacement:
    """No changes if the occurrence has no words of its own to replace."""
    target, sure = occurrence.target, True
    if target is None:
        return Replacement()
    if occurrence.shared:
        compound = _compound_with(occurrence, form, grammar)
        if compound is None:
            return Replacement()
        form, sure = compound, False
    substitution = grammar.substitute(target, form)
    changes = [Change(occurrence.sentence, edit) for edit in substitution.edits]
    sure = sure and substitution.sure and occurrence.keeps_word_class
    if substitution.new.gender and substitution.old.gender not in (None, substitution.new.gender):
        for sentence, pronoun, is_certain in _pronouns(bitext, occurrence, substitution, grammar):
            following = grammar.regender(pronoun, substitution.new.gender) if is_certain else None
            sure = sure and following is not None and following.sure
            for edit in following.edits if following else ():
                if not any(one.sentence == sentence and one.edit.span.overlaps(edit.span) for one in changes):
                    changes.append(Change(sentence, edit))
    return Replacement(tuple(changes), sure)


def _compound_with(occurrence: Occurrence, form: str, grammar: Grammar) -> str | None:
    """The compound with the term's part exchanged: its last part if the term is a head, else its first."""
    if occurrence.target is None or len(occurrence.target) > 1 or " " in form:
        return None
    word = grammar.citation_form(occurrence.target)
    parts = grammar.parts(word)
    if len(parts) < 2:
        return None
    is_modifier = occurrence.source.root.dep_ in ("compound", "amod", "nmod")
    return grammar.replace_part(word, parts[0 if is_modifier else -1], form)


def _pronouns(
    bitext: Bitext, occurrence: Occurrence, substitution: Substitution, grammar: Grammar
) -> Iterator[tuple[int, Token, bool]]:
    """Later pronouns that may stand for the old word, up to the next sentence, and whether they surely do."""
    assert occurrence.target is not None
    old, rivals = substitution.old, 0
    for sentence in range(occurrence.sentence, min(occurrence.sentence + 2, len(bitext))):
        pair = bitext[sentence]
        for token in pair.target:
            is_earlier = sentence == occurrence.sentence and token.i < occurrence.target.end
            if token.pos_ == "NOUN" and not (is_earlier and token.i >= occurrence.target.start):
                if not is_earlier and any(
                    word.lemma == occurrence.source.root.lemma for word in pair.sources_of(token)
                ):
                    return
                rivals += grammar.features(token) == old
            elif not is_earlier and any(map(_stands_for_a_thing, pair.sources_of(token))):
                is_personal = token.pos_ == "PRON" and "Dem" not in token.morph.get("PronType", [])
                if is_personal and grammar.features(token) == old:
                    yield sentence, token, not rivals


def _stands_for_a_thing(pronoun: Token) -> bool:
    """English *it* or *they*, but not the empty subject of *it is clear that*."""
    if pronoun.pos_ != "PRON" or pronoun.lower_ not in ("it", "they", "them"):
        return False
    clauses = {child.dep_ for child in pronoun.head.children} & {"ccomp", "xcomp", "csubj", "relcl"}
    return pronoun.lower_ != "it" or pronoun.dep_ not in ("nsubj", "nsubjpass") or not clauses
