"""A trained model's folder: a manifest, word lists, and arrays that are memory-mapped when it loads."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docweft.document import LanguagePair
from docweft.engines.phrase.arpa import BackoffModel, LanguageModel
from docweft.engines.phrase.table import PhraseTable, TableArrays
from docweft.engines.phrase.text import TextProcessor, Truecaser
from docweft.engines.phrase.vocabulary import Vocabulary
from docweft.errors import ModelError
from docweft.search.ngram import NgramModel, Order

FORMAT_VERSION = 1
MANIFEST = "phrase-model.json"


@dataclass(frozen=True)
class PhraseModel:
    languages: LanguagePair
    table: PhraseTable
    language_model: LanguageModel
    backoff_model: BackoffModel
    """The language model's n-grams as ARPA lists them."""
    text: TextProcessor


def is_model_folder(path: Path) -> bool:
    return (path / MANIFEST).is_file()


def languages_of(path: Path) -> LanguagePair | None:
    return load_folder(path).languages if is_model_folder(path) else None


def load_folder(path: Path) -> PhraseModel:
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        if manifest["version"] != FORMAT_VERSION:
            raise ModelError(f"{path} has format {manifest['version']}, not {FORMAT_VERSION}: train it again")
        return _load(path, manifest)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{path} is not a complete phrase model: {error}") from error


def _load(path: Path, manifest: dict[str, Any]) -> PhraseModel:
    def words(name: str) -> Vocabulary:
        listed = (path / f"{name}.words").read_bytes().decode().split("\n")[:-1]
        if len(listed) != manifest["words"][name]:
            raise ValueError(f"{name}.words has been changed")
        return Vocabulary(listed)

    stored = {name: map_array(path / f"{name}.bin", *form) for name, form in manifest["arrays"].items()}

    def group(prefix: str) -> dict[str, Any]:
        return {name.removeprefix(prefix): value for name, value in stored.items() if name.startswith(prefix)}

    languages = LanguagePair(*manifest["languages"])
    source, target = words("source"), words("target")
    backs_off = manifest["labels"] == "factors"
    table = PhraseTable(
        source, target, TableArrays(**group("table.")), manifest["max_phrase_length"], backs_off
    )
    orders = [Order(**group(f"{order}-grams.")) for order in range(1, manifest["order"] + 1)]
    text = TextProcessor(
        languages, Truecaser(words("case"), source), manifest["labels"], manifest["tokenised"]
    )
    language_model = LanguageModel(target, NgramModel(**group("lm.")))
    return PhraseModel(languages, table, language_model, BackoffModel(target, orders), text)


def map_array(path: Path, dtype: str, shape: list[int]) -> NDArray[Any]:
    """Copy-on-write, since Numba would compile every kernel again for read-only arrays."""
    if not math.prod(shape):
        return np.zeros(shape, dtype)
    return np.asarray(np.memmap(path, dtype, "c", shape=tuple(shape)))


class FolderWriter:
    """Fills an empty folder. Arrays grow on disk, so that none has to be whole in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._arrays: dict[str, tuple[str, list[int]]] = {}
        self._word_counts: dict[str, int] = {}

    def append(self, name: str, rows: NDArray[Any]) -> None:
        _, shape = self._arrays.setdefault(name, (rows.dtype.str, [0, *rows.shape[1:]]))
        shape[0] += len(rows)
        with (self.path / f"{name}.bin").open("ab") as file:
            rows.tofile(file)

    def append_table(self, part: TableArrays) -> None:
        """Add source phrases whose keys follow those already written."""
        counted = {"source": "source_words", "entry": "scores", "target": "target_words", "link": "links"}
        arrays = part._asdict()
        for kind, values in counted.items():
            if earlier := self._arrays.get(f"table.{values}"):
                arrays[f"{kind}_offsets"] = arrays[f"{kind}_offsets"][1:] + earlier[1][0]
        for name, rows in arrays.items():
            self.append(f"table.{name}", rows)

    def write_language_model(self, model: BackoffModel) -> None:
        """Its vocabulary is the table's target vocabulary too."""
        self.write_words("target", model.vocabulary)
        for order, ngrams in enumerate(model.orders, 1):
            for name, rows in ngrams._asdict().items():
                self.append(f"{order}-grams.{name}", rows)
        for name, rows in vars(model.compiled().ngrams).items():
            self.append(f"lm.{name}", rows)

    def write_words(self, name: str, vocabulary: Vocabulary) -> None:
        self._word_counts[name] = len(vocabulary)
        (self.path / f"{name}.words").write_bytes("".join(f"{word}\n" for word in vocabulary.words).encode())

    def finish(
        self, text: TextProcessor, max_phrase_length: int, order: int, notes: Mapping[str, Any]
    ) -> None:
        self.write_words("source", text.truecaser.known)
        self.write_words("case", text.truecaser.usual_forms)
        manifest = {
            "version": FORMAT_VERSION,
            "languages": text.languages,
            "labels": text.labels,
            "tokenised": text.tokenised,
            "max_phrase_length": max_phrase_length,
            "order": order,
            "notes": notes,
            "words": self._word_counts,
            "arrays": self._arrays,
        }
        (self.path / MANIFEST).write_bytes(json.dumps(manifest, indent=1).encode())
