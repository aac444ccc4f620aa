"""Putting results on disk without ever losing what was there."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from docweft.errors import InputError

Sources = Iterable[str | os.PathLike[str]]


def names_folder(path: str | os.PathLike[str]) -> bool:
    """Whether it is a folder, or is written as one that is still to be made: `out/`."""
    return Path(path).is_dir() or os.fspath(path).endswith(("/", os.sep))


def write_atomically(path: str | os.PathLike[str], data: bytes, sources: Sources = ()) -> None:
    """Afterwards `path` holds either all of `data` or what it held before. Missing folders are made.

    Nobody can read it who cannot read the `sources`.
    """
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe, such as /dev/stdout, cannot be replaced.
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data, sources)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def new_folder(path: Path, sources: Sources = ()) -> Iterator[Path]:
    """An empty folder that becomes `path` once the block is done. Its parent is for files in between."""
    try:
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"{path} already exists; remove it or choose another folder")
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        # Beside the target, since the system's temporary folder is often small or held in memory.
        with TemporaryDirectory(prefix=".docweft-", dir=target.parent, ignore_cleanup_errors=True) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            yield draft
            _restrict(draft, sources)
            if target.exists():
                target.rmdir()
            draft.rename(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error


def _replace(path: Path, data: bytes, sources: Sources) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".docweft-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            _restrict(draft, sources)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _restrict(path: Path, sources: Sources) -> None:
    """Takes all rights from the group, and from others, if a source keeps them from reading it."""
    own = path.stat()
    mode = stat.S_IMODE(own.st_mode)
    for source in sources:
        with suppress(OSError, ValueError):
            theirs = Path(source).stat()
            if stat.S_ISREG(theirs.st_mode) and not theirs.st_mode & stat.S_IROTH:
                shares_group = theirs.st_mode & stat.S_IRGRP and theirs.st_gid == own.st_gid
                mode &= ~stat.S_IRWXO if shares_group else ~(stat.S_IRWXO | stat.S_IRWXG)
    with suppress(OSError):  # some file systems have no modes
        path.chmod(mode)
