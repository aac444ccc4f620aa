"""Segments as words, and as flat arrays of ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU

from docweft.errors import InputError

Ints = NDArray[np.int64]

# sacreBLEU's other tokenisers download a model.
TOKENIZERS = ("13a", "intl", "char", "none", "zh", "ja-mecab", "ko-mecab")


class Tokenizer:
    """One of sacreBLEU's tokenisers; without a name, the one that it picks for the language."""

    def __init__(self, name: str | None, language: str | None) -> None:
        if name is not None and name not in TOKENIZERS:
            raise InputError(f"unknown tokenizer {name!r}: choose from {', '.join(TOKENIZERS)}")
        try:
            bleu = BLEU(tokenize=name, trg_lang="" if name else language or "")
        except RuntimeError as error:
            raise InputError(f"{' '.join(str(error).split())} (or use --tokenizer char)") from error
        self.signature: str = bleu.tokenizer_signature
        self._tokenize = bleu.tokenizer
        self._pieces: dict[str, list[str]] = {}

    def __call__(self, line: str) -> list[str]:
        if self.signature != "13a" or "\n" in line:
            return self._tokenize(line.rstrip()).split()
        # 13a never looks across a space, so each distinct word needs its slow patterns only once.
        words, pieces = [], self._pieces
        for word in line.split():
            if word.isalnum():
                words.append(word)
            else:
                if word not in pieces:
                    pieces[word] = self._tokenize(word).split()
                words += pieces[word]
        return words


@dataclass(frozen=True)
class Sequences:
    """Rows of ids, laid end to end."""

    ids: Ints
    lengths: Ints

    @cached_property
    def rows(self) -> Ints:
        """The row that each id belongs to."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    @cached_property
    def ends(self) -> Ints:
        return np.cumsum(self.lengths)


class Vocabulary:
    """Numbers the references' words from 1. Any other word is 0, since it can match nothing."""

    def __init__(self, lines: Iterable[Sequence[str]]) -> None:
        self._ids = {word: id for id, word in enumerate(dict.fromkeys(chain.from_iterable(lines)), 1)}

    def encode(self, lines: Sequence[Sequence[str]]) -> Sequences:
        ids = map(self._ids.get, chain.from_iterable(lines), repeat(0))
        return Sequences(np.fromiter(ids, np.int64), np.fromiter(map(len, lines), np.int64))


def characters(lines: Iterable[str]) -> Sequences:
    """Each line's code points, without its white space."""
    packed = ["".join(line.split()) for line in lines]
    points = np.frombuffer("".join(packed).encode("utf-32-le", "surrogatepass"), "<u4")
    return Sequences(points.astype(np.int64), np.fromiter(map(len, packed), np.int64))
