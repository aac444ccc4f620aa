"""Puts another rendering in a term's place, and has the grammar follow, pronouns included."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from spacy.tokens import Span as Words

from docweft.discourse.phenomenon import Bitext, Change
from docweft.discourse.pronouns.following import Followers
from docweft.discourse.terms.occurrences import Occurrence, is_content
from docweft.document import Edit
from docweft.language.inflection import Grammar, NounUse, Number
from docweft.language.pairs import span_of

_IS_SINGULAR = re.compile(r"zero|[01](?!\d|,\d{3})")
"""French has *0 fichier* and *1,5 million*."""
_ROLES: dict[str, Literal["subject", "object", "owner"]] = {
    **{"nsubj": "subject", "nsubjpass": "subject", "dobj": "object", "obj": "object"},
    **{"poss": "owner", "compound": "owner"},
}


class Replacement(NamedTuple):
    changes: tuple[Change, ...] = ()
    is_regular: bool = False
    """Whether the grammar guessed nothing."""


class Replacer:
    def __init__(self, bitext: Bitext, grammar: Grammar, followers: Followers) -> None:
        self._bitext, self._followers = bitext, followers
        self.grammar = grammar

    def replace(self, occurrence: Occurrence, form: str, *, required: bool = False) -> Replacement:
        """No changes if the occurrence has no words of its own to replace."""
        target, sentence = occurrence.target, occurrence.sentence
        words = _compound_with(occurrence, form, self.grammar) if occurrence.shared else form
        if target is None or words is None or _repeats_a_neighbour(words, target):
            return Replacement()
        if occurrence.word_class == "verb" and [token.pos_ for token in target] != ["VERB"]:
            return Replacement()
        # A name that was taken for a noun loses the article that it gained.
        is_bare_name = form == occurrence.source.text and occurrence.gained_article
        is_common = occurrence.word_class == "noun" or occurrence.is_defined_term or occurrence.is_in_capitals
        if is_common and occurrence.keeps_word_class:
            substitution = self.grammar.substitute_noun(
                target, words, _use_of(occurrence), bare=is_bare_name, required=required
            )
        else:
            substitution = self.grammar.substitute(target, words, bare=is_bare_name)
        changes = [
            Change(sentence, _in_its_capitals(edit, occurrence) if required else edit)
            for edit in substitution.edits
        ]
        sure = substitution.sure and occurrence.keeps_word_class and not occurrence.shared
        if substitution.new.gender and substitution.old.gender not in (None, substitution.new.gender):
            has_both = not required and self.grammar.regender(target.root, substitution.new.gender)
            if has_both and self._followers.may_be_a_person(self._bitext, sentence, occurrence.source.root):
                return Replacement()
            following, is_complete = self._followers.changes(
                self._bitext, sentence, target, substitution.new.gender
            )
            sure = sure and is_complete and not _strands_a_participle(occurrence, substitution.edits)
            for change in following:
                if not any(
                    one.sentence == change.sentence and one.edit.span.overlaps(change.edit.span)
                    for one in changes
                ):
                    changes.append(change)
        return Replacement(tuple(changes), sure)


def _strands_a_participle(occurrence: Occurrence, edits: Sequence[Edit]) -> bool:
    """The source shows whose it is, where the grammar cannot: *l'ordonnance de libération rendue*."""
    clauses = (one for one in occurrence.source.root.rights if one.dep_ == "acl" and one.tag_ == "VBN")
    words = (
        word for one in clauses for word in occurrence.pair.targets_of(one) if word.morph.get("Gender", [])
    )
    return any(not any(edit.span.overlaps(span_of(word)) for edit in edits) for word in words)


def _in_its_capitals(edit: Edit, occurrence: Occurrence) -> Edit:
    is_own = occurrence.target_span and occurrence.target_span.contains(edit.span) and not occurrence.shared
    return Edit(edit.span, edit.replacement.upper()) if is_own and occurrence.is_in_capitals else edit


def _use_of(occurrence: Occurrence) -> NounUse:
    """Only a noun that has a singular is a true plural: not *news*, nor the *sales* of *sales tax*."""
    word = occurrence.source.root
    is_plural = "Number=Plur" in word.morph and word.lemma_.lower() != word.lower_
    is_plural &= not occurrence.term.lower().endswith(word.lower_)
    number: Number | None = "pl" if is_plural else "sg" if "Number=Sing" in word.morph else None
    role = "owner" if word.dep_ == "pobj" and word.head.lower_ == "of" else _ROLES.get(word.dep_)
    return NounUse(
        None if word.dep_ == "compound" or occurrence.shared else number,
        role or ("other" if word.dep_ in ("pobj", "obl") else None),
        is_counted=any(one.dep_ == "nummod" and not _IS_SINGULAR.match(one.text) for one in word.lefts),
    )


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
