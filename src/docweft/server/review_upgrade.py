"""Opens a review whose file was cut into other sentences when its decisions were made."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from docweft.document import Edit
from docweft.errors import InputError
from docweft.formats import format_of, read_text, segments_of
from docweft.formats.first_release import as_first_release
from docweft.formats.tags import primary
from docweft.pipeline.pairing.files import Reading, open_files
from docweft.pipeline.pairing.sentences import pair_sentences
from docweft.pipeline.review.carrying import Cut, carried_over, cut_of
from docweft.pipeline.review.decisions import Decisions
from docweft.server.review_state import digest_of, read_cut
from docweft.server.uploads import Stored

_FIRST_FORMATS = ("markdown", "html", "xhtml", "epub", "docx", "xliff", "tmx", "po", "srt", "vtt", "sgml")


def with_present_fields(folder: Path, fields: dict[str, Any]) -> dict[str, Any]:
    """0.1.0 had no `format`, read what it did not know as text, and ignored regions."""
    if "format" in fields:
        return fields
    names = [fields[name] for name in ("file", "translation") if fields.get(name)]
    is_known = any(format_of(name) in _FIRST_FORMATS or name.lower().endswith(".xml") for name in names)
    languages = {side: primary(fields[side]) or fields[side] for side in ("source", "target")}
    if format_of(fields["file"]) == "tmx":
        languages["target"] = _first_region(read_text(folder / fields["file"]), languages["target"])
    return fields | languages | {"format": None if is_known else "text"}


def _first_region(memory: str, target: str | None) -> str | None:
    """Where a memory has a language in two regions, 0.1.0 showed the first."""
    source, *others = dict.fromkeys(re.findall(r"""<tuv\b[^>]*lang=["']([\w-]+)""", memory)) or [""]
    language = target or next((one for one in map(primary, others) if one != primary(source)), None)
    regions = [one for one in others if primary(one) == language]
    return regions[0] if len(regions) > 1 else target


def upgraded(
    decisions: Decisions, digest: str, folder: Path, stored: Stored, new: Cut
) -> tuple[Decisions, list[str]]:
    """The decisions for the `new` cut, and remarks. An edit that has no place becomes a note."""
    old, remarks = read_cut(folder, digest) or _first_releases_cut(stored) or new, []
    strays: dict[int, list[str]] = {}
    if digest_of(old) != digest:
        # If sentences have shifted, edits stop fitting their words from there on.
        rows = sorted(decisions.edits.items())
        fitting = dict(takewhile(lambda row: row[0] < len(old) and _fit(row[1], old[row[0]][1]), rows))
        for at, own in rows[len(fitting) :]:
            words = " … ".join(edit.replacement or "(deleted)" for edit in own)
            strays.setdefault(min(at, len(new) - 1), []).append(words)
        notes = {min(at, len(old) - 1): note for at, note in decisions.notes.items()}
        decisions = replace(decisions, edits=fitting, tags={}, states={}, notes=notes)
        remarks += [
            "The sentences are cut otherwise than when they were edited: read the changed ones again."
        ]
    decisions, others = carried_over(decisions, old, new)
    lost = {at: [*strays.get(at, ()), *others.get(at, ())] for at in {*strays, *others}}
    notes = {
        at: " ".join([decisions.notes.get(at, ""), *(f"Earlier edit: “{one}”" for one in own)]).strip()
        for at, own in lost.items()
    }
    if lost:
        numbers = ", ".join(str(at + 1) for at in sorted(lost))
        remarks += [f"Some earlier edits fit no sentence as they are cut now; see the notes on {numbers}."]
    return decisions.with_values(notes=notes), remarks


def _first_releases_cut(stored: Stored) -> Cut | None:
    reading = Reading(*(stored.options[name] for name in ("source_language", "target_language", "format")))
    with suppress(InputError), as_first_release():
        files = open_files(stored.path, stored.translation, reading)
        for segment in segments_of(files.files[0].source):
            segment.key = None
        documents = pair_sentences(files.files[0], files.languages)
        return cut_of(one for document in documents for one in document)
    return None


def _fit(edits: list[Edit], text: str) -> bool:
    """Whether they take whole words, and put words in their place."""
    for (start, end), words in ((edit.span, edit.replacement) for edit in edits):
        joints = [text[at - 1 : at + 1] for at in (start, end)]
        joints += [text[start - 1 : start] + words[:1], words[-1:] + text[end : end + 1]]
        if end > len(text) or any(re.fullmatch(r"\w\w|  ", joint) for joint in joints):
            return False
    return True
