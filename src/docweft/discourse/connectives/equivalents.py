"""What each English connective is translated as: induced from parallel text, and extended by the user."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from docweft.discourse.connectives.english import possible_senses
from docweft.discourse.connectives.lexicon import lexicon
from docweft.errors import InputError
from docweft.formats import read_lines
from docweft.language.locales import locale_file
from docweft.language.phrase_lists import Phrases


class Equivalents:
    """`added` holds the user's pairs, which are taken to be right in any sense."""

    def __init__(self, language: str, added: Iterable[tuple[str, str]] = ()) -> None:
        self.lexicon = lexicon(language)
        self.added = {(form, " ".join(self.lexicon.words(phrase)[0])) for form, phrase in added}
        path = shipped_path(language)
        rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()] if path.exists() else []
        self._by_form: dict[str, set[str]] = defaultdict(set)
        for form, phrase in (*((row[0], row[1]) for row in rows), *self.added):
            self._by_form[form].add(phrase)
        self.usual_sources = {row[1]: row[0] for row in sorted(rows, key=lambda row: int(row[3]))}
        """For each induced phrase, the English connective that it most often translates."""
        self._phrases: dict[str, Phrases] = {}

    def __bool__(self) -> bool:
        return bool(self._by_form)

    def of(self, form: str) -> set[str]:
        return self._by_form.get(form, set())

    def paraphrases(self, form: str) -> Phrases:
        """The equivalents that are no listed connectives."""
        if form not in self._phrases:
            self._phrases[form] = Phrases(self.of(form) - self.lexicon.relations.keys())
        return self._phrases[form]


def shipped_path(language: str) -> Path:
    return locale_file(language, "connective-equivalents.tsv")


def equivalents(language: str, dictionaries: Sequence[Path] = ()) -> Equivalents:
    """With the user's `dictionaries`, and the one that DOCWEFT_CONNECTIVES_<LANGUAGE> names."""
    standing = os.environ.get(f"DOCWEFT_CONNECTIVES_{language.upper()}")
    paths = [*dictionaries, *([Path(standing)] if standing else [])]
    return _equivalents(language, tuple(pair for path in paths for pair in _read_dictionary(path)))


_equivalents = cache(Equivalents)


def _read_dictionary(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip() or line.startswith("#"):
            continue
        form, phrase, *_ = (*line.split("\t"), "")
        form = " ".join(form.lower().split())
        if not any(map(str.isalnum, phrase)):
            raise InputError(f"{path}:{number}: expected an English connective, a tab and its equivalent")
        if form not in possible_senses():
            raise InputError(f"{path}:{number}: “{form}” is not among the English connectives")
        yield form, phrase
