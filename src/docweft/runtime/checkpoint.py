"""Reads a checkpoint's weights into CTranslate2's model specs, without PyTorch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from docweft.errors import ModelError
from docweft.runtime.torch_pickle import load_torch_pickle


class Checkpoint:
    """Named arrays, and the ways in which a layer takes them."""

    def __init__(self, folder: Path) -> None:
        self.arrays: Mapping[str, np.ndarray]
        if shards := sorted(folder.glob("model*.safetensors")):
            try:
                self.arrays = {name: array for shard in shards for name, array in load_file(shard).items()}
            except (SafetensorError, TypeError) as error:
                raise ModelError(f"cannot read the weights in {folder}: {error}") from error
        elif (folder / "pytorch_model.bin").is_file():
            self.arrays = load_torch_pickle(folder / "pytorch_model.bin")
        else:
            raise ModelError(f"{folder} has neither model.safetensors nor pytorch_model.bin")

    def __contains__(self, name: str) -> bool:
        return name in self.arrays

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self.arrays:
            raise ModelError(f"the checkpoint lacks the weight {name}")
        return np.asarray(self.arrays[name], dtype=np.float32)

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


def save_int8(spec: Any, folder: Path) -> None:
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
