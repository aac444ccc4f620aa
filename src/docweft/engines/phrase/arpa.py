"""Back-off n-gram models, and their ARPA text form."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.binary_copies import Parts, read_once
from docweft.engines.phrase.text_files import blocks, fields, reading, writing
from docweft.engines.phrase.vocabulary import GrowingVocabulary, Vocabulary
from docweft.search.ngram import NgramModel, Order, build_ngram_model

SPECIAL_WORDS = ("<unk>", "<s>", "</s>")
UNKNOWN, SENTENCE_START, SENTENCE_END = range(3)
_MISSING_LOG10 = -100.0  # What KenLM gives an unknown word where a model lacks <unk>.


@dataclass(frozen=True)
class LanguageModel:
    """A model in the form that the search scores with."""

    vocabulary: Vocabulary
    ngrams: NgramModel

    def ids(self, words: Iterable[str]) -> NDArray[np.int32]:
        return self.vocabulary.ids(words, UNKNOWN)


@dataclass(frozen=True)
class BackoffModel:
    """The vocabulary starts with `SPECIAL_WORDS`, and row `i` of the unigrams is word `i`."""

    vocabulary: Vocabulary
    orders: list[Order]

    def compiled(self) -> LanguageModel:
        return LanguageModel(self.vocabulary, build_ngram_model(self.orders, SENTENCE_START, SENTENCE_END))


def read_arpa(path: Path) -> LanguageModel:
    def read() -> Parts:
        model = read_backoff_model(path).compiled()
        return {"words": model.vocabulary.words, **vars(model.ngrams)}

    parts = read_once([path], read)
    return LanguageModel(Vocabulary(parts.pop("words")), NgramModel(**parts))


def read_backoff_model(path: Path) -> BackoffModel:
    vocabulary = GrowingVocabulary(SPECIAL_WORDS)
    with reading(path, "an ARPA language model") as file:
        lines = (line for line in file if line != "\n")
        counts = _read_counts(lines)
        ngrams = []
        for order, count in enumerate(counts, 1):
            parts = [_parse(block, order, vocabulary) for block in blocks(islice(lines, count))]
            parts = parts or [_parse([], order, vocabulary)]
            ngrams.append(Order(*map(np.concatenate, zip(*parts, strict=True))))
            expected = "\\end\\" if order == len(counts) else f"\\{order + 1}-grams:"
            if next(lines, "").strip() != expected:
                raise ValueError(f"{expected} does not follow the {count} {order}-grams that it announces")
    return BackoffModel(vocabulary.frozen(), [_by_word(ngrams[0], len(vocabulary)), *ngrams[1:]])


def _read_counts(lines: Iterator[str]) -> list[int]:
    counts = []
    for line in lines:
        if announced := re.fullmatch(r"ngram\s+\d+\s*=\s*(\d+)", line.strip()):
            counts.append(int(announced[1]))
        elif counts and line.strip() == "\\1-grams:":
            return counts
    raise ValueError("it has no \\data\\ section")


def _parse(lines: list[str], order: int, vocabulary: GrowingVocabulary) -> Order:
    cells = fields("".join(lines))
    if len(cells) not in (len(lines) * (order + 1), len(lines) * (order + 2)):
        cells = [cell for line in lines for cell in [*fields(line), "0"][: order + 2]]
    width = len(cells) // len(lines) if lines else order + 1
    if width <= order or len(cells) != width * len(lines):
        raise ValueError(f"a line among its {order}-grams is cut short")
    words = np.column_stack([vocabulary.ids(cells[column::width]) for column in range(1, order + 1)])
    backoffs = (
        _logarithms(cells[order + 1 :: width]) if width > order + 1 else np.zeros(len(lines), np.float32)
    )
    return Order(words, _logarithms(cells[::width]), backoffs)


def _logarithms(cells: list[str]) -> NDArray[np.float32]:
    log10 = np.fromiter(map(float, cells), np.float64, len(cells))
    return log10.clip(min=_MISSING_LOG10).astype(np.float32)


def _by_word(unigrams: Order, size: int) -> Order:
    log_probabilities = np.full(size, _MISSING_LOG10, np.float32)
    backoffs = np.zeros(size, np.float32)
    log_probabilities[unigrams.words[:, 0]] = unigrams.log10_probabilities
    backoffs[unigrams.words[:, 0]] = unigrams.log10_backoffs
    return Order(np.arange(size, dtype=np.int32)[:, None], log_probabilities, backoffs)


def write_arpa(model: BackoffModel, path: Path, spell: Callable[[str], str] = str) -> None:
    words = np.array([*SPECIAL_WORDS, *map(spell, model.vocabulary.words[len(SPECIAL_WORDS) :])], object)
    with writing(path) as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {order}={len(each.words)}\n" for order, each in enumerate(model.orders, 1))
        for order, ngrams in enumerate(model.orders, 1):
            file.write(f"\n\\{order}-grams:\n")
            line = "{:.7g}\t{}\t{:.7g}\n" if order < len(model.orders) else "{:.7g}\t{}\n"
            for first in range(0, len(ngrams.words), 50_000):
                rows = slice(first, first + 50_000)
                texts = map(" ".join, words[ngrams.words[rows]].tolist())
                numbers = ngrams.log10_probabilities[rows].tolist(), ngrams.log10_backoffs[rows].tolist()
                file.write("".join(map(line.format, numbers[0], texts, numbers[1])))
        file.write("\n\\end\\\n")
