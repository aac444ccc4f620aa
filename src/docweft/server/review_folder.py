"""One review's files and decisions on disk, so that it outlives a reload and a restart."""

import hashlib
import json
import shutil
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from docweft.api.reviewing import Revision
from docweft.document import Edit, Span
from docweft.errors import InputError
from docweft.formats.writing import write_atomically
from docweft.pipeline.review.workbench import Decisions
from docweft.server.engines import Engines
from docweft.server.fields import Upload
from docweft.server.uploads import PairedDocument, Stored, remarks_of

FORMAT_VERSION = 1
_STATE = "review.json"
_MOST_UNDONE = 100


def start_review(folder: Path, document: PairedDocument) -> None:
    _write(folder, {"version": FORMAT_VERSION, "fields": document.saved(folder), "remarks": []})


def discard_if_unopened(folder: Path) -> None:
    """Deletes an upload that was refused, but never anyone's work."""
    with suppress(OSError, ValueError):
        state = json.loads((folder / _STATE).read_bytes())
        if state.get("version") == FORMAT_VERSION and not (state["remarks"] or "decisions" in state):
            shutil.rmtree(folder)


class OpenReview:
    """Translates the file first, if it came without a translation."""

    def __init__(self, folder: Path, engines: Engines) -> None:
        self._folder, self._state = folder, json.loads((folder / _STATE).read_bytes())
        if self._state.get("version") != FORMAT_VERSION:
            raise InputError("this review was saved by another version of docweft")
        stored = Stored(folder, self._state["fields"], engines)
        if not stored.is_translated:
            self._translate(stored)
            stored = Stored(folder, self._state["fields"], engines)
        self.name = (stored.translation or stored.path).name
        self.revision = Revision(stored.path, stored.translation, **stored.options)
        self._earlier: list[Decisions] = []
        self._restore()

    def _translate(self, stored: Stored) -> None:
        result = stored.translated()
        name = f"{stored.path.stem}.{result.languages.target}{stored.path.suffix}"
        Upload(name, result.files[0].data).saved(self._folder / "translation")
        languages = dict(zip(("source", "target"), result.languages, strict=True))
        self._state["fields"] |= {"translation": f"translation/{name}", **languages}
        self._state["remarks"] = [f"Translated with {result.engine}.", *remarks_of(result)]
        _write(self._folder, self._state)

    def _restore(self) -> None:
        # Edits are kept by sentence, and an upgrade may cut sentences differently.
        texts = json.dumps([row.target for row in self.revision.rows()])
        self._state.setdefault("sentences", digest := hashlib.sha256(texts.encode()).hexdigest())
        if self._state["sentences"] != digest:
            raise InputError("this review was saved by another version of docweft")
        if saved := self._state.get("decisions"):
            edits = {
                int(index): [Edit(Span(*one["span"]), one["replacement"]) for one in own]
                for index, own in saved["edits"].items()
            }
            self.revision.decisions = Decisions(edits, tuple(saved["dismissed"]), saved["renderings"])

    def keep(self, before: Decisions) -> None:
        """Saves a step that was just taken."""
        self._earlier = [*self._earlier, before][-_MOST_UNDONE:]
        self._save()

    def undo(self) -> None:
        if self._earlier:
            self.revision.decisions = self._earlier.pop()
            self._save()

    def _save(self) -> None:
        _write(self._folder, self._state | {"decisions": asdict(self.revision.decisions)})

    def view(self) -> dict[str, Any]:
        revision = self.revision
        return {
            "name": self.name,
            "languages": revision.languages._asdict(),
            "remarks": [*self._state["remarks"], *revision.unchecked],
            "canUndo": bool(self._earlier),
            "rows": list(map(vars, revision.rows())),
            "findings": list(map(vars, revision.findings())),
            "terms": list(map(vars, revision.terms())),
        }


def _write(folder: Path, state: dict[str, Any]) -> None:
    write_atomically(folder / _STATE, json.dumps(state).encode())
