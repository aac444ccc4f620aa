"""Contrastive test sets in DiscEvalMT's JSON layout."""

import json
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from docweft.errors import InputError
from docweft.formats.content import read_text


@dataclass(frozen=True)
class Contrast:
    """Each of the three texts is the context, a sentence each, and then the sentence in question."""

    block: str
    category: str
    source: tuple[str, ...]
    correct: tuple[str, ...]
    incorrect: tuple[str, ...]


def read_contrasts(path: Path) -> list[Contrast]:
    try:
        blocks = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from error
    if not isinstance(blocks, dict) or not blocks:
        raise InputError(f"{path} is not in DiscEvalMT's layout, an object with one entry for each block")
    contrasts: list[Contrast] = []
    for name, block in blocks.items():
        try:
            found = list(_contrasts(name, block))
        except (KeyError, TypeError, AttributeError):
            found = []
        if not found or any(not len(one.source) == len(one.correct) == len(one.incorrect) for one in found):
            raise InputError(
                f"{path}, block {name}: needs src, and trg with correct and incorrect, as lists of one length"
            )
        contrasts += found
    return contrasts


def _contrasts(name: str, block: Any) -> Iterator[Contrast]:
    for example in block.get("examples", [block]):
        for target in example["trg"] if isinstance(example["trg"], list) else [example["trg"]]:
            correct = target["correct"] if "correct" in target else target["semi-correct"]
            category = str(target.get("type") or block.get("type") or "")
            yield Contrast(name, category, *map(_sentences, (example["src"], correct, target["incorrect"])))


def _sentences(texts: Any) -> tuple[str, ...]:
    if not isinstance(texts, list) or not texts:
        raise TypeError(texts)
    return tuple(" ".join(unicodedata.normalize("NFC", text).split()) for text in texts)
