"""Vectors for words in context, in a space that fifty languages share."""

import shutil
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import ctranslate2
import numpy as np
from numpy.typing import NDArray

from docweft.language.word_pieces import END, PIECES_FILE, START, load_pieces, model_ids
from docweft.runtime.batching import batches_by_length
from docweft.runtime.cache import built_once
from docweft.runtime.hardware import placement
from docweft.runtime.loading import Loader

if TYPE_CHECKING:
    from spacy.tokens import Doc

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LANGUAGES = frozenset(
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my nb "  # noqa: SIM905
    "nl pl pt ro ru sk sl sq sr sv th tr uk ur vi zh".split()
)
"""Those that the encoder was taught to align with English, by its model card."""
_FOLDER = "encoders/multilingual-minilm-{layers}-layers-v1"
_WIDTH = 384
_WINDOW = 256
_LONGEST_WORD = 16
_BATCH_TOKENS = 640


class Embedder:
    def __init__(self, layers: int = 6) -> None:
        """Words align best after six layers; the six above serve whole sentences."""
        folder = encoder_folder(layers)
        self._pieces = load_pieces(folder)
        # Always on the CPU: the model is small, and CTranslate2 cannot hand GPU arrays to NumPy.
        self._encoder = ctranslate2.Encoder(str(folder), **placement("cpu"))

    def embed(self, sentences: Sequence[Sequence[str]]) -> list[NDArray[np.int8]]:
        """For each sentence, given as words, one row a word, scaled to length 127."""
        # Words in capitals fall into pieces that mean nothing.
        sentences = [
            [word.lower() for word in one] if len(one) > 1 and "".join(one).isupper() else one
            for one in sentences
        ]
        words = list(set(chain.from_iterable(sentences)))
        ids = {
            word: model_ids(pieces[:_LONGEST_WORD] or [0])
            for word, pieces in zip(words, self._pieces.encode(words, num_threads=1), strict=True)
        }
        windows = [
            (number, window)
            for number, sentence in enumerate(sentences)
            for window in _windows([ids[word] for word in sentence])
        ]
        batches = batches_by_length([sum(map(len, window)) + 2 for _, window in windows], _BATCH_TOKENS)
        with ThreadPoolExecutor(self._encoder.num_encoders) as pool:
            results = pool.map(lambda batch: self._encode([windows[i][1] for i in batch]), batches)
            vectors = dict(zip(chain(*batches), chain(*results), strict=True))
        rows = [[np.empty((0, _WIDTH), np.int8)] for _ in sentences]
        for index, (number, _) in enumerate(windows):
            rows[number].append(vectors[index])
        return [np.concatenate(parts) for parts in rows]

    def spellings(self, text: str) -> list[str]:
        """Of the pieces that a text falls into."""
        return [bare for piece in self._pieces.encode(text, out_type=str) if (bare := piece.lstrip("▁"))]

    def embed_docs(self, docs: Iterable["Doc"]) -> list[NDArray[np.int8]]:
        return self.embed([[token.text for token in doc] for doc in docs])

    def _encode(self, windows: list[list[list[int]]]) -> list[NDArray[np.int8]]:
        output = self._encoder.forward_batch([[START, *chain(*window), END] for window in windows])
        vectors = []
        for window, states in zip(windows, np.asarray(output.last_hidden_state), strict=True):
            bounds = np.cumsum([0, *map(len, window)])
            sums = np.add.reduceat(states[1 : 1 + bounds[-1]], bounds[:-1])
            sums *= 127 / np.linalg.norm(sums, axis=1, keepdims=True)
            vectors.append(np.rint(sums).astype(np.int8))
        return vectors


embedder = Loader(Embedder, _FOLDER.format(layers=6))


def encoder_folder(layers: int = 6) -> Path:
    return built_once(_FOLDER.format(layers=layers), partial(_convert, layers))


def cosines(first: NDArray[np.int8], second: NDArray[np.int8]) -> NDArray[np.float32]:
    """Of each row of `first` with each row of `second`."""
    return first.astype(np.float32) @ second.astype(np.float32).T / np.float32(127 * 127)


def _windows(words: list[list[int]]) -> list[list[list[int]]]:
    windows: list[list[list[int]]] = []
    room = 0
    for word in words:
        if len(word) > room:
            windows.append([])
            room = _WINDOW
        windows[-1].append(word)
        room -= len(word)
    return windows


def _convert(layers: int, folder: Path) -> None:
    from docweft.runtime.bert import convert_encoder
    from docweft.runtime.checkpoint import Checkpoint
    from docweft.runtime.hub import fetch_model

    source = fetch_model(MODEL, ["config.json", PIECES_FILE])
    convert_encoder(source, Checkpoint(source), folder, layers=layers)
    shutil.copyfile(source / PIECES_FILE, folder / PIECES_FILE)
