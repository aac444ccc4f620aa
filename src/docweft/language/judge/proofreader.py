"""Tells from one reading of a sentence which of its words do not agree with the others.

The judge must hide a word to weigh it, and counts against one that is merely rare. The proofreader is the
judge's lower layers, which `experiments/agreement/proofreader` has taught to know a wrong form at sight.
"""

import hashlib
import shutil
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import ctranslate2
import numpy as np
from sentencepiece import SentencePieceProcessor

from docweft.language.judge.model import MODEL
from docweft.language.word_pieces import END, PIECES_FILE, START, UNKNOWN, load_pieces, model_ids
from docweft.runtime.batching import batches_by_length
from docweft.runtime.cache import built_once
from docweft.runtime.hardware import placement

WEIGHTS = Path(__file__).with_name("proofreader.npz")
LAYERS = 8
"""Agreement shows best here. The layers above are busy with the choice of a word."""
_REACH, _LONGEST = 9, 48
"""In words: what is in view each way from a word, at least, and what is read at once."""
_MOST_PIECES = 8
_BATCH_TOKENS = 384


def misfits(asked: Sequence[tuple[Sequence[str], Iterable[int]]]) -> list[dict[int, float]]:
    """For some places in each sentence, the log odds of a wrong form, in a text where one word in 25 has one.

    The model is loaded only if something is asked.
    """
    runs = [(number, run) for number, (_, places) in enumerate(asked) for run in _runs(places)]
    starts = [max(run[0] - _REACH, 0) for _, run in runs]
    passages = [
        asked[number][0][start : run[-1] + 1 + _REACH]
        for (number, run), start in zip(runs, starts, strict=True)
    ]
    found: list[dict[int, float]] = [{} for _ in asked]
    for (number, run), start, odds in zip(
        runs, starts, _proofreader().read(passages) if runs else (), strict=True
    ):
        found[number] |= {at: odds[at - start] for at in run}
    return found


def _runs(places: Iterable[int]) -> list[list[int]]:
    """Places that are near enough to share a reading."""
    runs: list[list[int]] = []
    for at in sorted(places):
        if not runs or at - runs[-1][-1] > 2 * _REACH or at - runs[-1][0] > _LONGEST - _REACH:
            runs.append([])
        runs[-1].append(at)
    return runs


def pieces_of(word: str, tokeniser: SentencePieceProcessor) -> list[int]:
    """A mark comes without the space before it. Of a very long word, the ending is what agrees."""
    pieces = tokeniser.encode(word.replace("’", "'"))
    if not word[0].isalnum():
        pieces = [piece for piece in pieces if tokeniser.id_to_piece(piece) != "▁"]
    return model_ids(pieces[-_MOST_PIECES:]) or [UNKNOWN]


class _Proofreader:
    def __init__(self) -> None:
        folder = proofreader_folder()
        self._tokeniser = load_pieces(folder)
        self._encoder = ctranslate2.Encoder(str(folder), **placement("cpu"))
        with np.load(WEIGHTS) as stored:
            self._output, self._base = stored["output"].astype(np.float32), float(stored["base"])

    def read(self, passages: Sequence[Sequence[str]]) -> list[list[float]]:
        spelt = {word: pieces_of(word, self._tokeniser) for word in set().union(*passages)}
        texts = [[START, *(piece for word in words for piece in spelt[word]), END] for words in passages]
        odds: list[list[float]] = [[] for _ in passages]

        def read_batch(batch: list[int]) -> None:
            states = self._encoder.forward_batch([texts[index] for index in batch]).last_hidden_state
            for index, scores in zip(batch, np.asarray(states) @ self._output, strict=True):
                bounds = np.cumsum([1, *(len(spelt[word]) for word in passages[index])])
                sums = np.add.reduceat(scores, bounds)[:-1]
                odds[index] = (sums / np.diff(bounds) + self._base).tolist()

        with ThreadPoolExecutor(self._encoder.num_encoders) as pool:
            list(pool.map(read_batch, batches_by_length(list(map(len, texts)), _BATCH_TOKENS)))
        return odds


@cache
def _proofreader() -> _Proofreader:
    return _Proofreader()


def proofreader_folder() -> Path:
    return built_once(
        f"encoders/proofreader-{hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()[:8]}", _convert
    )


def _convert(folder: Path) -> None:
    from docweft.runtime.bert import convert_encoder
    from docweft.runtime.checkpoint import Checkpoint
    from docweft.runtime.hub import fetch_model

    changes = dict(np.load(WEIGHTS))

    class Changed(Checkpoint):
        """The change to a matrix is stored as the product of two thin ones."""

        def __getitem__(self, name: str) -> np.ndarray:
            given = super().__getitem__(name)
            if f"{name}.up" not in changes:
                return given
            return np.asarray(given + changes[f"{name}.up"].astype(np.float32) @ changes[f"{name}.down"])

    source = fetch_model(MODEL, ["config.json", PIECES_FILE])
    convert_encoder(source, Changed(source), folder, layers=LAYERS, prefix="roberta.")
    shutil.copyfile(source / PIECES_FILE, folder / PIECES_FILE)
