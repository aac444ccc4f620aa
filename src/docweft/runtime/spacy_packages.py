"""Fetches spaCy pipelines from conda-forge into the user's cache."""

import asyncio
import hashlib
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from pathlib import Path
from typing import BinaryIO

from docweft.errors import ModelError
from docweft.runtime import progress
from docweft.runtime.cache import built_once, cache_folder

logger = logging.getLogger(__name__)

_SPACY_SERIES = "3.8"


def fetch_pipeline(name: str) -> Path:
    folder = built_once(f"taggers/{name}-{_SPACY_SERIES}", lambda draft: _download(name, draft))
    return next(folder.glob(f"site-packages/{name}/{name}-*"))


class _Download:
    """A file that hashes and reports what is written to it."""

    def __init__(self, file: BinaryIO, name: str, size: int) -> None:
        self._file, self._name, self._size = file, name, size
        self.hash = hashlib.sha256()

    def write(self, chunk: bytes) -> None:
        self._file.write(chunk)
        self.hash.update(chunk)
        progress.report(f"Downloading {self._name}", self._file.tell(), self._size)


def _download(name: str, folder: Path) -> None:
    logger.info("downloading the tagger %s (first use only)", name)
    try:
        # In a notebook this thread already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(copy_context().run, asyncio.run, _unpack(name, folder)).result()
        [meta] = folder.glob(f"site-packages/{name}/meta.json")
        logger.info("the licence of %s is %s", name, json.loads(meta.read_bytes())["license"])
    except (ModelError, OSError):
        raise
    # Rattler's errors share no base class.
    except Exception as error:
        raise ModelError(
            f"cannot download the tagger {name}; the first use needs a network connection ({error})"
        ) from error


async def _unpack(name: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer, extract

    gateway = Gateway(cache_dir=cache_folder() / "package-index")
    wanted = [f"spacy-model-{name} {_SPACY_SERIES}.*"]
    [records] = await gateway.query(["conda-forge"], ["noarch"], wanted, recursive=False)
    if not records:
        raise ModelError(f"conda-forge has no {name} for spaCy {_SPACY_SERIES}")
    record = max(records)
    archive = folder / "package.conda"
    with archive.open("wb") as file:
        download = _Download(file, name, record.size or 0)
        await download_to_writer(Client.default_client(), record.url, download)
    if download.hash.digest() != record.sha256:
        raise ModelError(f"the download of {name} was damaged; please run the command again")
    extract(archive, folder)
    archive.unlink()
