"""The file in which a review keeps its fields and its reviewer's decisions."""

import json
from pathlib import Path
from typing import Any

from docweft.errors import InputError
from docweft.formats.writing import write_atomically

FORMAT_VERSION = 2
"""Version 1 had no tags, states or notes, and reads as a review without any."""
_STATE = "review.json"


def read_state(folder: Path) -> dict[str, Any]:
    try:
        state = dict(json.loads((folder / _STATE).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"this review's {_STATE} is damaged; its files are kept") from error
    if state.get("version") not in (1, FORMAT_VERSION):
        raise InputError("this review was saved by another version of docweft")
    return state


def write_state(folder: Path, state: dict[str, Any]) -> None:
    write_atomically(folder / _STATE, json.dumps(state | {"version": FORMAT_VERSION}).encode())


def listing(folder: Path) -> dict[str, Any]:
    """What the start page shows of a review, without opening it."""
    known = {"id": folder.name, "date": (folder / _STATE).stat().st_mtime}
    try:
        state = read_state(folder)
    except InputError:
        return known | {"name": "A review that cannot be read"}
    fields = state["fields"]
    name, languages = (
        Path(fields.get("translation") or fields["file"]).name,
        [fields["source"], fields["target"]],
    )
    return known | {"name": name, "languages": languages, **state.get("summary", {})}


def is_edited(folder: Path) -> bool:
    """What cannot be read may be someone's work too."""
    try:
        return "decisions" in read_state(folder)
    except InputError:
        return (folder / _STATE).exists()
