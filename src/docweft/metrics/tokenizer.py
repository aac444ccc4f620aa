"""Splits segments into the words that the metrics compare."""

import re
import string
from collections.abc import Callable

from docweft.errors import InputError

# sacreBLEU's other tokenisers download a model.
TOKENIZERS = ("13a", "intl", "char", "none", "zh", "ja-mecab", "ko-mecab")
_FOR_LANGUAGE = {"zh": "zh", "ja": "ja-mecab", "ko": "ko-mecab"}

# The rules of NIST's mteval-v13a. They stand here because importing sacreBLEU takes longer than BLEU does.
_ESCAPES = {"&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">"}
_SYMBOLS_APART = str.maketrans({mark: f" {mark} " for mark in string.punctuation if mark not in "'-.,"})
_STOP_AFTER_NON_DIGIT = re.compile("([^0-9])([.,])")
_STOP_BEFORE_NON_DIGIT = re.compile("([.,])([^0-9])")
_DASH_AFTER_DIGIT = re.compile("(?<=[0-9])-")


class Tokenizer:
    """Splits as sacreBLEU's tokeniser of that name does; without a name, as its choice for the language."""

    def __init__(self, name: str | None, language: str | None) -> None:
        name = name or _FOR_LANGUAGE.get(language or "", "13a")
        if name not in TOKENIZERS:
            raise InputError(f"unknown tokenizer {name!r}: choose from {', '.join(TOKENIZERS)}")
        self.signature = name
        self._pieces: dict[str, list[str]] = {}
        self._split: Callable[[str], list[str]] = self._split_13a
        if name == "none":
            self._split = str.split
        elif name != "13a":
            from sacrebleu import BLEU

            try:
                bleu = BLEU(tokenize=name)
            except RuntimeError as error:
                raise InputError(f"{' '.join(str(error).split())} (or use --tokenizer char)") from error
            self.signature = bleu.tokenizer_signature
            self._split = lambda line: bleu.tokenizer(line).split()

    def __call__(self, line: str) -> list[str]:
        return self._split(line.rstrip())

    def _split_13a(self, line: str) -> list[str]:
        # No rule looks across a space, so each distinct word goes through them only once.
        words, pieces = [], self._pieces
        for word in line.replace("<skipped>", "").replace("-\n", "").split():
            if word.isalnum():
                words.append(word)
            else:
                if word not in pieces:
                    pieces[word] = _pieces_13a(word)
                words += pieces[word]
        return words


def _pieces_13a(word: str) -> list[str]:
    if word[-1] in ".," and word[:-1].isalnum():
        return [word[:-1], word[-1]]
    for escape, character in _ESCAPES.items():
        word = word.replace(escape, character)
    word = f" {word.translate(_SYMBOLS_APART)} "
    word = _STOP_AFTER_NON_DIGIT.sub(r"\1 \2 ", word)
    word = _STOP_BEFORE_NON_DIGIT.sub(r" \1 \2", word)
    return _DASH_AFTER_DIGIT.sub(" - ", word).split()
