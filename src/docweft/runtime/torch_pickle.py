"""Reads `pytorch_model.bin`, the only form in which many OPUS-MT models are published.

Nothing in the file is run: the unpickler knows tensors and dictionaries, and refuses all else.
"""

import pickle
import zipfile
from collections import OrderedDict
from pathlib import Path
from typing import IO, Any

import numpy as np

from docweft.errors import ModelError

_STORAGE_TYPES = {"FloatStorage": "<f4", "HalfStorage": "<f2", "DoubleStorage": "<f8", "LongStorage": "<i8"}


class _TensorUnpickler(pickle.Unpickler):
    """Gives tensors as views of `storages`, which are empty until the caller fills them."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.storages: dict[str, np.ndarray] = {}

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("collections", "OrderedDict"):
            return OrderedDict
        if (module, name) == ("torch._utils", "_rebuild_tensor_v2"):
            return _tensor
        if module == "torch" and name in _STORAGE_TYPES:
            return np.dtype(_STORAGE_TYPES[name])
        raise pickle.UnpicklingError(f"it holds {module}.{name}, which is not a plain tensor")

    def persistent_load(self, description: tuple[Any, ...]) -> np.ndarray:
        _, dtype, key, _, size, *_ = description
        if key not in self.storages:
            self.storages[key] = np.zeros(size, dtype)
        return self.storages[key]


def _tensor(
    storage: np.ndarray, offset: int, shape: tuple[int, ...], strides: tuple[int, ...], *_: object
) -> np.ndarray:
    width = storage.itemsize
    return np.ndarray(shape, storage.dtype, storage, offset * width, [step * width for step in strides])


def load_torch_pickle(path: Path) -> dict[str, np.ndarray]:
    try:
        return _load_archive(path) if zipfile.is_zipfile(path) else _load_stream(path)
    except (pickle.UnpicklingError, zipfile.BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise ModelError(f"cannot read {path}: {error}") from error


def _load_archive(path: Path) -> dict[str, np.ndarray]:
    with zipfile.ZipFile(path) as archive:
        root = archive.namelist()[0].partition("/")[0]
        unpickler = _TensorUnpickler(archive.open(f"{root}/data.pkl"))
        tensors = unpickler.load()
        for key, storage in unpickler.storages.items():
            storage[:] = np.frombuffer(archive.read(f"{root}/data/{key}"), storage.dtype)
    return dict(tensors)


def _load_stream(path: Path) -> dict[str, np.ndarray]:
    """PyTorch before 1.6: three headers, the tensors, the storages' keys, then each one's size and bytes."""
    with path.open("rb") as file:
        for _ in range(3):
            _TensorUnpickler(file).load()
        unpickler = _TensorUnpickler(file)
        tensors = unpickler.load()
        for key in _TensorUnpickler(file).load():
            storage = unpickler.storages[key]
            storage[:] = np.frombuffer(file.read(8 + storage.nbytes), storage.dtype, offset=8)
    return dict(tensors)
