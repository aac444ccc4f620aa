"""Findings that the user has looked at and wants to see no more."""

import hashlib
import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from docweft.discourse.phenomenon import Fault
from docweft.errors import InputError
from docweft.formats import read_text
from docweft.formats.writing import Sources, write_atomically
from docweft.language.pairs import Pair

_VERSION = 1


def fingerprint(fault: Fault, pair: Pair) -> str:
    return fingerprint_in(fault, pair.source.text, pair.target.text)


def fingerprint_in(fault: Fault, source: str, target: str) -> str:
    """Made of words alone, never of line numbers or counts, so that it outlives changes elsewhere."""
    place = fault.source_span or target[fault.span.end :].split()[:1]
    facts = json.dumps([fault.kind, source, place, fault.span.of(target)])
    return hashlib.sha256(facts.encode()).hexdigest()[:10]


def dismissals_beside(translation: Path) -> Path:
    """Where a file's or a folder's dismissals are kept, unless the user says otherwise."""
    translation = translation.resolve() if translation.is_dir() else translation
    return translation.parent / f"{translation.name}.dismissed.json"


def read_dismissals(path: Path) -> dict[str, str]:
    """Each fingerprint, with its finding's message as a reminder. A missing file has none."""
    if not path.exists():
        return {}
    try:
        stored = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}") from error
    if not isinstance(stored, dict) or "version" not in stored:
        raise InputError(f"{path} is not a file of dismissed findings")
    if stored["version"] != _VERSION or not isinstance(stored.get("dismissed"), dict):
        raise InputError(
            f"{path} is not in version {_VERSION} of the dismissals format, which this docweft reads"
        )
    return stored["dismissed"]


def write_dismissals(path: Path, dismissed: Mapping[str, str], quoted: Sources = ()) -> None:
    """The messages quote files, so they are kept as private as those."""
    stored = {"version": _VERSION, "dismissed": dict(sorted(dismissed.items()))}
    write_atomically(path, f"{json.dumps(stored, ensure_ascii=False, indent=2)}\n".encode(), quoted)


def restore(ids: Collection[str], paths: Sequence[Path]) -> None:
    """Undoes dismissals, in whichever of the files they are."""
    stored = {path: read_dismissals(path) for path in paths if ids}
    if unknown := set(ids).difference(*stored.values()):
        raise InputError(f"no dismissed finding has the id {min(unknown)!r}, so none was restored")
    for path, dismissed in stored.items():
        if dismissed.keys() & ids:
            write_dismissals(path, {name: message for name, message in dismissed.items() if name not in ids})
