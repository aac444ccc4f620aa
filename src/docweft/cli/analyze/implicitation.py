"""`docweft analyze implicitation`."""

from pathlib import Path
from typing import Any

from click import argument, command

import docweft
from docweft.cli import options
from docweft.cli.output import write


@command()
@argument("source", type=Path)
@argument("translations", type=Path, nargs=-1, metavar="[TRANSLATION]...")
@options.file("--ref", "reference", help="A human translation.")
@options.languages
@options.file(
    "--dictionary",
    "dictionaries",
    multiple=True,
    help="More equivalents: a connective, a tab and a phrase on each line.",
)
@options.flag("--every-match", help="Count the words in any use, not only as connectives.")
@options.flag("--cases", help="List the cases too. JSON and HTML always do.")
@options.json
@options.report
@options.reading
def run(cases: bool, json: bool, **keywords: Any) -> int:
    """Count the connectives that translations leave out, or add.

    SOURCE is English, and each TRANSLATION follows it segment by segment.
    """
    from docweft.reports.implicitation import as_json, as_text

    study = docweft.analyze_implicitation(**keywords)
    write(as_json(study) if json else as_text(study, cases))
    return 0
