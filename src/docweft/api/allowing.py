"""What a project's file may do only once the user has allowed it, since it may be someone else's."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from docweft.api.destinations import files_of_engine
from docweft.engines.loading import kind_of
from docweft.errors import InputError
from docweft.formats.project import LOCK, PATHS
from docweft.formats.records import file_digest
from docweft.formats.writing import write_atomically
from docweft.runtime.cache import data_folder

_DEEDS = {
    "command": "run {}",
    "chat": "send the text to {}",
    "service": "send the text to {}",
    "phrase": "load {}, which can name Python code",
}


def demands(jobs: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """Each in words, with the digests of the files behind it. The working folder is the project's."""
    found = {}
    for job in jobs:
        if deed := _DEEDS.get(kind_of(engine := job.get("engine"))):
            files = (Path(name.strip("'\"")).expanduser() for name in files_of_engine(engine))
            found[deed.format(engine)] = repr([file_digest(one) for one in files if _is_file(one)])
        found |= {f"use {path.resolve()}, outside its folder or hidden": "" for path in _out_of_bounds(job)}
    return found


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a command's text may be too long for a name
        return False


def _is_in_bounds(path: Path) -> bool:
    """Hidden files may hold secrets or, like `.git/config`, name programs."""
    place = path.resolve()
    parts = place.relative_to(Path.cwd()).parts if place.is_relative_to(Path.cwd()) else [".."]
    return not any(part.startswith(".") for part in parts)


def _out_of_bounds(job: Mapping[str, Any]) -> Iterator[Path]:
    named = (job.get(name) for name in ("source", "output", *PATHS))
    for name in (
        LOCK,
        *(one for each in filter(None, named) for one in ([each] if isinstance(each, str) else each)),
    ):
        path = Path(name)
        inside = path.rglob("*") if _is_in_bounds(path) and path.is_dir() else ()
        yield from (one for one in (path, *filter(Path.is_symlink, inside)) if not _is_in_bounds(one))


def require_allowed(project: Path, wanted: Mapping[str, str]) -> None:
    given = _place(project).read_text().split() if _place(project).exists() else []
    if lacking := [deed for deed, files in wanted.items() if _digest(deed, files) not in given]:
        raise InputError(f"{project} would {', and '.join(lacking)}; if you trust it, run `docweft allow`")


def note_allowed(project: Path, wanted: Mapping[str, str]) -> None:
    write_atomically(_place(project), "".join(f"{_digest(*one)}\n" for one in wanted.items()).encode())


def _digest(*facts: str) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _place(project: Path) -> Path:
    """Outside the project, so that no repository can bring its own permission."""
    return data_folder() / "allowed" / _digest(str(project.parent.resolve()))[:32]
