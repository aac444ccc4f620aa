"""The ways in which translators leave a connective out (Meyer and Webber 2013, section 4), as edits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from docweft.discourse.connectives.english import possible_senses
from docweft.discourse.connectives.features import clauses
from docweft.discourse.connectives.renderings import Rendering, tokens_in
from docweft.discourse.connectives.senses import relation, with_kindred
from docweft.document import Edit, Span
from docweft.language.locales import locale_module
from docweft.language.pairs import Pair, span_of

if TYPE_CHECKING:
    from spacy.tokens import Token

_LONGEST_GAP = 2


def implicit_forms(
    pair: Pair, renderings: Sequence[Rendering], language: str
) -> Iterator[tuple[Rendering, tuple[Edit, ...]]]:
    """For the connectives of one sentence."""
    rendered = [one for one in renderings if one.kind == "connective"]
    own = locale_module(language, "connectives")
    for one in rendered if own else ():
        assert one.span is not None
        at = tokens_in(pair.target, one.span)
        words = pair.target[at.start : at.stop]
        if edits := own.without(words, one.span, one.phrase, one.connective.form, _shares_subject(one)):
            yield one, edits
    for first, second in pairwise(rendered):
        if edits := _said_once(pair, first, second, language):
            yield second, edits


def _shares_subject(rendering: Rendering) -> bool:
    """Whether the two clauses of the source do."""
    own, other = clauses(rendering.connective.candidate)
    subject = _subject(own)
    return own.tag_ == "VBG" if subject is None else other is not None and _is_same(subject, _subject(other))


def _subject(verb: Token) -> Token | None:
    return next((child for child in verb.children if child.dep_ in ("nsubj", "nsubjpass")), None)


def _is_same(subject: Token, other: Token | None) -> bool:
    return (
        other is not None
        and subject.lower_ == other.lower_
        and subject.tag_ == "PRP"
        and subject.lower_ != "it"
    )


def _said_once(pair: Pair, first: Rendering, second: Rendering, language: str) -> tuple[Edit, ...]:
    """Of "while at the same time" or "but nevertheless", the second connective goes."""
    assert first.span is not None
    assert second.span is not None
    one, other = first.connective, second.connective
    relations = [with_kindred(map(relation, possible_senses()[each.form])) for each in (one, other)]
    if other.tokens.start - one.tokens.end > 1 or one.form in ("and", "or") or not _is_adverbial(second):
        return ()
    earlier, later = (tokens_in(pair.target, span) for span in (first.span, second.span))
    if relations[0].isdisjoint(relations[1]) or not 0 <= later.start - earlier.stop <= _LONGEST_GAP:
        return ()
    target = pair.target
    start, end = later.start, later.stop
    if end + 1 < len(target) and target[start - 1].text == "," == target[end].text:
        start, end = start - 1, end + 1
    if end >= len(target) or not target[end].is_alpha or not target[start - 1].is_alpha:
        return ()
    # A German adverb before the verb holds the first place; a French word may have to elide.
    elision = locale_module(language, "elision")
    is_needed = target[end].tag_.endswith("FIN") or (elision and elision.elides(target[end].text))
    return () if is_needed else (Edit(Span(span_of(target[start - 1]).end, target[end].idx), " "),)


def _is_adverbial(rendering: Rendering) -> bool:
    return rendering.connective.form == "at the same time" or rendering.connective.tokens.root.tag_ == "RB"
