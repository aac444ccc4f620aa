"""`docweft label`."""

from pathlib import Path
from typing import Any

from click import argument, command, option

import docweft
from docweft.cli import options
from docweft.cli.output import write
from docweft.errors import InputError


@command()
@argument("file", type=Path)
@option(
    "--with",
    "labels",
    metavar="A,B",
    help="What to label: `connectives` (the default), `narrativity`, `tense`, `it`, `it-cs` or `units`.",
)
@options.classifier
@options.source()
@options.choice(
    "--as notation",
    "conllu json joined factors bars",
    help="How to write the labels. Default: CoNLL-U, or JSON for a `.json` output.",
)
@options.json
@options.output()
@options.overwrite
@option("--depth", default=3, help="Cut the connectives' senses to this level.")
@options.flag("--ambiguous-only", help="Label only as, since, though, when, while and yet.")
@option(
    "--granularity",
    default="medium",
    help="Of meaning units: `fine`, `medium`, `coarse` or a number of words.",
)
@options.file("--translation", help="Pair the meaning units with those of this translation.")
@options.target(help="The translation's language.")
@options.flag("--gold", help="Use the labels that the CoNLL-U file holds.")
@option("--separator", default="|", help="What joins a tag to its word.")
@options.reading
def run(
    file: Path,
    labels: str | None,
    notation: Any,
    json: bool,
    output: Path | None,
    overwrite: bool,
    translation: Path | None,
    target_language: str | None,
    **keywords: Any,
) -> int:
    """Label connectives, tenses and pronouns in a source text.

    FILE is in any format, or in CoNLL-U.
    """
    if notation == "bars" or translation:
        if (labels or "").strip() != "units" or notation not in (None, "json", "bars"):
            raise InputError("--as bars and --translation go with --with units alone, as bars or JSON")
        json = (
            json or notation == "json" or bool(not notation and output and output.suffix.lower() == ".json")
        )
        shared = {name: keywords[name] for name in ("source_language", "granularity", "format", "encoding")}
        _write_units(file, translation, json, output, overwrite, target_language=target_language, **shared)
        return 0
    result = docweft.label(
        file, labels, notation="json" if json else notation, output=output, overwrite=overwrite, **keywords
    )
    if output is None:
        write(result.text)
    return 0


def _write_units(
    file: Path, translation: Path | None, json: bool, output: Path | None, overwrite: bool, **keywords: Any
) -> None:
    from docweft.formats.outputs import Outputs
    from docweft.reports.units import as_bars, as_json, as_pairs

    outputs = Outputs([output], [file, translation], overwrite=overwrite)
    view = as_json if json else as_pairs if translation else as_bars
    text = view(docweft.meaning_units(file, translation, **keywords))
    if output:
        outputs.write(output, text.encode())
    else:
        write(text)
