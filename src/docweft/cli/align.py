"""`docweft align`."""

from pathlib import Path
from typing import Any

from click import argument, command

import docweft
from docweft.cli import options
from docweft.cli.output import write


@command()
@argument("source", type=Path)
@argument("target", type=Path, required=False)
@options.languages
@options.output(help="A TMX file. Default: standard output.")
@options.overwrite
@options.reading
def run(**keywords: Any) -> int:
    """Make a translation memory from a source and its translation.

    SOURCE and TARGET are files or folders; XLIFF and PO need no TARGET. Hand the result back with --memory.
    """
    alignment = docweft.align(**keywords)
    if keywords["output"] is None:
        write(alignment.data)
    return 0
