"""What docweft wrote where, so that it can tell its own files from people's work.

A record holds digests and paths, and never a word of the text.
"""

import hashlib
import json
import logging
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from docweft.errors import InputError
from docweft.formats.writing import write_atomically
from docweft.runtime.cache import data_folder

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
ADDED = "+"
"""In a frame, before the digest of a paragraph that a person added, and that so translates nothing."""
SHORT = 4
_COPIES = 20


class Entry(NamedTuple):
    """One segment and its translation, as digests. A sketch tells roughly which words a text has."""

    state: Literal["made", "given", "todo", "former"]
    """Written by docweft; held by the source file itself; left untranslated; of an earlier source."""
    key: str
    source: str
    source_sentences: tuple[str, ...]
    source_markup: str
    source_words: str
    """A sketch."""
    written: str
    sentences: tuple[str, ...]
    """Those of the translation that an engine wrote."""
    markup: str
    words: str
    """A sketch."""
    frame: tuple[str, ...] = ()
    """What lies around its words, as docweft wrote it; or a resource file's settings."""

    def line(self) -> str:
        return " ".join((one if isinstance(one, str) else ",".join(one)) or "." for one in self)

    @classmethod
    def of(cls, line: str) -> "Entry":
        fields: list[Any] = ["" if one == "." else one for one in line.split()]
        if len(fields) != len(cls._fields) or fields[0] not in get_args(cls.__annotations__["state"]):
            raise ValueError(line)
        for at in map(cls._fields.index, ("source_sentences", "sentences", "frame")):
            fields[at] = tuple(filter(None, fields[at].split(",")))
        return cls(*fields)


@dataclass(frozen=True)
class Origin:
    """What a translation was made from."""

    source: str | None
    """The absolute path of the file that was translated or mended, if it has one."""
    locales: tuple[str, str]
    entries: tuple[Entry, ...] = ()
    """They tell which of a corrected file's segments a person changed, and what each translates."""
    version: str = ""
    """The digest of the whole source."""
    settings: str = ""
    """The digest of the engine's name and of what it was asked for."""
    engine: str = ""
    """The digest of the engine's files on this machine."""


@dataclass(frozen=True)
class Record:
    digest: str
    """Of the file as it was written. Empty if it holds people's work, and so is never docweft's own."""
    origin: Origin | None = None
    """None for a report, a table or the like."""


def text_digest(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:12]


def digest_of(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:12]


def short(*facts: object) -> str:
    """A digest that need only tell a thing from its neighbours."""
    return urlsafe_b64encode(bytes.fromhex(digest_of(*facts)))[:SHORT].decode()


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
            if made:
                made |= {"locales": tuple(made["locales"]), "entries": tuple(map(Entry.of, made["entries"]))}
            origin = made and Origin(**made)
            return Record(stored["digest"], origin)
    return None


def keep_record(path: Path, data: bytes | None, origin: Origin | None) -> None:
    """Without `data`, for a file that holds people's work."""
    stored = {
        "version": FORMAT_VERSION,
        "path": str(path.resolve()),
        "digest": "" if data is None else hashlib.sha256(data).hexdigest(),
        "origin": origin and vars(origin) | {"entries": [one.line() for one in origin.entries]},
    }
    try:
        _place(path).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(_place(path), json.dumps(stored).encode())
    except (OSError, InputError):
        logger.warning(
            "cannot note in %s that docweft wrote %s, so replacing it will take --overwrite "
            "(DOCWEFT_DATA moves that folder)",
            *(data_folder(), path),
        )


def keep_copy(path: Path) -> Path:
    """Of a file with people's work, before it is replaced. The latest few are kept."""
    folder = data_folder() / "replaced" / _place(path).stem
    copy = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{path.name}"
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(copy, path.read_bytes(), [path])
        for old in sorted(folder.iterdir())[:-_COPIES]:
            old.unlink()
    except OSError as error:
        raise InputError(f"cannot keep a copy of {path} in {folder} (DOCWEFT_DATA moves it)") from error
    return copy


def _place(path: Path) -> Path:
    return data_folder() / "outputs" / f"{hashlib.sha256(bytes(path.resolve())).hexdigest()[:32]}.json"
