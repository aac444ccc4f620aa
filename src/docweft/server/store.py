"""Users' files between requests: a private folder each, under a name that cannot be guessed."""

import logging
import re
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

from fastapi import HTTPException

from docweft.errors import InputError
from docweft.formats.writing import new_folder
from docweft.runtime.cache import cache_folder, data_folder
from docweft.server.review_state import is_edited

logger = logging.getLogger(__name__)

_NAME = re.compile(r"[0-9a-f]{32}")


class Store:
    """What can be made again. It is in the cache, and expires."""

    def __init__(self, name: str, kept_seconds: int, most: int) -> None:
        self._root, self._kept_seconds, self._most = cache_folder() / "server" / name, kept_seconds, most

    def new(self) -> Path:
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        folders = list(self._root.iterdir())
        if len(folders) >= self._most and sum(map(self._may_expire, folders)) >= self._most:
            raise HTTPException(429, f"the server already keeps {self._most} {self._root.name}")
        folder = self._root / secrets.token_hex(16)
        folder.mkdir()
        return folder

    def find(self, name: str) -> Path:
        if not _NAME.fullmatch(name) or not (self._root / name).is_dir():
            raise HTTPException(404, "there is no such file or review; it may have expired")
        return self._root / name

    def folders(self) -> list[Path]:
        return [folder for folder in self._root.glob("*") if _NAME.fullmatch(folder.name)]

    def delete(self, folder: Path) -> None:
        shutil.rmtree(folder)

    def sweep(self) -> None:
        for folder in self._root.glob("*"):
            with suppress(OSError):
                if time.time() - folder.stat().st_mtime > self._kept_seconds and self._may_expire(folder):
                    self.delete(folder)

    def _may_expire(self, folder: Path) -> bool:
        return True


class ReviewStore(Store):
    """In the data folder. A review that someone has edited neither expires nor counts towards `most`."""

    def __init__(self, kept_seconds: int, most: int) -> None:
        super().__init__("reviews", kept_seconds, most)
        self._former_root, self._root = self._root, data_folder() / "reviews"
        # Copied, so that a data folder that was named for one run takes nothing away with it.
        for former in self._former_root.glob("*"):
            if _NAME.fullmatch(former.name) and not (self._root / former.name).exists():
                try:
                    self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
                    with new_folder(self._root / former.name) as draft:
                        shutil.copytree(former, draft, dirs_exist_ok=True)
                except (OSError, InputError) as error:
                    logger.error("cannot copy %s to %s: %s", former, self._root, error)

    def delete(self, folder: Path) -> None:
        shutil.rmtree(self._former_root / folder.name, ignore_errors=True)
        super().delete(folder)

    def _may_expire(self, folder: Path) -> bool:
        return not is_edited(folder)
