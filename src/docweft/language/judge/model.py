"""XLM-RoBERTa as a masked language model: its encoder in CTranslate2, its output layer in NumPy."""

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import ctranslate2
import numpy as np
from numpy.typing import NDArray

from docweft.language.word_forms import word_forms
from docweft.language.word_pieces import END, PIECES_FILE, START, UNKNOWN, load_pieces, model_ids
from docweft.runtime.batching import batches_by_length
from docweft.runtime.cache import built_once
from docweft.runtime.hardware import placement
from docweft.runtime.loading import Loader

MODEL = "FacebookAI/xlm-roberta-base"
"""Multilingual BERT is smaller, but tells right edits from wrong ones much less well."""
MASK = 250_001
_FOLDER = "encoders/xlm-roberta-base-v1"
_BATCH_TOKENS = 384
_ROWS_AT_ONCE = 4096
_LEAST_USES = 20
"""Of a piece inside a language's words. Rarer ones spell its loans and names, and take no probability."""


class Gap(NamedTuple):
    """Pieces, of which some are `MASK`, and the place that is asked about."""

    pieces: tuple[int, ...]
    place: int


class MaskedModel:
    def __init__(self) -> None:
        folder = judge_folder()
        self._pieces = load_pieces(folder)
        self._encoder = ctranslate2.Encoder(str(folder), **placement("cpu"))
        self._head = dict(np.load(folder / "head.npz"))
        self._table = folder / "embeddings.npy"
        self._rivals: dict[str, tuple[NDArray[np.int32], NDArray[np.int8]]] = {}

    def pieces(self, text: str) -> list[int]:
        return model_ids(self._pieces.encode(text))

    def spelling(self, piece: int) -> str:
        """With `▁` for a space."""
        return "?" if piece == UNKNOWN else str(self._pieces.id_to_piece(piece - 1))

    def log_probabilities(self, gaps: Sequence[Gap], answers: Sequence[int], language: str) -> list[float]:
        """Of each answer in its gap, among the language's pieces. Equal gaps are read once."""
        if not gaps:
            return []
        states = self._states(list(dict.fromkeys(gaps)))
        rows = {gap: row for row, gap in enumerate(dict.fromkeys(gaps))}
        asked, given = np.array([rows[gap] for gap in gaps]), np.array(answers)
        vectors = np.load(self._table, mmap_mode="r")[given].astype(np.float32)
        scores = (states[asked] * vectors).sum(axis=1) * self._head["scale"][given] + self._head["bias"][
            given
        ]
        totals = self._log_totals(states, language)[asked]
        is_foreign = ~np.isin(given, self._rivals[language][0])
        return list(map(float, scores - np.where(is_foreign, np.logaddexp(totals, scores), totals)))

    def _states(self, gaps: list[Gap]) -> NDArray[np.float32]:
        texts = list(dict.fromkeys(gap.pieces for gap in gaps))
        rows: dict[tuple[int, ...], list[int]] = {text: [] for text in texts}
        for row, gap in enumerate(gaps):
            rows[gap.pieces].append(row)
        states = np.empty((len(gaps), len(self._head["gain"])), np.float32)

        def encode(batch: list[int]) -> None:
            output = self._encoder.forward_batch([[START, *texts[index], END] for index in batch])
            for index, encoded in zip(batch, np.asarray(output.last_hidden_state), strict=True):
                own = rows[texts[index]]
                states[own] = encoded[[gaps[row].place + 1 for row in own]]

        with ThreadPoolExecutor(self._encoder.num_encoders) as pool:
            list(pool.map(encode, batches_by_length([len(text) + 2 for text in texts], _BATCH_TOKENS)))
        states = states @ self._head["dense"].T + self._head["dense_bias"]
        states = 0.5 * states * (1 + np.tanh(0.7978846 * (states + 0.044715 * states**3)))
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(states.var(axis=1, keepdims=True) + 1e-5)
        return states * self._head["gain"] + self._head["offset"]

    def _log_totals(self, states: NDArray[np.float32], language: str) -> NDArray[np.float32]:
        if language not in self._rivals:
            folder = built_once(f"judge-pieces/{language}-v1", partial(self._list_pieces, language))
            self._rivals[language] = (
                np.load(folder / "ids.npy"),
                np.load(folder / "vectors.npy", mmap_mode="r"),
            )
        ids, vectors = self._rivals[language]
        totals = np.full(len(states), -np.inf, np.float32)
        for start in range(0, len(ids), _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            scores = states @ vectors[some].astype(np.float32).T
            scores *= self._head["scale"][ids[some]]
            scores += self._head["bias"][ids[some]]
            top = scores.max(axis=1)
            totals = np.logaddexp(totals, top + np.log(np.exp(scores - top[:, None]).sum(axis=1)))
        return totals

    def _list_pieces(self, language: str, folder: Path) -> None:
        """Those that the language's word list needs: a tenth of all, which makes the output layer cheap."""
        count = self._pieces.get_piece_size()
        uses = np.zeros(count, int)
        for word in word_forms(language):
            for spelling in {word, word.capitalize()} if len(word) < 12 else (word,):
                pieces = self._pieces.encode(spelling)
                for piece in pieces:
                    uses[piece] += (
                        _LEAST_USES if (len(pieces) < 3 and spelling == word) or len(pieces) < 2 else 1
                    )
        marks = [
            not any(map(str.isalpha, text)) and len(text) < 4
            for text in self._pieces.id_to_piece(list(range(count)))
        ]
        ids = np.flatnonzero((uses >= _LEAST_USES) | marks | (not uses.any())).astype(np.int32) + 1
        np.save(folder / "ids.npy", ids)
        np.save(folder / "vectors.npy", np.load(self._table, mmap_mode="r")[ids])


masked_model = Loader(MaskedModel, _FOLDER)


def judge_folder() -> Path:
    return built_once(_FOLDER, _convert)


def _convert(folder: Path) -> None:
    from docweft.runtime.bert import convert_encoder
    from docweft.runtime.checkpoint import Checkpoint
    from docweft.runtime.hub import fetch_model

    source = fetch_model(MODEL, ["config.json", PIECES_FILE])
    weights = Checkpoint(source)
    table, scale = convert_encoder(source, weights, folder, prefix="roberta.")
    np.save(folder / "embeddings.npy", table)
    np.savez(
        folder / "head.npz",
        scale=1 / scale,
        bias=weights["lm_head.bias"],
        dense=weights["lm_head.dense.weight"],
        dense_bias=weights["lm_head.dense.bias"],
        gain=weights["lm_head.layer_norm.weight"],
        offset=weights["lm_head.layer_norm.bias"],
    )
    shutil.copyfile(source / PIECES_FILE, folder / PIECES_FILE)
