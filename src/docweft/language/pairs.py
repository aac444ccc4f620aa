"""A sentence beside its translation, both tagged, with their words aligned."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from docweft.document import Place, Segment, Span

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token
    from spacy.tokens import Span as Words

Vectors = NDArray[np.int8]
"""One row a token: its meaning in context, in a space that all languages share, scaled to length 127."""
_LONGEST_SHORT = 15


@dataclass(eq=False, slots=True)
class Pair:
    """Either side may hold several sentences, or none. A `Doc`'s text is exactly the text it was given."""

    source: Doc
    target: Doc
    links: list[tuple[int, int]]
    """Indices of a source token and of a target token that translates it, sorted."""
    source_vectors: Vectors | None = None
    target_vectors: Vectors | None = None
    """Both are None where the user supplied the alignment."""
    segment: Segment | None = None
    """Where the source begins, for its speaker and context."""
    source_atoms: tuple[Span, ...] = ()
    target_atoms: tuple[Span, ...] = ()
    """Code, and placeholders that were copied rightly: they are neither checked as words nor edited."""
    target_parts: tuple[Place, ...] = ()
    """Where the user's translation stood in its file, before any edit. An engine's draft has none."""
    fixed: Literal["human", "machine"] | None = None
    """Who wrote it, if it is finished and only there for the other sentences to fit."""

    @property
    def is_short(self) -> bool:
        """Whether the source has so few tokens that it is seldom misread."""
        return len(self.source) <= _LONGEST_SHORT

    def targets_of(self, token: Token) -> list[Token]:
        return [self.target[j] for i, j in self.links if i == token.i]

    def sources_of(self, token: Token) -> list[Token]:
        return [self.source[i] for i, j in self.links if j == token.i]

    def atoms_in(self, translation: str) -> tuple[Span, ...]:
        """Where the target's atoms stand in another wording of it; one that is gone gets an empty span."""
        found: dict[Span, Span] = {}
        for atom in sorted(self.target_atoms):
            text = atom.of(self.target.text)
            # An atom such as `a` also occurs inside words, so prefer the place between the same neighbours.
            for margin in (12, 4, 1, 0):
                before = self.target.text[max(atom.start - margin, 0) : atom.start]
                wanted = before + text + self.target.text[atom.end : atom.end + margin]
                places = [
                    Span(start, start + len(text))
                    for at in range(len(translation))
                    if translation.startswith(wanted, at)
                    for start in [at + len(before)]
                ]
                if free := [place for place in places if not any(map(place.overlaps, found.values()))]:
                    found[atom] = min(free, key=lambda place: abs(place.start - atom.start))
                    break
        return tuple(found.get(atom, Span(0, 0)) for atom in self.target_atoms)


def span_of(first: Token, last: Token | None = None) -> Span:
    """The characters from one token to another, both included."""
    last = first if last is None else last
    return Span(first.idx, last.idx + len(last))


def is_word(token: Token) -> bool:
    return not (token.is_punct or token.is_space)


def has_child(token: Token, relation: str) -> bool:
    return any(child.dep_ == relation for child in token.children)


def overlap(first: Words, second: Words | None) -> bool:
    return second is not None and first.start < second.end and second.start < first.end


def said_of(subject: Token) -> Iterator[Token]:
    """An English subject with its verbs and predicates."""
    yield subject
    verbs = subject.head.conjuncts
    for verb in (subject.head, *(one for one in verbs if not _has_a_subject(one) and one > subject.head)):
        yield verb
        for one in (word for word in verb.children if word.dep_ in ("aux", "auxpass", "acomp", "neg")):
            yield from (one, *one.conjuncts)


def _has_a_subject(verb: Token) -> bool:
    return any(word.dep_.startswith("nsubj") for word in verb.children)
