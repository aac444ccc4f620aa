"""Keeps what was read from a large model in text form as arrays in the cache, which later runs only map."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from docweft.errors import ModelError
from docweft.runtime.cache import built_once

Parts = dict[str, Any]
"""Arrays, and lists of words."""

_LEAST_BYTES = 500_000


def read_once(paths: Sequence[Path], read: Callable[[], Parts]) -> Parts:
    """What `read` gives, for as long as these files keep their size and time."""
    try:
        stamps = [(path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
    except OSError:
        return read()  # which says what is wrong
    if sum(size for size, _ in stamps) < _LEAST_BYTES:
        return read()
    name = f"{quote(paths[0].name[:40], safe='')}-{_digest([str(path.resolve()) for path in paths])}"
    fresh: Parts = {}

    def build(folder: Path) -> None:
        fresh.update(read())
        for outdated in set(folder.parent.glob(f"{name}-*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        for part, content in fresh.items():
            if isinstance(content, list):
                (folder / f"{part}.words").write_bytes("".join(f"{word}\n" for word in content).encode())
            else:
                np.save(folder / f"{part}.npy", content)

    try:
        folder = built_once(f"phrase-models-v1/{name}-{_digest(stamps)}", build)
    except ModelError as error:
        if not isinstance(error.__cause__, OSError):
            raise
        return fresh or read()  # A cache that is full or read-only costs only time.
    words = {file.stem: file.read_bytes().decode().split("\n")[:-1] for file in folder.glob("*.words")}
    return words | {file.stem: _mapped(file) for file in folder.glob("*.npy")}


def _mapped(file: Path) -> NDArray[Any]:
    """Copy-on-write, since Numba would compile its functions again for read-only arrays."""
    return np.asarray(np.load(file, mmap_mode="c"))


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]
