"""One review's files and decisions on disk, so that it outlives a reload and a restart."""

import hashlib
import json
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from docweft.api.reviewing import Revision
from docweft.document import Edit, Span
from docweft.errors import InputError
from docweft.formats.registry import is_known
from docweft.pipeline.review.workbench import Decisions
from docweft.server.engines import Engines
from docweft.server.fields import Upload
from docweft.server.review_state import read_state, write_state
from docweft.server.uploads import PairedDocument, Stored, noting, remarks_of, without_folder

_MOST_UNDONE = 100


def start_review(folder: Path, document: PairedDocument) -> None:
    write_state(folder, {"fields": document.saved(folder), "remarks": []})


def is_unopened(folder: Path) -> bool:
    """Whether it is only an upload, which can go if it is refused."""
    with suppress(InputError):
        state = read_state(folder)
        return not (state["remarks"] or "decisions" in state)
    return False


class OpenReview:
    """Translates the file first, if it came without a translation."""

    def __init__(self, folder: Path, engines: Engines) -> None:
        self._folder, self._state = folder, read_state(folder)
        with noting(folder) as notes:
            self._notes = notes
            self._open(engines)
        self._earlier: list[Decisions] = []
        self._given = [[row.source, row.target] for row in self.revision.rows()]
        self._restore()

    def _open(self, engines: Engines) -> None:
        folder, fields = self._folder, self._state["fields"]
        if "format" not in fields and not is_known(fields["file"]):
            fields["format"] = "text"  # as it was read when the review began
        stored = Stored(folder, self._state["fields"], engines)
        if not stored.is_translated:
            self._translate(stored)
            stored = Stored(folder, self._state["fields"], engines)
        self.name = (stored.translation or stored.path).name
        try:
            stored.options["rules"] = self._state["fields"].get("rules")
            self.revision = Revision(stored.path, stored.translation, **stored.options)
        except InputError as error:
            if "decisions" not in self._state:
                raise
            # Rules for reading a glossary or a cast may have tightened since; the edits count for more.
            options: dict[str, Any] = stored.options | {"glossary": None, "cast": None}
            self.revision = Revision(stored.path, stored.translation, **options)
            self._notes.append(f"Opened without its glossary and cast: {without_folder(str(error), folder)}")

    def _translate(self, stored: Stored) -> None:
        result = stored.translated()
        name = f"{stored.path.stem}.{result.languages.target_locale}{stored.path.suffix}"
        Upload(name, result.files[0].data).saved(self._folder / "translation")
        languages = dict(zip(("source", "target"), result.languages.locales, strict=True))
        self._state["fields"] |= {"translation": f"translation/{name}", **languages}
        self._state["remarks"] = [f"Translated with {result.engine}.", *remarks_of(result)]
        write_state(self._folder, self._state)

    def _restore(self) -> None:
        digest = hashlib.sha256(json.dumps([target for _, target in self._given]).encode()).hexdigest()
        if saved := self._state.get("decisions"):
            place = int if self._state["sentences"] == digest else self._new_place
            edits = {
                place(index): [Edit(Span(*one["span"]), one["replacement"]) for one in own]
                for index, own in saved["edits"].items()
            }
            self.revision.decisions = Decisions(edits, tuple(saved["dismissed"]), saved["renderings"])
        self._state["sentences"] = digest

    def _new_place(self, index: str) -> int:
        """Edits are kept by sentence, and an upgrade may cut other sentences differently."""
        texts, rank = self._state.get("edited", {}).get(index, (None, 0))
        places = [at for at, given in enumerate(self._given) if given == texts]
        if rank >= len(places):
            raise InputError(
                "this review was saved by a version of docweft that cut its sentences differently"
            )
        return places[rank]

    def keep(self, before: Decisions) -> None:
        """Saves a step that was just taken."""
        self._earlier = [*self._earlier, before][-_MOST_UNDONE:]
        self._save()

    def undo(self) -> None:
        if self._earlier:
            self.revision.decisions = self._earlier.pop()
            self._save()

    def _save(self) -> None:
        decisions, ranks, edited = self.revision.decisions, Counter[tuple[str, ...]](), {}
        for at, texts in enumerate(self._given):
            if at in decisions.edits:
                edited[at] = texts, ranks[tuple(texts)]
            ranks[tuple(texts)] += 1
        write_state(self._folder, self._state | {"decisions": asdict(decisions), "edited": edited})

    def view(self) -> dict[str, Any]:
        revision = self.revision
        return {
            "name": self.name,
            "languages": revision.languages._asdict(),
            "remarks": [*self._state["remarks"], *self._notes, *revision.unchecked],
            "canUndo": bool(self._earlier),
            "rows": list(map(vars, revision.rows())),
            "findings": list(map(vars, revision.findings())),
            "terms": list(map(vars, revision.terms())),
        }
