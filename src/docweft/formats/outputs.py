"""The one guard between a task's results and the user's files."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from docweft.errors import InputError
from docweft.formats.records import Origin, file_digest, keep_record, record_of
from docweft.formats.writing import write_atomically

PathName = str | os.PathLike[str]
State = Literal["vacant", "ours", "changed", "foreign"]
"""Whether there is nothing to lose, or docweft wrote the file as it is, or once wrote it, or never did."""


def state_of(path: PathName) -> State:
    try:
        digest = file_digest(Path(path).resolve())
    except OSError:
        return "foreign"
    record = record_of(Path(path))
    return (
        "vacant"
        if not digest
        else "foreign"
        if not record
        else "ours"
        if record.digest == digest
        else "changed"
    )


class Outputs:
    """The files that a task is going to write. Those that it must not are refused here, before any work.

    A file with content is replaced only if docweft wrote it and it has not changed since, or with
    `overwrite`, or if the task is `continuing` it: reading it, and keeping what people put there. An input
    never is. Among `inputs`, whatever is not a path is passed over.
    """

    def __init__(
        self,
        paths: Iterable[PathName | None],
        inputs: Iterable[object] = (),
        *,
        overwrite: bool = False,
        continuing: Iterable[PathName] = (),
        advice: str = "",
    ) -> None:
        """`advice` is what else the user can do about a file that is refused."""
        self._advice = advice
        self._inputs = [Path(path) for path in inputs if isinstance(path, str | os.PathLike)]
        self._read = set(map(_identity, self._inputs)) - {None}
        self._overwrite, self._continued = overwrite, {Path(path).resolve() for path in continuing}
        self._found: dict[Path, tuple[int, int] | None] = {}
        self._claim([Path(path) for path in paths if path])

    def _claim(self, outputs: list[Path]) -> None:
        for output in outputs:
            if output.resolve() in self._found:
                raise InputError(f"{output} is named for two outputs")
            if _identity(output) in self._read:
                raise InputError(f"{output} is also an input and would be overwritten; choose another output")
            _check_writable(output)
            self._found[output.resolve()] = _stamp(output)
        guarded = [] if self._overwrite else [one for one in outputs if one.resolve() not in self._continued]
        if theirs := [one for one in guarded if state_of(one) in ("changed", "foreign")]:
            is_changed = state_of(theirs[0]) == "changed"
            cause = (
                "has been changed since docweft wrote it" if is_changed else "exists, and is not docweft's"
            )
            others = f" (and {len(theirs) - 1} more like it)" if theirs[1:] else ""
            raise InputError(
                f"{theirs[0]} {cause}{others}; {self._advice}choose another output, or give --overwrite"
            )

    def write(
        self, path: PathName, data: bytes, origin: Origin | None = None, *, is_own: bool | None = None
    ) -> None:
        """No more readable than the origin's source or, without one, than any input.

        A file with people's work in it is not docweft's own. By default that is one which is continued.
        """
        path = Path(path)
        if path.resolve() not in self._found:
            self._claim([path])
        if _stamp(path) != self._found[path.resolve()]:
            raise InputError(f"{path} was changed while docweft was at work, and is left as it is")
        write_atomically(path, data, [origin.source] if origin and origin.source else self._inputs)
        self._found[path.resolve()] = _stamp(path)
        is_own = path.resolve() not in self._continued if is_own is None else is_own
        if path.resolve().is_file() and (is_own or origin):
            keep_record(path, data if is_own else None, origin)


def _status(path: Path) -> os.stat_result | None:
    """Resolved first, since `missing/../a.txt` is no file until the missing folder has been made."""
    try:
        return path.resolve().stat() if path.resolve().is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None


def _identity(path: Path) -> tuple[int, int] | None:
    """What all the names of one file share."""
    return (status.st_dev, status.st_ino) if (status := _status(path)) else None


def _stamp(path: Path) -> tuple[int, int] | None:
    return (status.st_mtime_ns, status.st_size) if (status := _status(path)) and status.st_size else None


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
