"""Users' files between requests: a private folder each, under a name that cannot be guessed."""

import re
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

from fastapi import HTTPException

from docweft.runtime.cache import cache_folder


class Store:
    def __init__(self, name: str, kept_seconds: int, most: int) -> None:
        self._root, self._kept_seconds, self._most = cache_folder() / "server" / name, kept_seconds, most

    def new(self) -> Path:
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        if len(list(self._root.iterdir())) >= self._most:
            raise HTTPException(429, f"the server already keeps {self._most} {self._root.name}")
        folder = self._root / secrets.token_hex(16)
        folder.mkdir()
        return folder

    def find(self, name: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{32}", name) or not (self._root / name).is_dir():
            raise HTTPException(404, "there is no such file or review; it may have expired")
        return self._root / name

    def sweep(self) -> None:
        for folder in self._root.glob("*"):
            with suppress(OSError):
                if time.time() - folder.stat().st_mtime > self._kept_seconds:
                    shutil.rmtree(folder)
