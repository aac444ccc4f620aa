"""Cuts a line into words with one of sacreBLEU's tokenisers."""

from collections.abc import Callable
from functools import cache

from docweft.errors import InputError
from docweft.language.locales import trait

TOKENIZERS = ("13a", "intl", "char", "none", "zh", "ja-mecab", "ko-mecab")


class Tokenizer:
    """`name` is one of `TOKENIZERS`, or None for sacreBLEU's choice for the language."""

    def __init__(self, name: str | None, language: str | None) -> None:
        if name is not None and name not in TOKENIZERS:
            raise InputError(f"unknown tokenizer {name!r}: choose from {', '.join(TOKENIZERS)}")
        self._name = name or trait(language or "", "bleu_tokenizer") or "13a"

    def __call__(self, line: str) -> list[str]:
        return _from_sacrebleu(self._name)[0](line.rstrip()).split()

    @property
    def signature(self) -> str:
        return _from_sacrebleu(self._name)[1]


@cache
def _from_sacrebleu(name: str) -> tuple[Callable[[str], str], str]:
    """The tokeniser and its signature."""
    from sacrebleu import BLEU

    try:
        tokenizer = BLEU(tokenize=name).tokenizer
    except RuntimeError as error:
        raise InputError(f"{' '.join(str(error).split())} (or use --tokenizer char)") from error
    return tokenizer, str(tokenizer.signature())
