"""Translation memories, each read once into an index that is kept in the cache."""

import hashlib
import logging
import shutil
import sqlite3
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from difflib import SequenceMatcher
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import regex

from docweft.document import LanguagePair, Segment
from docweft.errors import InputError
from docweft.formats.content import given_encoding
from docweft.formats.registry import format_of, read_file, segments_of
from docweft.formats.tags import primary, serves
from docweft.runtime.cache import built_once

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")
_NEAR = 0.7
_UNITS_FOR_A_WORD = 300
"""Only the latest are listed. A word that more units have hardly tells them apart."""
_RAREST_WORDS, _CANDIDATES, _MOST_RIVALS = 8, 8, 500


class Unit(NamedTuple):
    source: str
    target: str
    context: str = ""


class Match(NamedTuple):
    source: str
    target: str
    memory: str
    likeness: float = 1.0


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def context_of(segment: Segment) -> str:
    """What makes the same words another unit."""
    return (segment.context or "") + (f"\x04{segment.plural.example}" if segment.plural else "")


class Memory:
    """One or more files. Where they differ, the first one named wins, and within it the latest unit."""

    def __init__(self, paths: Iterable[Path], languages: LanguagePair) -> None:
        self._indices = [(path.name, _index_of(path, languages)) for path in paths]

    def __getstate__(self) -> dict[str, Any]:
        return {"_indices": self._indices}

    def __repr__(self) -> str:
        return f"Memory({self._indices})"

    def close(self) -> None:
        for _, store in vars(self).pop("_stores", ()):
            store.close()

    __del__ = close

    @cached_property
    def _stores(self) -> list[tuple[str, sqlite3.Connection]]:
        if missing := [name for name, index in self._indices if not index.exists()]:
            raise InputError(f"the index of {missing[0]} is not on this machine; run without --cluster")
        return [
            (name, sqlite3.connect(f"{index.as_uri()}?immutable=1", uri=True, check_same_thread=False))
            for name, index in self._indices
        ]

    def exact(self, source: str, context: str = "", before: str = "", after: str = "") -> list[Match]:
        """The best first: the same context, sentence before, and sentence after. Another context is none."""
        query = """select unit.target, (unit.context = :context) * 4
            + (coalesce(previous.source, '') = :before) * 2
            + (coalesce(following.source, '') = :after) as rank
            from units unit
            left join units previous on previous.id = unit.id - 1
            left join units following on following.id = unit.id + 1
            where unit.hash = :hash and unit.source = :source and unit.context in (:context, '')
            order by rank desc, unit.id desc limit :most"""
        asked = {"source": _tidy(source), "before": _tidy(before), "after": _tidy(after), "context": context}
        bound = {**asked, "hash": crc32(asked["source"].encode()), "most": _MOST_RIVALS}
        found = [
            (rank, Match(source, target, name))
            for name, store in self._stores
            for target, rank in store.execute(query, bound)
        ]
        return list(dict.fromkeys(match for _, match in sorted(found, key=lambda one: -one[0])))

    def nearest(self, source: str) -> Match | None:
        """By the share of words that both have in the same order."""
        words, best = words_in(source), None
        matcher, least = SequenceMatcher(None, [], words, autojunk=False), _NEAR
        for name, store in self._stores:
            for number in _candidates(store, words):
                other, target = store.execute(
                    "select source, target from units where id = ?", [number]
                ).fetchone()
                matcher.set_seq1(words_in(other))
                if matcher.quick_ratio() > least and (likeness := matcher.ratio()) > least:
                    best, least = Match(other, target, name, likeness), likeness
        return best


def _candidates(store: sqlite3.Connection, words: Sequence[str]) -> list[int]:
    query = "select count, units from words where word = ?"
    rows = (store.execute(query, [word]).fetchone() for word in set(words))
    shared: Counter[int] = Counter()
    for _, units in sorted(filter(None, rows))[:_RAREST_WORDS]:
        shared.update(array("I", units))
    return [number for number, _ in shared.most_common(_CANDIDATES)]


def _tidy(text: str) -> str:
    """Unlike `split`, this leaves no-break spaces as they are."""
    return " ".join(filter(None, text.strip().split(" ")))


def _index_of(path: Path, languages: LanguagePair) -> Path:
    if not path.is_file():
        raise InputError(f"the memory {path} is not a file")
    status = path.stat()
    place, state = (
        hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
        for facts in (
            (path.resolve(), languages.locales),
            (FORMAT_VERSION, status.st_size, status.st_mtime_ns, given_encoding()),
        )
    )
    folder = built_once(f"memories/{place}-{state}", partial(_build, path, languages))
    for outdated in set(folder.parent.glob(f"{place}-{'?' * len(state)}")) - {folder}:
        shutil.rmtree(outdated, ignore_errors=True)
    return folder.resolve() / "index.sqlite"


def _build(path: Path, languages: LanguagePair, folder: Path) -> None:
    folder.chmod(0o700)
    having: dict[str, array[int]] = defaultdict(partial(array, "I"))

    def rows() -> Iterator[tuple[int, int, str, str, str]]:
        for number, (source, target, context) in enumerate(_units(path, languages)):
            for word in set(words_in(source)):
                having[word].append(number)
            yield number, crc32((source := _tidy(source)).encode()), source, target, context

    with closing(sqlite3.connect(folder / "index.sqlite")) as store, store:
        store.execute("pragma journal_mode = off")
        store.execute("create table units (id integer primary key, hash, source, target, context)")
        store.execute("create table words (word primary key, count, units) without rowid")
        store.executemany("insert into units values (?, ?, ?, ?, ?)", rows())
        store.execute("create index by_hash on units (hash)")
        store.executemany(
            "insert into words values (?, ?, ?)",
            ((word, len(all), all[-_UNITS_FOR_A_WORD:].tobytes()) for word, all in sorted(having.items())),
        )
    if not having:
        raise InputError(
            f"the memory {path} has no confirmed translation from {' into '.join(languages.locales)}"
        )


def _units(path: Path, languages: LanguagePair) -> Iterator[Unit]:
    """Only what people wrote or confirmed."""
    if format_of(path.name) == "tmx":
        from docweft.formats.tmx import stream_pairs

        with path.open("rb") as stream:
            yield from (Unit(*pair) for pair in stream_pairs(stream, str(path), languages, human_only=True))
        return
    file = read_file(path, source=languages.source_locale, target=languages.target_locale)
    if not file.bilingual:
        raise InputError(f"the memory {path} holds one language only; `docweft align` makes a memory")
    declared = file.translation_language
    if primary(file.language) not in (None, languages.source) or (
        declared and not serves(declared, languages.target_locale)
    ):
        raise InputError(f"the memory {path} is not from {' into '.join(languages.locales)}")
    for segment in segments_of(file):
        if segment.translation and segment.has_human_translation:
            yield Unit(segment.text.plain, segment.translation.plain, context_of(segment))
