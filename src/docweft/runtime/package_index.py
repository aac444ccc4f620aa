"""Takes data files out of a Python package without installing it, from the index that pip would use."""

import hashlib
import logging
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from docweft.errors import ModelError
from docweft.runtime.network import check_online, local_path, unreachable

logger = logging.getLogger(__name__)

_USUAL_INDEX = "https://pypi.org/simple"
_INDEX_SETTINGS = ("PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL")


class Release(NamedTuple):
    """A package's source archive, pinned by its hash. None of its code is ever run."""

    package: str
    version: str
    archive: str
    sha256: str
    data: str
    """The folder that is wanted, as it would be installed."""

    @property
    def name(self) -> str:
        return f"{self.package}-{self.version}"

    @contextmanager
    def data_folder(self) -> Iterator[Path]:
        """That of the installed package, else a download that lasts as long as the block."""
        installed = None
        with suppress(metadata.PackageNotFoundError):
            installed = metadata.distribution(self.package)
        if installed and installed.version == self.version:
            yield Path(str(installed.locate_file(self.data)))
            return
        with TemporaryDirectory() as scratch, tarfile.open(fileobj=BytesIO(self._downloaded())) as archive:
            for member in archive:
                path = PurePosixPath(member.name)
                if path.parent.match(self.data) and (file := archive.extractfile(member)):
                    Path(scratch, path.name).write_bytes(file.read())
            yield Path(scratch)

    def _downloaded(self) -> bytes:
        import httpx2
        from lxml import html

        page = f"{_index().rstrip('/')}/{self.package}/"
        if not page.startswith("file:"):
            check_online(self.package)
        logger.info("downloading the word list in %s (first use only)", self.package)
        try:
            listing, page = _read(page)
            links = (urljoin(page, link) for link in html.fromstring(listing or "<p>").xpath("//a/@href"))
            link = next((one for one in links if urlsplit(one).path.endswith(f"/{self.archive}")), None)
            if not link:
                raise ModelError(f"the package index has no {self.archive}")
            data, _ = _read(link)
        except httpx2.HTTPStatusError as error:  # its message quotes the address, with any password
            raise unreachable(self.package, error.response.status_code, _INDEX_SETTINGS[0]) from None
        except (httpx2.HTTPError, OSError) as error:
            raise unreachable(self.package, error, _INDEX_SETTINGS[0]) from error
        if hashlib.sha256(data).hexdigest() != self.sha256:
            raise ModelError(f"the download of {self.archive} was damaged; please run the command again")
        return data


def _index() -> str:
    if given := next(filter(None, map(os.environ.get, _INDEX_SETTINGS)), None):
        return given
    # With -P, no pip.py in the working folder is run.
    listed = subprocess.run([sys.executable, "-Pm", "pip", "config", "list"], capture_output=True, text=True)
    settings = dict(line.partition("=")[::2] for line in listed.stdout.splitlines())
    return (settings.get("install.index-url") or settings.get("global.index-url") or _USUAL_INDEX).strip(
        "'\""
    )


def _read(url: str) -> tuple[bytes, str]:
    """What is there, and its address after redirects, with the password that it was asked with."""
    import httpx2

    if url.startswith("file:"):
        path = local_path(url)
        return (path / "index.html" if path.is_dir() else path).read_bytes(), url
    response = httpx2.get(url, follow_redirects=True, timeout=60).raise_for_status()
    return response.content, str(response.url)
