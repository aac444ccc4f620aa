"""Remembers an engine's replies, so that no sentence is translated or scored twice.

On disk, this is what lets a job resume, and lets a rerun translate only what changed. Each call is stored
whole or not at all, so a resumed job sends the engine the same batches as an unbroken one.
"""

import hashlib
import json
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from contextvars import ContextVar
from dataclasses import astuple
from pathlib import Path
from threading import Lock
from typing import Any, cast

from docweft.document import LanguagePair
from docweft.engines.protocol import Candidate, Engine, Request, Score, ScoringEngine
from docweft.errors import InputError
from docweft.runtime.cache import cache_folder

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
_KEPT_DAYS = 30


_unit: ContextVar[str] = ContextVar("unit", default="")


@contextmanager
def within_unit(name: str) -> Iterator[None]:
    """Until the job is complete, a unit sees only its own replies, as it would on a worker of its own."""
    token = _unit.set(name)
    try:
        yield
    finally:
        _unit.reset(token)


class Journal:
    def __init__(self, store: sqlite3.Connection) -> None:
        self._store, self._lock = store, Lock()
        self._used: set[int] = set()

    def knows(self, question: Any) -> bool:
        with self._lock:
            return self._reply(_key(question)) is not None

    def recalled(self, questions: list[Any], ask: Callable[[list[int]], list[Any]]) -> list[Any]:
        """Each question's reply. `ask` is given the indices of those that are new."""
        keys = list(map(_key, questions))
        with self._lock:
            replies = {key: self._reply(key) for key in keys}
        first = {key: index for index, key in reversed(list(enumerate(keys)))}
        if new := [key for key, reply in replies.items() if reply is None]:
            replies.update(zip(new, map(json.dumps, ask([first[key] for key in new])), strict=True))
            with self._lock, self._store:
                for key in new:
                    row = (key, _unit.get(), replies[key])
                    self._used.add(
                        self._store.execute(
                            "insert or replace into replies values (?, ?, ?, 0)", row
                        ).lastrowid
                        or 0
                    )
        return [json.loads(replies[key] or "") for key in keys]

    def forget_finished_jobs(self) -> None:
        with self._lock, self._store:
            self._store.execute("delete from replies where settled")

    def complete(self) -> None:
        """Text that has left the document leaves the journal too; the rest serves every unit from now on."""
        unused = [row for row in self._store.execute("select rowid from replies") if row[0] not in self._used]
        with self._store:
            self._store.executemany("delete from replies where rowid = ?", unused)
            self._store.execute("update replies set settled = 1 where not settled")

    def _reply(self, key: bytes) -> str | None:
        query = "select rowid, reply from replies where key = ?1 and (settled or unit = ?2)"
        query += " order by unit != ?2, unit"
        if row := self._store.execute(query, [key, _unit.get()]).fetchone():
            self._used.add(row[0])
            return str(row[1])
        return None


def _key(question: Any) -> bytes:
    return hashlib.sha256(json.dumps(question).encode()).digest()


def _question(request: Request) -> tuple[Any, ...]:
    """What a reply stands or falls with. The first part is all that a request had in 0.1.0's journals."""
    context = request.context
    near = context.before, context.after, context.notes
    brief = context.terms, context.formality, context.style
    asked = request.text, list(map(astuple, request.suggestions)), request.prefix, near
    return (*asked, brief) if any(brief) else asked


class JournalledEngine:
    """Roles share no replies, so that the batches of one never depend on the pace of another."""

    def __init__(self, engine: Engine, languages: LanguagePair, journal: Journal, role: str) -> None:
        self.name, self.abilities, self.fingerprint = engine.name, engine.abilities, engine.fingerprint
        self._engine, self._journal = engine, journal
        self._identity = [engine.fingerprint, *languages.locales, role]
        if getattr(engine, "may_change_unseen", False):
            journal.forget_finished_jobs()

    def can_copy(self, text: str) -> bool:
        return self._engine.can_copy(text)

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        """An engine that names a `portion` gets that many requests at a time, and each lot is stored."""
        replies: list[list[Candidate]] = []
        while (done := len(replies)) < len(requests):
            portion = getattr(self._engine, "portion", len(requests))
            replies += self._translated(requests[done : done + portion], n_best)
        return replies

    def _translated(self, requests: Sequence[Request], n_best: int) -> list[list[Candidate]]:
        def ask(new: list[int]) -> list[Any]:
            replies = self._engine.translate([requests[index] for index in new], n_best)
            return [list(map(astuple, candidates)) for candidates in replies]

        replies = self._recalled([["translate", n_best, _question(request)] for request in requests], ask)
        return [
            [Candidate(text, complete, Score(*score) if score else None) for text, complete, score in reply]
            for reply in replies
        ]

    def score(self, requests: Sequence[Request], translations: Sequence[str]) -> list[Score]:
        def ask(new: list[int]) -> list[Any]:
            engine = cast(ScoringEngine, self._engine)
            return list(
                map(astuple, engine.score([requests[i] for i in new], [translations[i] for i in new]))
            )

        questions = [
            ["score", _question(one), text] for one, text in zip(requests, translations, strict=True)
        ]
        return [Score(*reply) for reply in self._recalled(questions, ask)]

    def _recalled(self, questions: list[Any], ask: Callable[[list[int]], list[Any]]) -> list[Any]:
        return self._journal.recalled([[self._identity, question] for question in questions], ask)


@contextmanager
def open_journal(path: Path | None) -> Iterator[Journal]:
    """Without a path, replies are remembered for this run only."""
    try:
        with closing(sqlite3.connect(path or ":memory:", timeout=60, check_same_thread=False)) as store:
            if store.execute("pragma user_version").fetchone()[0] > FORMAT_VERSION:
                raise InputError(f"{path} was written by a newer docweft; upgrade, or use --fresh")
            store.execute(
                "create table if not exists replies (key, unit, reply, settled, unique (key, unit))"
            )
            store.execute(f"pragma user_version = {FORMAT_VERSION}")
            store.execute("pragma secure_delete = on")
            yield Journal(store)
    except sqlite3.Error as error:
        raise InputError(
            f"cannot use the job's journal {path}: {error} (--fresh starts a new one)"
        ) from error


@contextmanager
def journalled(engine: Engine, languages: LanguagePair, path: Path | None) -> Iterator[JournalledEngine]:
    """An engine with a journal of its own, for one user at a time."""
    with open_journal(path) as journal:
        yield JournalledEngine(engine, languages, journal, "alone")


def journal_of(output: Path, *, fresh: bool) -> Path:
    """Where the job that writes `output` keeps its journal. Those of long-idle jobs are deleted."""
    folder = cache_folder() / "jobs"
    path = folder / f"{hashlib.sha256(bytes(output.resolve())).hexdigest()[:32]}.sqlite"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for other in folder.glob("*.sqlite"):
            is_idle = time.time() - other.stat().st_mtime > _KEPT_DAYS * 86400
            if (fresh or _is_damaged(path)) if other == path else is_idle:
                other.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot use {folder}: {error.strerror} (DOCWEFT_CACHE moves it)") from error
    return path


def _is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=60)) as store:
            if store.execute("pragma quick_check").fetchone()[0] == "ok":
                return False
    except sqlite3.OperationalError:  # locked or unreadable, which opening it will report
        return False
    except sqlite3.DatabaseError:
        pass
    logger.warning("the job's journal is damaged, so the job starts afresh")
    return True
