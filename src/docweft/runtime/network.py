"""What all downloads share on a closed network."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from docweft.errors import ModelError

_OFFLINE = ("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE", "CONDA_OFFLINE", "UV_OFFLINE")
_AHEAD = "`docweft models fetch` on another machine makes a folder for DOCWEFT_CACHE"


class UnreachableError(ModelError):
    """A download got no answer, or was not tried because the user is offline."""


def offline_setting() -> str | None:
    """The variable by which the user has forbidden downloads."""
    return next(
        (name for name in _OFFLINE if os.environ.get(name, "").lower() in ("1", "on", "true", "yes")), None
    )


def check_online(name: str) -> None:
    if variable := offline_setting():
        raise UnreachableError(f"{name} is not in the cache, and {variable} forbids a download; {_AHEAD}")


def local_path(url: str) -> Path:
    """Of a `file:` URL, as a mirror on a disk has."""
    from urllib.request import url2pathname

    return Path(url2pathname(urlsplit(url).path))


def unreachable(name: str, cause: object, mirror_setting: str) -> UnreachableError:
    return UnreachableError(
        f"cannot download {name} ({cause}). The first use needs a network, or a mirror in {mirror_setting}; "
        f"or {_AHEAD}"
    )
