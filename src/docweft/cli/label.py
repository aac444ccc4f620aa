"""`docweft label`."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from docweft.cli import options
from docweft.cli.review_options import write_bytes


def run(
    file: Annotated[Path, Parameter(help="A source text in any format, or in CoNLL-U.")],
    /,
    *,
    labels: Annotated[
        str, Parameter(name="--with", help="What to label, such as `connectives,narrativity,tense,it`.")
    ] = "connectives",
    source_language: options.Source = None,
    notation: Annotated[
        Literal["conllu", "json", "joined", "factors"] | None,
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
    gold: Annotated[bool, Parameter(help="Use the labels that the CoNLL-U file holds.")] = False,
    separator: Annotated[str, Parameter(help="What joins a tag to its word.")] = "|",
    format: options.Format = None,
    docids: options.Docids = None,
) -> int:
    """Label connectives, tenses and pronouns in a source text."""
    from docweft.api.labelling import label

    result = label(
        file,
        labels,
        source_language=source_language,
        notation="json" if json else notation,
        output=output,
        depth=depth,
        ambiguous_only=ambiguous_only,
        gold=gold,
        separator=separator,
        format=format,
        docids=docids,
    )
    if output is None:
        write_bytes(result.text.encode())
    return 0
