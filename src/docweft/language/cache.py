"""The user's cache: what is downloaded or compiled goes there once, whole or not at all."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from docweft.errors import ModelError


def cache_folder() -> Path:
    return Path(os.environ.get("DOCWEFT_CACHE") or user_cache_path("docweft", appauthor=False))


def built_once(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's folder `name`, which `build` fills the first time.

    It is built under another name and then renamed, so an interrupted run leaves nothing that looks done.
    """
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    draft = folder.with_name(f"{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                build(draft)
                draft.rename(folder)
    except OSError as error:
        raise ModelError(f"cannot build {folder}: {error} (DOCWEFT_CACHE moves the cache)") from error
    return folder
