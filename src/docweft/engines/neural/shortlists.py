"""The pieces that a model may write in one language, so that its output layer can skip the others."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import numpy as np

from docweft.language.word_forms import word_forms

_LIKENESS = 0.4
"""From 0, for another language's piece, to 1, for a listed one."""
_LARGEST_SHARE = 0.8
"""Of the vocabulary. A longer list saves nothing."""


def shortlist_path(folder: Path, language: str | None = None) -> Path:
    """Without a language, the one that serves all of the model's."""
    return folder / (f"vmap.{language}.txt" if language else "vmap.txt")


def pieces_of(
    language: str, cut: Callable[[str], list[str]], pieces: Sequence[str], embeddings: np.ndarray
) -> set[str]:
    """Those that spell the language's word list, and those that the model treats like them.

    Word lists lack names, and the French one lacks even *toujours*. But a language's pieces lie together
    among a model's embeddings, so a linear fit to the listed ones finds the rest.
    """
    listed = set(map(_folded, {piece for word in word_forms(language) for piece in cut(word)}))
    if not listed:
        return set(pieces)
    is_listed = np.array([_folded(piece) in listed for piece in pieces])
    vectors = embeddings - embeddings.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    vectors = np.column_stack([vectors, np.ones(len(vectors), np.float32)])
    is_telling = ~np.array(list(map(_is_common_property, pieces)))
    known = vectors[is_telling]
    fit = np.linalg.solve(known.T @ known + np.eye(known.shape[1]), known.T @ is_listed[is_telling])
    is_kept = is_listed | (vectors @ fit.astype(np.float32) > _LIKENESS)
    return {piece for piece, kept in zip(pieces, is_kept, strict=True) if kept}


def write_shortlist(
    path: Path, readable: Sequence[str], writable: Sequence[str], own: Collection[str]
) -> None:
    """As a vocabulary map of CTranslate2's. The source's pieces are allowed too, so names can be copied."""
    always: list[str] = []
    alike: dict[str, list[str]] = defaultdict(list)
    for piece in filter(_fits_a_line, writable):
        (always if piece in own or _is_common_property(piece) else alike[_folded(piece)]).append(piece)
    if len(always) <= _LARGEST_SHARE * len(writable):
        allowed = {"": always} | {piece: alike[_folded(piece)] for piece in filter(_fits_a_line, readable)}
        lines = (f"{piece}\t{' '.join(targets)}\n" for piece, targets in allowed.items() if targets)
        path.write_text("".join(lines), encoding="utf-8", newline="\n")


def _is_common_property(piece: str) -> bool:
    """Signs, numbers and the shortest pieces, with which any word can still be spelt."""
    return len(text := _folded(piece)) <= 2 or not text.isalpha()


def _fits_a_line(piece: str) -> bool:
    return bool(piece) and set(piece).isdisjoint(" \t\r\n")


def _folded(piece: str) -> str:
    return piece.removeprefix("▁").lower()
