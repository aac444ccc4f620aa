"""The user's cache: what is downloaded or compiled goes there once, whole or not at all."""

import json
import logging
import os
import secrets
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path, user_data_path

from docweft.errors import ModelError
from docweft.runtime import heap

logger = logging.getLogger(__name__)

_CONTENTS = ".contents"


def cache_folder() -> Path:
    return Path(os.environ.get("DOCWEFT_CACHE") or user_cache_path("docweft", appauthor=False))


def data_folder() -> Path:
    """For what cannot be rebuilt, since users and systems empty caches at will."""
    return Path(os.environ.get("DOCWEFT_DATA") or user_data_path("docweft", appauthor=False))


def built_once(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's folder `name`, which `build` fills the first time, and again if it has been damaged.

    It is built under another name and then renamed, so even a killed run leaves nothing that looks done.
    Neighbours share one lock, so `build` must not ask for another folder beside its own.
    """
    folder = cache_folder() / name
    if _is_whole(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(".lock")):
            if not _is_whole(folder):
                _build(folder, build)
    except OSError as error:
        raise ModelError(f"cannot build {folder}: {error} (DOCWEFT_CACHE moves the cache)") from error
    return folder


def _build(folder: Path, build: Callable[[Path], object]) -> None:
    if folder.exists():
        logger.warning("%s is damaged, and is built again", folder)
        shutil.rmtree(folder)
    draft = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)  # of a run that was killed
    draft.mkdir()
    try:
        heap.give_back()  # Converting a model needs more memory than running it.
        build(draft)
        heap.give_back()
        _list_contents(draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _is_whole(folder: Path) -> bool:
    """Whether its files are as they were built. Only those whose time has changed are read."""
    try:
        listed = json.loads((folder / _CONTENTS).read_bytes()) if (folder / _CONTENTS).exists() else None
        touched = [name for name, (stamp, _) in (listed or {}).items() if _stamp(folder / name) != stamp]
        if not folder.is_dir() or (
            listed and any(_checksum(folder / one) != listed[one][1] for one in touched)
        ):
            return False
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return False
    except OSError:  # what cannot be read cannot be rebuilt either
        return folder.is_dir()
    if (listed is None or touched) and os.access(folder, os.W_OK):
        with suppress(OSError):
            _list_contents(folder)
    return True


def _list_contents(folder: Path) -> None:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(_CONTENTS))
    listed = {path.relative_to(folder).as_posix(): [_stamp(path), _checksum(path)] for path in files}
    draft = folder / f"{_CONTENTS}.{secrets.token_hex(4)}"
    draft.write_bytes(json.dumps(listed).encode())
    draft.replace(folder / _CONTENTS)


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum
