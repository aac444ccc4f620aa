"""The ways in which translators leave a connective out (Meyer and Webber 2013, section 4), as edits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from docweft.discourse.connectives.english import possible_senses
from docweft.discourse.connectives.features import clauses
from docweft.discourse.connectives.renderings import Rendering, tokens_in
from docweft.discourse.connectives.senses import relation, with_kindred
from docweft.discourse.tense.conjugation import conjugated, finite_readings
from docweft.document import Edit, Span
from docweft.language.inflection.rewriting import capitalised, cased_like, opens_sentence, plain
from docweft.language.inflection.romance.french_elision import elides
from docweft.language.pairs import Pair, span_of

if TYPE_CHECKING:
    from spacy.tokens import Token

_SIMULTANEOUS = frozenset({"pendant que", "lorsque", "quand", "alors que", "tandis que"})
_FRENCH_SUBJECTS = frozenset({"je", "j'", "tu", "il", "elle", "on", "nous", "vous", "ils", "elles"})
_FRENCH_CLITICS = frozenset({"me", "te", "se", "le", "la", "les", "lui", "leur", "y", "m'", "t'", "s'", "l'"})
_SUBJUNCTIVES = ("wäre", "hätte", "sollte", "würde", "könnte", "müsste", "gäbe", "käme", "ginge", "wüsste")
_LONGEST_GAP = 2


def implicit_forms(
    pair: Pair, renderings: Sequence[Rendering], language: str
) -> Iterator[tuple[Rendering, tuple[Edit, ...]]]:
    """For the connectives of one sentence."""
    rendered = [one for one in renderings if one.kind == "connective"]
    for one in rendered:
        edits = _gerund(pair, one) if language == "fr" else _verb_first(pair, one) if language == "de" else ()
        if edits:
            yield one, edits
    for first, second in pairwise(rendered):
        if edits := _said_once(pair, first, second, language):
            yield second, edits


def _gerund(pair: Pair, rendering: Rendering) -> tuple[Edit, ...]:
    """*Quand elle a regardé* stays; *pendant qu'elle mange* becomes *en mangeant*, if she is the subject."""
    connective, target = rendering.connective, pair.target
    if connective.form not in ("while", "whilst", "when") or rendering.phrase not in _SIMULTANEOUS:
        return ()
    assert rendering.span is not None
    own, other = clauses(connective.candidate)
    subject = _subject(own)
    is_shared = own.tag_ == "VBG" if subject is None else other and _is_same(subject, _subject(other))
    at = tokens_in(target, rendering.span).stop
    if not is_shared or at + 1 >= len(target) or plain(target[at].lower_) not in _FRENCH_SUBJECTS:
        return ()
    verb = next((one for one in target[at + 1 :] if plain(one.lower_) not in _FRENCH_CLITICS), None)
    readings = finite_readings(verb, "fr") if verb else []
    if verb is None or not readings or readings[0][0] in ("avoir", "être"):
        return ()
    gerund = conjugated("fr", readings[0][0], "G")
    opening = Span(rendering.span.start, target[at + 1].idx)
    en = cased_like("en ", rendering.span.of(target.text))
    return (
        (Edit(Span(opening.start, span_of(verb).end), en + target.text[opening.end : verb.idx] + gerund),)
        if gerund
        else ()
    )


def _subject(verb: Token) -> Token | None:
    return next((child for child in verb.children if child.dep_ in ("nsubj", "nsubjpass")), None)


def _is_same(subject: Token, other: Token | None) -> bool:
    return (
        other is not None
        and subject.lower_ == other.lower_
        and subject.tag_ == "PRP"
        and subject.lower_ != "it"
    )


def _verb_first(pair: Pair, rendering: Rendering) -> tuple[Edit, ...]:
    """*Wenn es so wäre, ...* becomes *Wäre es so, ...*"""
    if rendering.connective.form != "if" or rendering.phrase not in ("wenn", "falls"):
        return ()
    assert rendering.span is not None
    target, at = pair.target, tokens_in(pair.target, rendering.span).start
    comma = next((one for one in target[at + 1 :] if one.is_punct), None)
    if not opens_sentence(target, at) or comma is None or comma.text != "," or comma.i < at + 3:
        return ()
    verb = target[comma.i - 1]
    if not verb.text.startswith(_SUBJUNCTIVES) or any(one.tag_ == "KON" for one in target[at : verb.i]):
        return ()
    ending = Span(span_of(target[verb.i - 1]).end, span_of(verb).end)
    return Edit(rendering.span, capitalised(verb.text)), Edit(ending, "")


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
    is_needed = target[end].tag_.endswith("FIN") or (language == "fr" and elides(target[end].text))
    return () if is_needed else (Edit(Span(span_of(target[start - 1]).end, target[end].idx), " "),)


def _is_adverbial(rendering: Rendering) -> bool:
    return rendering.connective.form == "at the same time" or rendering.connective.tokens.root.tag_ == "RB"
