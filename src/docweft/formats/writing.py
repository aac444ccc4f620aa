"""Putting results on disk without ever losing what was there."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISDIR
from tempfile import TemporaryDirectory

from docweft.errors import InputError


def check_outputs(outputs: Iterable[str | os.PathLike[str] | None], inputs: Iterable[object] = ()) -> None:
    """Refuse, before any work is done, outputs that clash or cannot be written. Only paths are looked at."""
    read = {_identity(Path(path)) for path in inputs if isinstance(path, str | os.PathLike)} - {None}
    written: set[Path] = set()
    for output in map(Path, filter(None, outputs)):
        if output.resolve() in written:
            raise InputError(f"{output} is named for two outputs")
        written.add(output.resolve())
        if _identity(output) in read:
            raise InputError(f"{output} is also an input and would be overwritten; choose another output")
        _check_writable(output)


def _identity(path: Path) -> tuple[int, int] | None:
    """What all the names of one file share; None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return None if S_ISDIR(status.st_mode) else (status.st_dev, status.st_ino)


def _check_writable(output: Path) -> None:
    if output.is_dir():
        raise InputError(f"cannot write {output}: it is a folder")
    if output.exists():
        try:
            if output.is_file():
                output.open("ab").close()  # also fails on Windows while Word has the file open
        except OSError as error:
            raise InputError(f"cannot write {output}: it is read-only, or open in another program") from error
        return
    # On Windows not even the drive need exist.
    folder = next((parent for parent in output.resolve().parents if parent.exists()), output.parent)
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"cannot write {output}: {folder} is not a folder that can be written to")


def names_folder(path: str | os.PathLike[str]) -> bool:
    """Whether it is a folder, or is written as one that is still to be made: `out/`."""
    return Path(path).is_dir() or os.fspath(path).endswith(("/", os.sep))


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Afterwards `path` holds either all of `data` or what it held before. Missing folders are made."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe, such as /dev/stdout, cannot be replaced.
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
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
            if target.exists():
                target.rmdir()
            draft.rename(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".docweft-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
