"""`docweft terms`."""

from pathlib import Path
from typing import Any

from click import argument, command, option

import docweft
from docweft.cli import options
from docweft.cli.output import write


@command()
@argument("source", type=Path)
@argument("target", type=Path, required=False)
@options.languages
@options.output(help="A TSV, CSV, XLSX or TBX file. Default: TSV on standard output.")
@options.overwrite
@option("--min-count", default=2, help="List what occurs at least this often.")
@options.choice(
    "--markup",
    "restrictive probabilistic",
    help="Write the source with suggestions for retranslation, not a glossary.",
)
@options.reading
@options.annotation
def run(**keywords: Any) -> int:
    """List a document's names and terms as a glossary.

    With a translation as TARGET, the list has their renderings. Edit it, and hand it back with --glossary.
    """
    listing = docweft.terms(**keywords)
    if keywords["output"] is None:
        write(listing.data)
    return 0
