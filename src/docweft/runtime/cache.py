"""The user's cache: what is downloaded or compiled goes there once, whole or not at all."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path, user_data_path

from docweft.errors import ModelError


def cache_folder() -> Path:
    return Path(os.environ.get("DOCWEFT_CACHE") or user_cache_path("docweft", appauthor=False))


def data_folder() -> Path:
    """For what cannot be rebuilt, since users and systems empty caches at will."""
    return Path(os.environ.get("DOCWEFT_DATA") or user_data_path("docweft", appauthor=False))


def built_once(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's folder `name`, which `build` fills the first time.

    It is built under another name and then renamed, so even a killed run leaves nothing that looks done.
    Neighbours share one lock, so `build` must not ask for another folder beside its own.
    """
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(".lock")):
            if not folder.is_dir():
                _build(folder, build)
    except OSError as error:
        raise ModelError(f"cannot build {folder}: {error} (DOCWEFT_CACHE moves the cache)") from error
    return folder


def _build(folder: Path, build: Callable[[Path], object]) -> None:
    draft = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)  # of a run that was killed
    draft.mkdir()
    try:
        build(draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
