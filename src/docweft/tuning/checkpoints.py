"""Each round's lists on disk, so that a run that was stopped goes on where it was."""

import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np

from docweft.formats.writing import write_atomically
from docweft.search.problem import Floats
from docweft.tuning.task import Listing

FORMAT_VERSION = 1


class Checkpoints:
    """`identity` stands for all that decides the lists. Rounds saved under another one are not used."""

    def __init__(self, folder: Path, identity: str) -> None:
        self._folder, self._identity = folder, [FORMAT_VERSION, identity]

    def _path(self, number: int) -> Path:
        return self._folder / f"round-{number}.npz"

    def save(self, number: int, weights: Floats, lists: list[Listing]) -> None:
        notes = {
            "identity": self._identity,
            "documents": [(one.sizes, one.unique, one.state) for one in lists],
        }
        file = io.BytesIO()
        np.savez(
            file,
            notes=np.frombuffer(json.dumps(notes).encode(), np.uint8),
            weights=weights,
            values=np.vstack([one.values for one in lists]),
            statistics=np.vstack([one.statistics for one in lists]),
        )
        write_atomically(self._path(number), file.getvalue())

    def load(self, number: int) -> tuple[Floats, list[Listing]] | None:
        """The weights that a round was translated with, and its lists."""
        with (
            suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile),
            np.load(self._path(number)) as file,
        ):
            notes = json.loads(file["notes"].tobytes())
            if notes["identity"] == self._identity:
                sizes, uniques, states = zip(*notes["documents"], strict=True)
                tables = [
                    np.split(file[name], np.cumsum(list(map(sum, sizes)))[:-1])
                    for name in ("values", "statistics")
                ]
                return file["weights"], list(map(Listing, *tables, sizes, uniques, states))
        return None

    def clear(self) -> None:
        for path in self._folder.glob("round-*.npz"):
            path.unlink()
        with suppress(OSError):
            self._folder.rmdir()
