"""`docweft.lock`: what a project's outputs were translated from, for any machine.

It has a line for each segment, and each line is true by itself, so two versions merge by keeping both.
"""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote

from docweft.errors import InputError
from docweft.formats.content import read_lines
from docweft.formats.records import Entry, Origin, keep_record, record_of
from docweft.formats.writing import write_atomically

FORMAT_VERSION = 1
_HEADING = "docweft-lock"
_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>", "|||||||")


class Lock:
    def __init__(self, path: Path) -> None:
        self.path, self._folder = path, path.resolve().parent
        self._origins: dict[str, Origin] = {}
        if path.exists():
            self._read()

    def get(self, output: Path) -> Origin | None:
        return self._origins.get(self._name(output))

    def put(self, output: Path, origin: Origin) -> None:
        self._origins[self._name(output)] = origin

    def introduce_outputs(self) -> None:
        """Lets a machine that did not write them tell them from the sources that they lie among."""
        for name, origin in self._origins.items():
            path = (self._folder / unquote(name)).resolve()
            if path.is_relative_to(self._folder) and path.is_file() and not record_of(path):
                keep_record(path, None, Origin(origin.source, origin.locales))

    def save(self) -> None:
        write_atomically(self.path, "".join(f"{line}\n" for line in self._lines()).encode())

    def _name(self, path: Path | str) -> str:
        return quote(Path(os.path.relpath(Path(path).resolve(), self._folder)).as_posix())

    def _lines(self) -> Iterator[str]:
        yield f"{_HEADING} {FORMAT_VERSION}"
        for name, origin in sorted(self._origins.items()):
            source = self._name(origin.source) if origin.source else "."
            yield from ("", f"output {name} {source} {' '.join(origin.locales)}")
            yield f"version {origin.version} {origin.settings}"
            yield from (entry.line() for entry in origin.entries)

    def _read(self) -> None:
        lines = [(at, one) for at, one in enumerate(read_lines(self.path), 1) if one.strip()]
        lines = [(at, one) for at, one in lines if not one.startswith(_CONFLICT_MARKS)]
        if lines and lines[0][1].split() != [_HEADING, str(FORMAT_VERSION)]:
            raise InputError(
                f"{self.path} is not a lock of version {FORMAT_VERSION}, which this docweft reads"
            )
        name, entries = "", dict[str, list[Entry]]()
        for number, line in lines:
            try:
                match line.split():
                    case ["output", name, source, *locales]:
                        made_from = None if source == "." else str(self._folder / unquote(source))
                        self._origins.setdefault(name, Origin(made_from, (locales[0], locales[1])))
                        entries.setdefault(name, [])
                    case ["version", version, settings]:
                        # After a merge, neither side's digest of the source holds.
                        version = "merged" if self._origins[name].version else version
                        self._origins[name] = replace(self._origins[name], version=version, settings=settings)
                    case [word, *_] if word != _HEADING:
                        entries[name].append(Entry.of(line))
            except (ValueError, LookupError) as error:
                raise InputError(
                    f"{self.path}, line {number}: this line is damaged; restore it from version control"
                ) from error
        self._origins = {
            name: replace(one, entries=tuple(entries[name])) for name, one in self._origins.items()
        }
