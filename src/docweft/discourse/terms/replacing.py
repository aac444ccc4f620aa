"""Puts another rendering in a term's place, and has the grammar follow, pronouns included."""

import re
from typing import NamedTuple

from spacy.tokens import Span as Words

from docweft.discourse.phenomenon import Bitext, Change
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms.occurrences import Occurrence, is_content
from docweft.language.inflection import Grammar


class Replacement(NamedTuple):
    changes: tuple[Change, ...] = ()
    is_regular: bool = False
    """Whether the grammar guessed nothing."""


class Replacer:
    def __init__(self, bitext: Bitext, grammar: Grammar, followers: Followers) -> None:
        self._bitext, self._followers = bitext, followers
        self.grammar = grammar

    def replace(self, occurrence: Occurrence, form: str) -> Replacement:
        """No changes if the occurrence has no words of its own to replace."""
        target, sentence = occurrence.target, occurrence.sentence
        words = _compound_with(occurrence, form, self.grammar) if occurrence.shared else form
        if target is None or words is None or _repeats_a_neighbour(words, target):
            return Replacement()
        if occurrence.word_class == "verb" and [token.pos_ for token in target] != ["VERB"]:
            return Replacement()
        # A name that was taken for a noun loses the article that it gained.
        is_bare_name = form == occurrence.source.text and occurrence.gained_article
        substitution = self.grammar.substitute(target, words, bare=is_bare_name)
        changes = [Change(sentence, edit) for edit in substitution.edits]
        sure = substitution.sure and occurrence.keeps_word_class and not occurrence.shared
        if substitution.new.gender and substitution.old.gender not in (None, substitution.new.gender):
            following, is_complete = self._followers.changes(
                self._bitext, sentence, target, substitution.new.gender
            )
            sure = sure and is_complete
            for change in following:
                if not any(
                    one.sentence == change.sentence and one.edit.span.overlaps(change.edit.span)
                    for one in changes
                ):
                    changes.append(change)
        return Replacement(tuple(changes), sure)


def _repeats_a_neighbour(words: str, target: Words) -> bool:
    """Then the rendering was found only in part: *Al-Qaida* must not replace the *Kaida* of *Al Kaida*."""
    new = {word.lower() for word in re.findall(r"\w+", words)} - {token.lower_ for token in target}
    around = (*target.doc[max(target.start - 1, 0) : target.start], *target.doc[target.end : target.end + 1])
    return any(token.lower_ in new and (is_content(token) or token.is_title) for token in around)


def _compound_with(occurrence: Occurrence, form: str, grammar: Grammar) -> str | None:
    """The compound with the term's part exchanged: its last part if the term is a head, else its first."""
    if occurrence.target is None or len(occurrence.target) > 1 or " " in form:
        return None
    word = grammar.citation_form(occurrence.target)
    parts = grammar.parts(word)
    if len(parts) < 2:
        return None
    root = occurrence.source.root
    # A modifier's head is in the compound too. If that has a word of its own, the parse is wrong.
    is_apart = any(
        is_content(one) and one.i != occurrence.target.start for one in occurrence.pair.targets_of(root.head)
    )
    has_modifier = any(one.dep_ == "compound" for one in root.lefts)
    is_modifier = root.dep_ in ("compound", "amod", "nmod") and not (is_apart and has_modifier)
    return grammar.replace_part(word, parts[0 if is_modifier else -1], form)
