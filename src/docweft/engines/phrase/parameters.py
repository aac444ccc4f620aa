"""The named parameters of one part of a Moses or Docent configuration."""

from collections.abc import Callable, Collection, Iterable
from math import isnan
from pathlib import Path
from typing import Any, TypeVar

from docweft.errors import ModelError

Value = TypeVar("Value")
_REQUIRED: Any = object()


class Parameters:
    """Each parameter is taken once; `finish` refuses whatever nobody took."""

    def __init__(self, file: Path, owner: str, given: Iterable[tuple[str, str]]) -> None:
        self.file, self.owner = file, owner
        self._given: dict[str, str] = {}
        for name, value in given:
            if self._given.setdefault(name, value.strip()) != value.strip():
                raise self.error(f"gives '{name}' twice")

    def error(self, complaint: str) -> ModelError:
        return ModelError(f"{self.file}: {self.owner} {complaint}")

    def take(self, name: str, convert: Callable[[str], Value], default: Value = _REQUIRED) -> Value:
        if name not in self._given:
            if default is _REQUIRED:
                raise self.error(f"needs '{name}'")
            return default
        text = self._given.pop(name)
        try:
            return convert(text)
        except ValueError:
            raise self.error(f"cannot have '{text}' as its '{name}'") from None

    def choice(self, name: str, supported: Collection[str]) -> str:
        """The parameter, which must have one of these values; by default the first."""
        value = self.take(name, str, next(iter(supported)))
        if value not in supported:
            raise self.error(f"has {name} '{value}', which is not supported; use {' or '.join(supported)}")
        return value

    def path(self, name: str) -> Path:
        """A file beside the configuration or, as Moses and Docent have it, in the working directory."""
        given = self.take(name, str)
        for folder in (self.file.parent, Path()):
            for ending in ("", ".gz"):
                if (path := folder / (given + ending)).is_file():
                    return path
        if (self.file.parent / given).is_dir() or Path(given).is_dir():
            raise self.error(f"names the binary model {given}; put its text form beside it as {given}.gz")
        raise self.error(f"names the file {given}, which does not exist")

    def has(self, name: str) -> bool:
        return name in self._given

    def finish(self, without_effect: Collection[str] = ()) -> None:
        """`without_effect` are parameters that cannot change a translation."""
        if left := [name for name in self._given if name not in without_effect]:
            raise self.error(f"has {', '.join(repr(name) for name in left)}, which is not supported")


def number(text: str) -> float:
    if isnan(value := float(text)):
        raise ValueError(text)
    return value


def count(text: str) -> int:
    if (value := int(text)) < 0:
        raise ValueError(text)
    return value


def truth(text: str) -> bool:
    return ["0", "false", "1", "true"].index(text.lower()) > 1


def distortion_limit(text: str) -> int | None:
    return None if int(text) < 0 else int(text)
