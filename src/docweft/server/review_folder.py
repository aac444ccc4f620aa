"""One review's files and decisions on disk, so that it outlives a reload and a restart."""

import secrets
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from docweft.api.reviewing import Revision
from docweft.errors import InputError
from docweft.pipeline.review.decisions import ConflictError, Decisions
from docweft.server.engines import Engines
from docweft.server.fields import Upload
from docweft.server.review_start import in_the_pages_words, refuse_mistaken_files
from docweft.server.review_state import (
    BY_SENTENCE,
    as_saved,
    keep_cut,
    keep_state,
    read_decisions,
    read_state,
    write_state,
)
from docweft.server.review_upgrade import upgraded, with_present_fields
from docweft.server.uploads import PairedDocument, Stored, noting, remarks_of, without_folder

_MOST_UNDONE = 100
_MOST_TABS = 16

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
            stored = self._open(engines)
        self._opening, self._version = secrets.token_hex(4), 0
        self._rows: dict[int, tuple[int, dict[str, Any]]] = {}
        """Each after the version in which it last changed. So are the terms."""
        self._terms: tuple[int, list[Any] | None] = 0, None
        self._histories: dict[str, tuple[_Steps, _Steps]] = {}
        """By tab: its steps to undo, and those to redo."""
        self._restore(stored)

    def _open(self, engines: Engines) -> Stored:
        folder = self._folder
        self._state["fields"] = with_present_fields(folder, self._state["fields"])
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
        return stored

    def _translate(self, stored: Stored) -> None:
        result = stored.translated()
        name = f"{stored.path.stem}.{result.languages.target_locale}{stored.path.suffix}"
        Upload(name, result.files[0].data).saved(self._folder / "translation")
        languages = dict(zip(("source", "target"), result.languages.locales, strict=True))
        self._state["fields"] |= {"translation": f"translation/{name}", **languages}
        self._save(remarks=[f"Translated with {result.engine}.", *remarks_of(result)])

    def _restore(self, stored: Stored) -> None:
        state, given = self._state, self.revision.given
        known: dict[str, Any] = {"sentences": keep_cut(self._folder, given)}
        if "decisions" in state:
            decisions = read_decisions(state["decisions"])
            if state["sentences"] != known["sentences"]:
                keep_state(self._folder, state["sentences"])
                decisions, remarks = upgraded(decisions, state["sentences"], self._folder, stored, given)
                known |= {"decisions": as_saved(decisions), "remarks": [*remarks, *state["remarks"]]}
            self.revision.decisions = decisions
        self.refresh()
        if "summary" not in state or state.get("sentences") != known["sentences"]:
            self._save(**known, summary=self._summary())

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
        return min({*after.differences(before, *BY_SENTENCE), *named}, default=None)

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
            self._save(decisions=as_saved(self.revision.decisions), summary=self._summary())
        except Exception:
            if self.revision.decisions is not before:
                self.revision.decisions = before
            raise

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
