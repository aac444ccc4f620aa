"""`docweft analyze tightness`."""

from pathlib import Path
from typing import Any

from click import argument, command, option

import docweft
from docweft.cli import options
from docweft.cli.output import write


@command()
@argument("texts", type=Path, nargs=-1, metavar="FILE...")
@options.file(
    "--pmi", required=True, metavar="FOLDER", help="The store that `analyze pmi` built for their language."
)
@options.file(
    "--ref", "references", multiple=True, help="A human text to test against; repeat it for several."
)
@options.file("--human-scores", help="Table with the columns system, score, and segment or document.")
@options.listed("--via", help="Translate the text into these languages and back, such as `fr,de`.")
@options.engine
@option("--back-engine", metavar="NAME", help="The engine for the way back.")
@options.model
@options.flag("--details", help="Show each document too.")
@options.json
@options.report
@options.reading
def run(details: bool, json: bool, **keywords: Any) -> int:
    """Measure how closely the words of a text are associated.

    The files are versions of the same documents, segment by segment.
    """
    from docweft.reports.study import as_text
    from docweft.reports.tightness import as_json, sections

    study = docweft.analyze_tightness(**keywords)
    write(as_json(study) if json else as_text(sections(study), details))
    return 0
