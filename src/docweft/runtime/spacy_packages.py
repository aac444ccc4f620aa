"""Fetches spaCy pipelines from conda-forge into the user's cache."""

import asyncio
import hashlib
import json
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path
from typing import BinaryIO

from docweft.errors import ModelError
from docweft.runtime import progress
from docweft.runtime.cache import built_once, cache_folder
from docweft.runtime.network import check_online, local_path, unreachable

logger = logging.getLogger(__name__)

_SPACY_SERIES = "3.8"
_CHANNEL, _CHANNEL_SETTING = "conda-forge", "DOCWEFT_CONDA_CHANNEL"
_CONDA_SETTINGS = (
    "~/.mambarc",
    "~/.condarc",
    "~/.conda/.condarc",
    "~/.config/conda/.condarc",
    "/etc/conda/.condarc",
)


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
    channel = _channel()
    if not channel.startswith("file:"):
        check_online(f"the tagger {name}")
    logger.info("downloading the tagger %s (first use only)", name)
    try:
        # In a notebook this thread already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(copy_context().run, asyncio.run, _unpack(name, channel, folder)).result()
        [meta] = folder.glob(f"site-packages/{name}/meta.json")
        logger.info("the licence of %s is %s", name, json.loads(meta.read_bytes())["license"])
    except (ModelError, OSError):
        raise
    # Rattler's errors share no base class.
    except Exception as error:
        raise unreachable(f"the tagger {name}", error, _CHANNEL_SETTING) from error


def _channel() -> str:
    """The user's own, else the mirror of conda-forge that conda or mamba would use."""
    if own := os.environ.get(_CHANNEL_SETTING):
        return Path(own).resolve().as_uri() if Path(own).is_dir() else own
    host = (
        os.environ.get("CONDA_CHANNEL_ALIAS") or os.environ.get("MAMBA_CHANNEL_ALIAS") or _configured_host()
    )
    return f"{host.rstrip('/')}/{_CHANNEL}" if host else _CHANNEL


def _configured_host() -> str | None:
    import yaml

    for name in filter(None, (os.environ.get("CONDARC"), *_CONDA_SETTINGS)):
        with suppress(OSError, yaml.YAMLError, AttributeError):
            settings = yaml.safe_load(Path(name).expanduser().read_bytes())
            if host := settings.get("custom_channels", {}).get(_CHANNEL) or settings.get("channel_alias"):
                return str(host)
    return None


async def _unpack(name: str, channel: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer, extract

    gateway = Gateway(cache_dir=cache_folder() / "package-index")
    wanted = [f"spacy-model-{name} {_SPACY_SERIES}.*"]
    [records] = await gateway.query([channel], ["noarch"], wanted, recursive=False)
    if not records:
        raise ModelError(f"the conda channel has no {name} for spaCy {_SPACY_SERIES}")
    record = max(records)
    archive = folder / Path(record.file_name).name
    with archive.open("wb") as file:
        download = _Download(file, name, record.size or 0)
        if record.url.startswith("file:"):
            download.write(local_path(record.url).read_bytes())
        else:
            await download_to_writer(Client.default_client(), record.url, download)
    if download.hash.digest() != record.sha256:
        raise ModelError(f"the download of {name} was damaged; please run the command again")
    extract(archive, folder)
    archive.unlink()
