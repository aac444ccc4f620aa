"""Reads the arguments that several tasks share. Imports wait until needed, for the sake of `score`."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.content import read_bytes
from docweft.formats.glossary import GlossaryEntry
from docweft.formats.glossary.files import glossary_in

if TYPE_CHECKING:
    from docweft.discourse.brief import Brief
    from docweft.discourse.classifiers import Classifier
    from docweft.engines.protocol import Engine
    from docweft.formats.cast import Formality
    from docweft.formats.memory import Memory

logger = logging.getLogger(__name__)

_LONGEST_STYLE = 20_000

PathName = str | PathLike[str]
TextInput = PathName | Sequence[str]
"""A file or a folder, or a list of segments."""
GlossaryInput = PathName | Mapping[str, str] | Iterable[GlossaryEntry] | None
PathsInput = PathName | Sequence[PathName] | None
WeightsInput = PathName | Mapping[str, float] | None
_SAMPLED_ENTRIES = 200


def optional_path(path: PathName | None) -> Path | None:
    return None if path is None else Path(path)


def path_or_lines(text: TextInput) -> Path | Sequence[str]:
    return Path(text) if isinstance(text, str | PathLike) else text


def glossary_entries(glossary: GlossaryInput, languages: LanguagePair) -> tuple[GlossaryEntry, ...]:
    """From a file, a mapping of source terms to renderings, or entries."""
    if isinstance(glossary, str | PathLike):
        entries, is_labelled = glossary_in(read_bytes(Path(glossary)), str(glossary), languages)
        if not is_labelled:
            _check_direction(entries, languages, glossary)
        return entries
    if isinstance(glossary, Mapping):
        return tuple(GlossaryEntry(source, (target,)) for source, target in glossary.items())
    return tuple(glossary or ())


def _check_direction(entries: Sequence[GlossaryEntry], languages: LanguagePair, name: PathName) -> None:
    """With the wrong columns, a glossary would match nothing, or write another language into the text."""
    from docweft.language.identifying import known_share, leanings, other_language

    source, target = languages
    pairs = [(one.source, one.accepted[0]) for one in entries[:_SAMPLED_ENTRIES] if one.accepted]
    pairs = [(term, rendering) for term, rendering in pairs if term.casefold() != rendering.casefold()]
    renderings = [rendering for _, rendering in pairs]
    # A dictionary takes a second to open, so the second is opened only if the first leaves a doubt.
    theirs = leanings(renderings, languages) if known_share(renderings, source) > 0.5 else Counter()
    if theirs[source] > theirs[target]:
        own = leanings((term for term, _ in pairs), languages)
        if own[target] > own[source]:
            raise InputError(
                f"{name} seems to go from {target} to {source}; name its columns {target} and {source}"
            )
    is_untranslated = theirs[source] > max(3 * theirs[target], len(pairs) / 2, 2)
    if found := source if is_untranslated else other_language(renderings, target):
        raise InputError(
            f"{name}: the translations, such as “{renderings[0]}”, seem to be in {found}, not {target}; "
            "title each column with its language"
        )


def weights_of(weights: WeightsInput) -> dict[str, float]:
    from docweft.search.weights import read_weights

    return read_weights(Path(weights)) if isinstance(weights, str | PathLike) else dict(weights or {})


def brief_of(
    languages: LanguagePair,
    glossary: GlossaryInput = None,
    agreement: str = "all",
    formality: Formality | None = None,
    cast: PathName | None = None,
    chains: PathName | None = None,
    genre: str | None = None,
    pmi: PathName | None = None,
    style: PathName | None = None,
    memory: PathsInput = (),
    classifier: PathsInput = (),
) -> Brief:
    from docweft.discourse.brief import Brief
    from docweft.discourse.genres import check_genre
    from docweft.formats.cast import Formality, read_cast
    from docweft.formats.chains import read_chains

    if agreement not in ("determiners", "adjectives", "all"):
        raise InputError(f"unknown agreement {agreement!r}; choose determiners, adjectives or all")
    if formality not in (None, *get_args(Formality)):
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
        pmi=optional_path(pmi),
        style=_style_guide(Path(style)) if style else "",
        memory=memory_of(memory, languages),
        classifiers=_classifiers(paths, languages) if (paths := paths_of(classifier)) else (),
    )


def _classifiers(paths: Sequence[Path], languages: LanguagePair) -> tuple[Classifier, ...]:
    from docweft.discourse.classifier_uses import check_usable
    from docweft.discourse.classifiers import read_classifiers

    for classifier in (found := read_classifiers(paths)):
        check_usable(classifier, languages)
    return found


def paths_of(given: PathsInput) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given or ()))


def memory_of(memory: PathsInput, languages: LanguagePair) -> Memory | None:
    from docweft.formats.memory import Memory

    return Memory(paths, languages) if (paths := paths_of(memory)) else None


def _style_guide(path: Path) -> str:
    from docweft.formats import read_text

    text = "\n".join(read_text(path).strip().splitlines())
    if len(text) > _LONGEST_STYLE:
        raise InputError(
            f"{path} has {len(text):,} characters; a style guide goes with every request, "
            f"and may have {_LONGEST_STYLE:,}"
        )
    return text


def engine_for(
    engine: str | Engine | None, languages: LanguagePair, device: str, model: str | None = None
) -> Engine:
    from docweft.engines.loading import load_engine

    return (
        load_engine(engine, languages, device, model) if engine is None or isinstance(engine, str) else engine
    )


@contextmanager
def telling_usage(engine: Engine | None) -> Iterator[None]:
    """Says what a server was sent, even if the work fails: it is charged for all the same."""
    try:
        yield
    finally:
        if usage := getattr(engine, "usage", None):
            logger.info("%s", usage)
