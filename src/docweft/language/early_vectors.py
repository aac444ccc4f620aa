"""Word vectors that are made to pair sentences, and kept so that annotation need not make them again."""

from collections.abc import Iterable, Sequence

from docweft.document import LanguagePair
from docweft.language.embedding import embedder
from docweft.language.pairs import Vectors
from docweft.language.tagging import tagger

_MOST_KEPT = 150_000
"""Tokens of each side: 115 MB in all."""


class EarlyVectors:
    """Side 0 is the source, and 1 the translation."""

    def __init__(self, languages: LanguagePair) -> None:
        self._languages = tuple(languages)
        self._kept: tuple[dict[str, Vectors], dict[str, Vectors]] = ({}, {})
        self._room = [_MOST_KEPT, _MOST_KEPT]

    def embed(self, side: int, texts: Sequence[str]) -> list[Vectors]:
        found = embedder().embed_docs(map(tagger(self._languages[side]).make_doc, texts))
        for text, vectors in zip(texts, found, strict=True):
            self._room[side] -= len(vectors)
            if self._room[side] >= 0:
                self._kept[side][text] = vectors
        return found

    def taken(self, side: int, texts: Iterable[str]) -> dict[str, Vectors]:
        """Those that were kept of these texts. They are kept no longer."""
        return {text: self._kept[side].pop(text) for text in texts if text in self._kept[side]}
