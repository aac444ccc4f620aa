"""Cuts a line into words as sacreBLEU does.

The usual tokeniser, that of NIST's mteval-v13a, is written out here: importing sacreBLEU takes longer than
scoring a small file.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain
from string import punctuation

from docweft.errors import InputError
from docweft.language.locales import trait

TOKENIZERS = ("13a", "intl", "char", "none", "zh", "ja-mecab", "ko-mecab")
_MARKUP = {"<skipped>": "", "-\n": "", "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
_SET_APART = {ord(mark): f" {mark} " for mark in punctuation if mark not in "'.,-"}
_CUTS = [
    (re.compile(r"([^0-9])([.,])"), r"\1 \2 "),
    (re.compile(r"([.,])([^0-9])"), r" \1 \2"),
    (re.compile(r"([0-9])-"), r"\1 - "),
]
"""Stops and commas are cut off unless they stand between digits; a dash, if it follows one."""


class Tokenizer:
    """`name` is one of `TOKENIZERS`, or None for sacreBLEU's choice for the language."""

    def __init__(self, name: str | None, language: str | None) -> None:
        if name is not None and name not in TOKENIZERS:
            raise InputError(f"unknown tokenizer {name!r}: choose from {', '.join(TOKENIZERS)}")
        self._name = name or trait(language or "", "bleu_tokenizer") or "13a"

    def __call__(self, line: str) -> list[str]:
        if self._name == "13a":
            # It never looks past a space, so each word is cut only once.
            return list(chain.from_iterable(map(_pieces, line.rstrip().split(" "))))
        return _from_sacrebleu(self._name)[0](line.rstrip()).split()

    @property
    def signature(self) -> str:
        return self._name if self._name == "13a" else _from_sacrebleu(self._name)[1]


@lru_cache(1 << 17)
def _pieces(word: str) -> Sequence[str]:
    if word.isalpha():
        return (word,)
    for markup, meaning in _MARKUP.items():
        word = word.replace(markup, meaning)
    word = f" {word.translate(_SET_APART)} "
    for cut, spaced in _CUTS:
        word = cut.sub(spaced, word)
    return word.split()


@cache
def _from_sacrebleu(name: str) -> tuple[Callable[[str], str], str]:
    """The tokeniser and its signature."""
    from sacrebleu import BLEU

    try:
        tokenizer = BLEU(tokenize=name).tokenizer
    except RuntimeError as error:
        raise InputError(f"{' '.join(str(error).split())} (or use --tokenizer char)") from error
    return tokenizer, str(tokenizer.signature())
