"""Finds what a translation says for each connective: by the alignment, or within five words of its place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from docweft.discourse.connectives.classifier import Connective
from docweft.discourse.connectives.english import possible_senses
from docweft.discourse.connectives.equivalents import Equivalents
from docweft.discourse.connectives.lexicon import Spot
from docweft.discourse.connectives.senses import relation, with_kindred
from docweft.discourse.phenomenon import Bitext
from docweft.document import Span
from docweft.language.pairs import Pair, span_of

if TYPE_CHECKING:
    from spacy.tokens import Doc

WINDOW = 5
_BESIDE = 1
"""A connective of another sense counts only where the alignment or the very place points to it."""

Kind = Literal["connective", "paraphrase", "other words", "zero"]


@dataclass(frozen=True, slots=True)
class Rendering:
    connective: Connective
    kind: Kind
    """`other words` are aligned to the connective, but are in no dictionary."""
    span: Span | None = None
    phrase: str = ""
    """As the dictionaries spell it."""
    linked: bool = False


class _Match(NamedTuple):
    rank: tuple[bool, bool, int, int]
    connective: int
    spot: Spot


def find_renderings(bitext: Bitext, connectives: Sequence[Connective], known: Equivalents) -> list[Rendering]:
    """One for each connective, in the same order."""
    return [
        rendering
        for sentence, here in groupby(connectives, lambda one: one.sentence)
        for rendering in _in_sentence(bitext[sentence], list(here), known)
    ]


def tokens_in(doc: Doc, span: Span) -> range:
    tokens = doc.char_span(*span, alignment_mode="expand")
    return range(tokens.start, tokens.end) if tokens else range(0)


def distance(links: Sequence[tuple[int, int]], own: range, other: range, lengths: tuple[int, int]) -> int:
    """How many words lie between `other` and where the aligned neighbours of `own` would put it."""
    before = max((link for link in links if link[0] < own.start), default=(-1, -1))
    after = min((link for link in links if link[0] >= own.stop), default=lengths)
    places = before[1] + 1, after[1] - 1
    return min(max(other.start - place, place - other.stop + 1, 0) for place in places)


def _in_sentence(pair: Pair, connectives: list[Connective], known: Equivalents) -> Iterator[Rendering]:
    listed = known.lexicon.spots(pair.target.text)
    matches = [
        match
        for number, connective in enumerate(connectives)
        for spot in (*listed, *known.lexicon.spots(pair.target.text, known.paraphrases(connective.form)))
        if (match := _match(pair, number, connective, spot, known))
    ]
    chosen: dict[int, _Match] = {}
    for match in sorted(matches):
        if not any(match.spot.span.overlaps(other.spot.span) for other in chosen.values()):
            chosen.setdefault(match.connective, match)
    for number, connective in enumerate(connectives):
        words = [word for token in connective.tokens for word in pair.targets_of(token) if not word.is_punct]
        if best := chosen.get(number):
            kind: Kind = "connective" if best.spot.phrase in known.lexicon.relations else "paraphrase"
            yield Rendering(connective, kind, best.spot.span, best.spot.phrase, not best.rank[1])
        elif words:
            yield Rendering(connective, "other words", span_of(words[0]), words[0].lower_, True)
        else:
            yield Rendering(connective, "zero")


def _match(pair: Pair, number: int, connective: Connective, spot: Spot, known: Equivalents) -> _Match | None:
    own = range(connective.tokens.start, connective.tokens.end)
    tokens = tokens_in(pair.target, spot.span)
    sources = [i for i, j in pair.links if j in tokens]
    is_linked = any(i in own for i in sources)
    is_known = spot.phrase in known.of(connective.form)
    fits = is_known or not known.lexicon.relations[spot.phrase].isdisjoint(
        with_kindred(map(relation, possible_senses()[connective.form]))
    )
    gap = 0 if is_linked else distance(pair.links, own, tokens, (len(pair.source), len(pair.target)))
    if not is_linked:
        # A word that translates another one is taken, but the aligner often gives "que" to a neighbour.
        is_taken = len(sources) == len(tokens) or any(
            pair.source[i].lower_ in possible_senses() for i in sources
        )
        is_taken &= spot.phrase in known.lexicon.relations
        reach = WINDOW if is_known else _BESIDE
        if is_taken or gap > reach or not (fits or spot.phrase in known.lexicon.exchangeable):
            return None
    return _Match((not fits, not is_linked, gap, spot.first - spot.last), number, spot)
