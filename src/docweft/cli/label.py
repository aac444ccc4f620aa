"""`docweft label`."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from docweft.cli import options
from docweft.cli.review_options import write_bytes
from docweft.errors import InputError


def run(
    file: Annotated[Path, Parameter(help="A source text in any format, or in CoNLL-U.")],
    /,
    *,
    labels: Annotated[
        str, Parameter(name="--with", help="What to label, such as `connectives,narrativity,tense,it,units`.")
    ] = "connectives",
    source_language: options.Source = None,
    notation: Annotated[
        Literal["conllu", "json", "joined", "factors", "bars"] | None,
        Parameter(
            name="--as", help="How to write the labels. Default: CoNLL-U, or JSON for a `.json` output."
        ),
    ] = None,
    json: options.Json = False,
    output: options.Output = None,
    depth: Annotated[int, Parameter(help="Cut the connectives' senses to this level.")] = 3,
    ambiguous_only: Annotated[
        bool, Parameter(help="Label only as, since, though, when, while and yet.")
    ] = False,
    granularity: Annotated[
        str, Parameter(help="Of meaning units: `fine`, `medium`, `coarse` or a number of words.")
    ] = "medium",
    translation: Annotated[
        Path | None, Parameter(help="Pair the meaning units with those of this translation.")
    ] = None,
    target_language: options.Target = None,
    gold: Annotated[bool, Parameter(help="Use the labels that the CoNLL-U file holds.")] = False,
    separator: Annotated[str, Parameter(help="What joins a tag to its word.")] = "|",
    format: options.Format = None,
    docids: options.Docids = None,
) -> int:
    """Label connectives, tenses, pronouns and meaning units in a source text."""
    if notation == "bars" or translation:
        if labels.strip() != "units" or notation not in (None, "json", "bars"):
            raise InputError("--as bars and --translation go with --with units alone, as bars or JSON")
        is_json = (
            json or notation == "json" or bool(not notation and output and output.suffix.lower() == ".json")
        )
        return _units(
            file, translation, source_language, target_language, granularity, format, is_json, output
        )

    from docweft.api.labelling import label

    result = label(
        file,
        labels,
        source_language=source_language,
        notation="json" if json else notation,
        output=output,
        depth=depth,
        ambiguous_only=ambiguous_only,
        granularity=granularity,
        gold=gold,
        separator=separator,
        format=format,
        docids=docids,
    )
    if output is None:
        write_bytes(result.text.encode())
    return 0


def _units(
    file: Path,
    translation: Path | None,
    source: str | None,
    target: str | None,
    granularity: str,
    format: str | None,
    is_json: bool,
    output: Path | None,
) -> int:
    from docweft.api.units import meaning_units
    from docweft.formats.writing import check_output, write_atomically
    from docweft.reports import units as views

    if output:
        check_output(output, [file, translation])
    segments = meaning_units(
        file,
        translation,
        source_language=source,
        target_language=target,
        granularity=granularity,
        format=format,
    )
    data = (views.as_json if is_json else views.as_pairs if translation else views.as_bars)(segments).encode()
    if output:
        write_atomically(output, data)
    else:
        write_bytes(data)
    return 0
