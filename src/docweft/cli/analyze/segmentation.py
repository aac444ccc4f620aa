"""`docweft analyze segmentation`."""

from pathlib import Path
from typing import Any

from click import argument, command, option

import docweft
from docweft.cli import options
from docweft.cli.output import write


@command()
@argument("annotators", type=Path, nargs=-1, metavar="FILE...")
@option("--language", "--from", metavar="CODE", help="Default: told from the text.")
@options.flag("--drop-outliers", help="Leave out annotators with very few or many units.")
@option(
    "--agreement", type=float, help="The share that makes a boundary agreed. Default: 0.5, for Chinese 0.3."
)
@option(
    "--phrases/--no-phrases", default=True, help="Parse the text, to name the agreed units' phrase types."
)
@option("--seed", default=0, help="For the random baselines.")
@options.flag("--details", help="List the annotators and the agreed units too.")
@options.encoding
@options.json
@options.report
def run(details: bool, json: bool, **keywords: Any) -> int:
    """Measure how far annotators agree on meaning units.

    Give a FILE for each annotator: a paragraph a line, with ` | ` between units.
    """
    from docweft.reports.segmentation import as_json, sections
    from docweft.reports.study import as_text

    study = docweft.analyze_segmentation(**keywords)
    write(as_json(study) if json else as_text(sections(study), details))
    return 0
