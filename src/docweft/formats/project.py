"""`docweft.toml`: a project's files, languages and settings."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from docweft.errors import InputError
from docweft.formats.content import read_text

FORMAT_VERSION = 1
NAME, LOCK = "docweft.toml", "docweft.lock"
PATHS = ("glossary", "cast", "style", "weights", "memory")
_LISTS = ("to", "memory", "protect")
_SETTINGS = (*PATHS, "engine", "model", "formality", "genre", "protect", "rules", "format", "encoding")


@dataclass(frozen=True)
class ProjectFile:
    """Its paths are relative to its folder."""

    path: Path
    source_language: str | None
    target_languages: list[str]
    files: list[dict[str, Any]]
    """Each has a `source`, an `output`, and perhaps settings of its own."""
    settings: dict[str, Any]
    by_language: dict[str, dict[str, Any]]


def find_project(start: Path) -> Path | None:
    """In a folder, or in the nearest above it."""
    start = start.resolve()
    return next((one / NAME for one in (start, *start.parents) if (one / NAME).is_file()), None)


def read_project(path: Path) -> ProjectFile:
    try:
        table = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}") from error
    if table.pop("version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(f"{path} is not in version {FORMAT_VERSION} of the format, which this docweft reads")
    files, languages = table.pop("files", None), table.pop("language", {})
    if not files or not isinstance(files, list) or not isinstance(languages, dict):
        raise InputError(
            f"{path} needs a [[files]] table for each source, and [language.CODE] for a language"
        )
    settings = _checked(table, path, "from", "to")
    files = [_checked(one, path, "source", "output") for one in files]
    if not settings.get("to") or not all(one.get("source") and one.get("output") for one in files):
        raise InputError(f"{path} needs `to`, and a `source` and an `output` in each [[files]]")
    if unknown := languages.keys() - settings["to"]:
        raise InputError(f"{path} has [language.{min(unknown)}], which is not among `to`")
    by_language = {code: _checked(own, path) for code, own in languages.items()}
    return ProjectFile(path, settings.pop("from", None), settings.pop("to"), files, settings, by_language)


def _checked(table: object, path: Path, *others: str) -> dict[str, Any]:
    if not isinstance(table, Mapping):
        raise InputError(f"{path}: expected a table, found {table!r}")
    checked, known = {}, (*others, *_SETTINGS)
    for name, given in table.items():
        if name not in known:
            near = get_close_matches(name, known) or known
            raise InputError(f"{path}: unknown setting {name!r}; choose from {', '.join(near)}")
        kind, shape = (
            (dict, "a table of levels") if name == "rules"
            else (list, "a list of strings") if name in _LISTS
            else (str, "a string")
        )  # fmt: skip
        value = checked[name] = [given] if kind is list and isinstance(given, str) else given
        if not isinstance(value, kind) or not all(isinstance(one, str) for one in value):
            raise InputError(f"{path}: {name} must be {shape}")
    return checked
