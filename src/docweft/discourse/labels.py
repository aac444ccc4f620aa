"""Labels on source words, and what a labeller is given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from docweft.language.pairs import Pair, Vectors

if TYPE_CHECKING:
    from spacy.tokens import Doc


@dataclass(frozen=True, slots=True)
class Label:
    sentence: int
    tokens: tuple[int, ...]
    """Indices into the sentence's `Doc`, ascending. They need not be neighbours: "was never born"."""
    value: str
    probability: float = 1.0


class SourceText:
    """One document's tagged sentences, in order. Word vectors are computed only when asked for."""

    def __init__(self, docs: Sequence[Doc], vectors: Sequence[Vectors | None] | None = None) -> None:
        self.docs = docs
        self._vectors = list(vectors or [None] * len(docs))

    @classmethod
    def of(cls, bitext: Sequence[Pair]) -> SourceText:
        return cls([pair.source for pair in bitext], [pair.source_vectors for pair in bitext])

    def vectors(self, sentences: Iterable[int]) -> dict[int, Vectors]:
        """Ask for all that you need at once, so that they are embedded in batches."""
        wanted = sorted(set(sentences))
        if missing := [number for number in wanted if self._vectors[number] is None]:
            from docweft.language.embedding import embedder

            docs = [self.docs[number] for number in missing]
            for number, vectors in zip(missing, embedder().embed_docs(docs), strict=True):
                self._vectors[number] = vectors
        return {number: known for number in wanted if (known := self._vectors[number]) is not None}


Labeller = Callable[[SourceText], Iterable[Label]]
"""One labeller's labels never share a token."""
