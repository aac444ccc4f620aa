"""Tells a folder's sources from the translations and reports that lie among them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from docweft.errors import InputError
from docweft.formats import files_in, read_file, segments_of
from docweft.formats.records import record_of
from docweft.formats.resources.names import language_of_strings
from docweft.formats.tags import primary
from docweft.language.identifying import known_share

_SAMPLED_FILES = 5


def originals_in(folder: Path, language: str | None) -> tuple[list[Path], list[Path]]:
    """The folder's files in the source `language` (by default English), and those left out.

    Left out is what docweft made from the others, and what both its name and its words show to be in another
    language, as `fr/index.md` or `index.fr.md`.
    For an application's strings the name is enough.
    """
    found, source = files_in(folder), primary(language) or "en"
    present = {str(path.resolve()) for path in found}
    derived: set[Path] = set()
    by_name: dict[str, list[Path]] = defaultdict(list)
    for path in found:
        record = record_of(path)
        if (record and (not record.origin or record.origin.source in present)) or primary(
            language_of_strings(path)
        ) not in (None, source):
            derived.add(path)
        elif (named := _named_language(path.relative_to(folder))) and named != source:
            by_name[named].append(path)
    for named, paths in by_name.items():
        if leans_to(paths, named, source):
            derived.update(paths)
    originals = [path for path in found if path not in derived]
    # A folder of translations alone is meant as it is.
    return (originals, sorted(derived)) if originals else (found, [])


def leans_to(paths: Sequence[Path], language: str, rather_than: str) -> bool:
    """Whether more of the files' words are of one language than of another."""
    texts: list[str] = []
    for path in paths[:_SAMPLED_FILES]:
        with suppress(InputError):
            texts += [segment.text.plain for segment in segments_of(read_file(path))[:50]]
    return any(texts) and known_share(texts, language) > known_share(texts, rather_than)


def _named_language(path: Path) -> str | None:
    names = [*path.parts[:-1], *path.stem.split(".")[1:]]
    return next((code for code in map(primary, names) if code and len(code) == 2), None)
