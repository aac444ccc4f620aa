"""Reads a checkpoint's weights into CTranslate2's model specs, without PyTorch."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open

from docweft.errors import ModelError
from docweft.runtime.torch_pickle import load_torch_pickle


class Checkpoint:
    """Named arrays, and the ways in which a layer takes them. Each is read when it is needed."""

    def __init__(self, folder: Path) -> None:
        self._shards: dict[str, Path] = {}
        self._unpickled: dict[str, np.ndarray] = {}
        if shards := sorted(folder.glob("model*.safetensors")):
            for shard in shards:
                with _opened(shard) as file:
                    self._shards |= dict.fromkeys(file.keys(), shard)
        elif (folder / "pytorch_model.bin").is_file():
            self._unpickled = load_torch_pickle(folder / "pytorch_model.bin")
        else:
            raise ModelError(f"{folder} has neither model.safetensors nor pytorch_model.bin")

    def __contains__(self, name: str) -> bool:
        return name in self._shards or name in self._unpickled

    def __getitem__(self, name: str) -> np.ndarray:
        return self.rows(name, slice(None))

    def rows(self, name: str, some: slice) -> np.ndarray:
        if name not in self:
            raise ModelError(f"the checkpoint lacks the weight {name}")
        if name in self._unpickled:
            return np.asarray(self._unpickled[name][some], np.float32)
        with _opened(self._shards[name]) as file:
            return np.asarray(file.get_slice(name)[some], np.float32)

    def fill_linear(self, spec: Any, *layers: str) -> None:
        """Several layers are stacked into one, as CTranslate2 wants queries, keys and values."""
        spec.weight = np.concatenate([self[f"{layer}.weight"] for layer in layers])
        if f"{layers[0]}.bias" in self:
            spec.bias = np.concatenate([self[f"{layer}.bias"] for layer in layers])

    def fill_norm(self, spec: Any, layer: str) -> None:
        spec.gamma = self[f"{layer}.weight"]
        if f"{layer}.bias" in self:
            spec.beta = self[f"{layer}.bias"]

    def fill_attention(self, spec: Any, query: str, key: str, value: str, output: str) -> None:
        """Self-attention fuses all three inputs; attention to the encoder keeps the query apart."""
        groups = [(query, key, value)] if len(spec.linear) == 2 else [(query,), (key, value)]
        for linear, layers in zip(spec.linear, [*groups, (output,)], strict=True):
            self.fill_linear(linear, *layers)


@contextmanager
def _opened(shard: Path) -> Iterator[Any]:
    """For one read, since what has been read of an open file stays in memory."""
    try:
        with safe_open(shard, "numpy") as file:
            yield file
    except (SafetensorError, TypeError) as error:
        raise ModelError(f"cannot read the weights in {shard.parent}: {error}") from error


def save_int8(spec: Any, folder: Path) -> None:
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
