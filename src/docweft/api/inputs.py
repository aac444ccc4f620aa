"""Reads the arguments that several tasks share."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from docweft.discourse.brief import Brief
from docweft.discourse.genres import check_genre
from docweft.document import LanguagePair
from docweft.engines.protocol import Engine
from docweft.errors import InputError
from docweft.formats.cast import Formality, read_cast
from docweft.formats.chains import read_chains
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


def brief_of(
    languages: LanguagePair,
    glossary: GlossaryInput = None,
    agreement: str = "all",
    formality: Formality | None = None,
    cast: PathName | None = None,
    chains: PathName | None = None,
    genre: str | None = None,
    pmi: PathName | None = None,
) -> Brief:
    if agreement not in ("determiners", "adjectives", "all"):
        raise InputError(f"unknown agreement {agreement!r}; choose determiners, adjectives or all")
    if formality not in (None, "formal", "informal"):
        raise InputError(f"unknown formality {formality!r}; choose formal or informal")
    check_genre(genre)
    return Brief(
        languages,
        glossary_entries(glossary, languages),
        agreement,
        formality=formality,
        cast=read_cast(Path(cast)) if cast else (),
        chains=read_chains(Path(chains)) if chains else None,
        genre=genre,
        pmi=Path(pmi) if pmi else None,
    )


def engine_for(
    engine: str | Engine | None, languages: LanguagePair, device: str, model: str | None = None
) -> Engine:
    from docweft.engines.loading import load_engine

    return (
        load_engine(engine, languages, device, model) if engine is None or isinstance(engine, str) else engine
    )
