"""The file in which a review keeps its fields and its reviewer's decisions."""

import hashlib
import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

from docweft.document import Edit, Span
from docweft.errors import InputError
from docweft.formats.writing import write_atomically
from docweft.pipeline.review.carrying import Cut
from docweft.pipeline.review.decisions import Decisions

FORMAT_VERSION = 2
"""Version 1 had no tags, states or notes, and reads as a review without any."""
BY_SENTENCE = ("edits", "tags", "states", "notes")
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


def read_decisions(saved: dict[str, Any]) -> Decisions:
    own = {name: {int(at): one for at, one in saved.get(name, {}).items()} for name in BY_SENTENCE}
    return Decisions(
        {
            at: [Edit(Span(*one["span"]), one["replacement"]) for one in some]
            for at, some in own["edits"].items()
        },
        {at: list(map(tuple, some)) for at, some in own["tags"].items()},
        own["states"],
        own["notes"],
        dict.fromkeys(saved["dismissed"], True),
        saved["renderings"],
    )


def as_saved(decisions: Decisions) -> dict[str, Any]:
    edits = {
        at: [{"span": one.span, "replacement": one.replacement} for one in own]
        for at, own in decisions.edits.items()
    }
    return vars(decisions) | {"edits": edits, "dismissed": list(decisions.dismissed)}


def digest_of(cut: Cut) -> str:
    return hashlib.sha256(json.dumps([target for _, target, _ in cut]).encode()).hexdigest()


def keep_cut(folder: Path, cut: Cut) -> str:
    """Decisions count sentences and characters, which a later version may cut otherwise. Gives the digest."""
    if read_cut(folder, digest := digest_of(cut)) is None:
        data = json.dumps({"version": FORMAT_VERSION, "sentences": cut}).encode()
        write_atomically(folder / f"sentences.{digest[:16]}.json", data)
    return digest


def read_cut(folder: Path, digest: str) -> Cut | None:
    with suppress(OSError, ValueError, KeyError):
        return list(json.loads((folder / f"sentences.{digest[:16]}.json").read_bytes())["sentences"])
    return None


def keep_state(folder: Path, digest: str) -> None:
    """A copy, before the decisions are carried to another cut."""
    shutil.copy(folder / _STATE, folder / f"review.{digest[:16]}.json")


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
