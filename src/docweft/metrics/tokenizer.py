"""Cuts a line into words with one of sacreBLEU's tokenisers."""

from collections.abc import Callable
from functools import cache, cached_property
from itertools import chain
from typing import Any

from docweft.errors import InputError

TOKENIZERS = ("13a", "intl", "char", "none", "zh", "ja-mecab", "ko-mecab")


class Tokenizer:
    """`name` is one of `TOKENIZERS`, or None for sacreBLEU's choice for the language."""

    def __init__(self, name: str | None, language: str | None) -> None:
        if name is not None and name not in TOKENIZERS:
            raise InputError(f"unknown tokenizer {name!r}: choose from {', '.join(TOKENIZERS)}")
        self._name, self._language = name, language

    def __call__(self, line: str) -> list[str]:
        return self._cut(line.rstrip())

    @property
    def signature(self) -> str:
        return str(self._tokenizer.signature())

    @cached_property
    def _tokenizer(self) -> Any:
        # Loaded on first use: chrF alone needs none.
        from sacrebleu import BLEU

        try:
            return BLEU(tokenize=self._name, trg_lang=self._language or "").tokenizer
        except RuntimeError as error:
            raise InputError(f"{' '.join(str(error).split())} (or use --tokenizer char)") from error

    @cached_property
    def _cut(self) -> Callable[[str], list[str]]:
        tokenizer = self._tokenizer
        if self.signature != "13a":
            return lambda line: tokenizer(line).split()
        # 13a never looks past a space and never splits letters, so it sees only the other words, once each.
        pieces = cache(lambda word: (word,) if word.isalpha() else tokenizer(word).split())
        return lambda line: list(chain.from_iterable(map(pieces, line.split(" "))))
