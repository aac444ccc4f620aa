"""One review's files and decisions on disk, so that it outlives a reload and a restart."""

import hashlib
import json
import secrets
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from docweft.api.reviewing import Revision
from docweft.document import Edit, Span
from docweft.errors import InputError
from docweft.formats.registry import is_known
from docweft.pipeline.review.decisions import ConflictError, Decisions
from docweft.server.engines import Engines
from docweft.server.fields import Upload
from docweft.server.review_start import in_the_pages_words, refuse_mistaken_files
from docweft.server.review_state import read_state, write_state
from docweft.server.uploads import PairedDocument, Stored, noting, remarks_of, without_folder

_MOST_UNDONE = 100
_MOST_TABS = 16
_BY_SENTENCE = ("edits", "tags", "states", "notes")

_Steps = deque[tuple[Decisions, Decisions]]
"""The decisions after each step, and before it."""


def start_review(folder: Path, document: PairedDocument) -> None:
    write_state(folder, {"fields": document.saved(folder), "remarks": []})


def is_unopened(folder: Path) -> bool:
    """Whether it is only an upload, which can go if it is refused."""
    with suppress(InputError):
        state = read_state(folder)
        return not (state["remarks"] or "decisions" in state or "summary" in state)
    return False


class OpenReview:
    """Translates the file first, if it came without a translation."""

    def __init__(self, folder: Path, engines: Engines) -> None:
        self._folder, self._state = folder, read_state(folder)
        with noting(folder) as notes:
            self._notes = notes
            self._open(engines)
        self._opening, self._version = secrets.token_hex(4), 0
        self._rows: dict[int, tuple[int, dict[str, Any]]] = {}
        """Each after the version in which it last changed. So are the terms."""
        self._terms: tuple[int, list[Any] | None] = 0, None
        self._histories: dict[str, tuple[_Steps, _Steps]] = {}
        """By tab: its steps to undo, and those to redo."""
        self._places: dict[tuple[str, str], list[int]] = defaultdict(list)
        for at, texts in enumerate(self.revision.given):
            self._places[texts].append(at)
        self._ranks = {at: rank for places in self._places.values() for rank, at in enumerate(places)}
        self._restore()
        self.refresh()
        if "summary" not in self._state:
            self._save(summary=self._summary())

    def _open(self, engines: Engines) -> None:
        folder, fields = self._folder, self._state["fields"]
        if "format" not in fields and not is_known(fields["file"]):
            fields["format"] = "text"  # as it was read when the review began
        stored = Stored(folder, self._state["fields"], engines)
        if is_unopened(folder):
            refuse_mistaken_files(stored)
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
        self._save(remarks=[f"Translated with {result.engine}.", *remarks_of(result)])

    def _restore(self) -> None:
        digest = hashlib.sha256(
            json.dumps([target for _, target in self.revision.given]).encode()
        ).hexdigest()
        if saved := self._state.get("decisions"):
            place = int if self._state["sentences"] == digest else self._new_place
            own = {name: {place(at): one for at, one in saved.get(name, {}).items()} for name in _BY_SENTENCE}
            self.revision.decisions = Decisions(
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
        self._digest = digest

    def _new_place(self, index: str) -> int:
        """Edits are kept by sentence, and an upgrade may cut other sentences differently."""
        texts, rank = self._state.get("edited", {}).get(index, ((), 0))
        places = self._places.get(tuple(texts), [])
        if rank >= len(places):
            raise InputError(
                "this review was saved by a version of docweft that cut its sentences differently"
            )
        return places[rank]

    def expect(self, sentence: int, base: str | None) -> None:
        """Refuses a step that was made on another wording than the sentence now has."""
        if base and sentence in self._rows and self._rows[sentence][1]["base"] != base:
            raise ConflictError(f"sentence {sentence + 1} was changed in another tab")

    def take(self, tab: str, step: Callable[[Revision], None]) -> None:
        before, (done, undone) = self.revision.decisions, self._history(tab)
        self._keep(lambda: step(self.revision))
        if self.revision.decisions != before:
            done.append((self.revision.decisions, before))
            undone.clear()

    def revert(self, tab: str, *, redo: bool) -> int | None:
        """A tab takes back its own steps alone. Gives the first sentence that this concerns."""
        done, undone = self._history(tab)[:: -1 if redo else 1]
        if not done:
            return None
        after, before = done.pop()
        decisions = self.revision.decisions.reverted(after, before)
        self._keep(lambda: setattr(self.revision, "decisions", decisions))
        undone.append((before, after))
        named = (int(name.partition("-")[0]) for name in after.differences(before, "dismissed"))
        return min({*after.differences(before, *_BY_SENTENCE), *named}, default=None)

    def _history(self, tab: str) -> tuple[_Steps, _Steps]:
        histories = self._histories
        histories[tab] = histories.pop(tab, (deque(maxlen=_MOST_UNDONE), deque()))
        if len(histories) > _MOST_TABS:
            del histories[next(iter(histories))]
        return histories[tab]

    def _keep(self, change: Callable[[], None]) -> None:
        """A step that cannot be checked or saved does not show as taken."""
        before = self.revision.decisions
        try:
            change()
            self.refresh()
            self._save_decisions()
        except Exception:
            if self.revision.decisions is not before:
                self.revision.decisions = before
            raise

    def _save_decisions(self) -> None:
        decisions, given = self.revision.decisions, self.revision.given
        edits = {
            at: [{"span": one.span, "replacement": one.replacement} for one in own]
            for at, own in decisions.edits.items()
        }
        self._save(
            decisions=vars(decisions) | {"edits": edits, "dismissed": list(decisions.dismissed)},
            edited={
                at: (given[at], self._ranks[at]) for name in _BY_SENTENCE for at in getattr(decisions, name)
            },
            sentences=self._digest,
            summary=self._summary(),
        )

    def _save(self, **values: Any) -> None:
        write_state(self._folder, self._state | values)
        self._state |= values

    def _summary(self) -> dict[str, Any]:
        states = Counter(row["state"] for _, row in self._rows.values())
        counts = {"sentences": states.total(), "confirmed": states["confirmed"]}
        return {"languages": self.revision.languages.locales, **counts}

    def refresh(self) -> None:
        version = self._version + 1
        for at, row in self.revision.changed_rows().items():
            if at not in self._rows or self._rows[at][1] != row:
                self._rows[at], self._version = (version, row), version
        if (terms := self.revision.terms()) is not self._terms[1]:
            self._terms, self._version = (version, terms), version

    def view(self, tab: str = "", since: str = "") -> dict[str, Any]:
        """`since` is the `version` of an earlier view. What has not changed since then is left out."""
        self.refresh()
        opening, _, number = since.partition(".")
        seen = int(number) if opening == self._opening and number.isdecimal() and len(number) < 12 else 0
        done, undone = self._histories.get(tab, ((), ()))
        revision, remarks = self.revision, [*self._state["remarks"], *self._notes, *self.revision.unchecked]
        return {
            "name": self.name,
            "version": f"{self._opening}.{self._version}",
            "languages": dict(zip(("source", "target"), revision.languages.locales, strict=True)),
            "isBilingual": revision.is_bilingual,
            "isSettled": revision.is_settled,
            "remarks": list(map(in_the_pages_words, remarks)),
            "canUndo": bool(done),
            "canRedo": bool(undone),
            "chosen": len(revision.decisions.renderings),
            "rows": [row for version, row in self._rows.values() if version > seen],
        } | ({"terms": list(map(vars, self._terms[1] or ()))} if self._terms[0] > seen else {})
