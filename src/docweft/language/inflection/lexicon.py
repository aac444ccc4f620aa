"""A word list, compiled once into the user's cache and then read from disk as words are asked for."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from threading import Lock
from typing import Literal, NamedTuple
from urllib.parse import quote

from docweft.runtime.cache import built_once

_FORMAT = 2
_MOST_COMPLETIONS = 150

WordClass = Literal["noun", "adjective", "participle", "verb", "adverb", "name", "other"]


class Reading(NamedTuple):
    form: str
    lemma: str
    word_class: WordClass
    tag: str
    """Gender and number where fixed (`fs`, `m`, `p`). For verbs, slots such as `P1s P3s`: tense, person
    and number; `W` is the infinitive and `G` the gerund."""


Row = tuple[str, str, str, str]


class Lexicon:
    def __init__(self, language: str, origin: str, rows: Callable[[], Iterable[Row]]) -> None:
        """`rows` reads the word list, only if the cache lacks it. `origin` is its package and version."""
        name = f"{language}-{_FORMAT}-{origin}"
        folder = built_once(f"lexicons/{name}", lambda folder: _compile(folder / "words.sqlite", rows()))
        path = (folder / "words.sqlite").resolve()
        self._lock = Lock()
        # Not `as_uri`, whose host SQLite would refuse for a cache on a Windows share.
        address = f"file:{quote(str(path))}?immutable=1"
        self._database = sqlite3.connect(address, uri=True, check_same_thread=False)

    def readings(self, form: str) -> list[Reading]:
        return self._select("form = ?", form)

    def forms(self, lemma: str) -> list[Reading]:
        return self._select("lemma = ?", lemma)

    def starting_with(self, start: str) -> list[str]:
        condition = f"form > ? AND form < ? LIMIT {_MOST_COMPLETIONS}"
        return [reading.form for reading in self._select(condition, start, start + "ÿ")]

    def _select(self, condition: str, *words: str) -> list[Reading]:
        with self._lock:
            rows = self._database.execute(f"SELECT * FROM words WHERE {condition}", words)
            return [Reading(*row) for row in rows]


def _compile(path: Path, rows: Iterable[Row]) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode = OFF")
        database.execute("CREATE TABLE words (form, lemma, word_class, tag)")
        database.executemany("INSERT INTO words VALUES (?, ?, ?, ?)", rows)
        database.execute("CREATE INDEX by_form ON words (form)")
        database.execute("CREATE INDEX by_lemma ON words (lemma)")
        database.commit()


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
