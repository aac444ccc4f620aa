"""What docweft wrote where, so that it can tell its own files from people's work.

A record holds digests and paths, and never a word of the text.
"""

import hashlib
import json
import logging
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from docweft.errors import InputError
from docweft.formats.writing import write_atomically
from docweft.runtime.cache import data_folder

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Origin:
    """What a translation was made from."""

    source: str | None
    """The absolute path of the file that was translated or mended, if it has one."""
    locales: tuple[str, str]
    segments: tuple[tuple[str, str | None], ...] = ()
    """For each of the source's segments, its `text_digest` and that of its machine translation, if any.

    They tell which of a corrected file's segments a person changed, and what each was a translation of.
    """


@dataclass(frozen=True)
class Record:
    digest: str
    """Of the file as it was written."""
    origin: Origin | None = None
    """None for a report, a table or the like."""


def text_digest(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str | None:
    """None where nothing could be lost: the file is missing or empty, or is a device or a pipe."""
    if not path.is_file() or not path.stat().st_size:
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def record_of(path: Path) -> Record | None:
    """A record that cannot be read counts as none, which makes the file someone else's."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        stored = json.loads(_place(path).read_bytes())
        if stored["version"] == FORMAT_VERSION:
            made = stored["origin"]
            origin = made and Origin(
                made["source"], tuple(made["locales"]), tuple(map(tuple, made["segments"]))
            )
            return Record(stored["digest"], origin)
    return None


def keep_record(path: Path, data: bytes, origin: Origin | None) -> None:
    record = Record(hashlib.sha256(data).hexdigest(), origin)
    stored = {"version": FORMAT_VERSION, "path": str(path.resolve()), **asdict(record)}
    try:
        _place(path).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(_place(path), json.dumps(stored).encode())
    except (OSError, InputError):
        logger.warning(
            "cannot note in %s that docweft wrote %s, so replacing it will take --overwrite "
            "(DOCWEFT_DATA moves that folder)",
            *(data_folder(), path),
        )


def _place(path: Path) -> Path:
    return data_folder() / "outputs" / f"{hashlib.sha256(bytes(path.resolve())).hexdigest()[:32]}.json"
