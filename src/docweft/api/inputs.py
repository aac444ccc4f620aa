"""Reads the arguments that several tasks share."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from docweft.document import LanguagePair
from docweft.engines.protocol import Engine
from docweft.formats.glossary import GlossaryEntry, read_glossary

PathName = str | PathLike[str]
GlossaryInput = PathName | Mapping[str, str] | Iterable[GlossaryEntry] | None


def glossary_entries(glossary: GlossaryInput, languages: LanguagePair) -> tuple[GlossaryEntry, ...]:
    """From a file, a mapping of source terms to renderings, or entries."""
    if isinstance(glossary, str | PathLike):
        return read_glossary(Path(glossary), languages)
    if isinstance(glossary, Mapping):
        return tuple(GlossaryEntry(source, (target,)) for source, target in glossary.items())
    return tuple(glossary or ())


def engine_for(engine: str | Engine | None, languages: LanguagePair, device: str) -> Engine:
    from docweft.engines.loading import load_engine

    return load_engine(engine, languages, device) if engine is None or isinstance(engine, str) else engine
