"""`docweft check`."""

import logging
from pathlib import Path
from typing import Any

from click import argument, command

from docweft.cli import options
from docweft.cli.output import show, write
from docweft.errors import InputError

logger = logging.getLogger(__name__)


@command()
@argument("source", type=Path)
@argument("target", type=Path, required=False)
@options.review
@options.listed("--dismiss", help="Ids of findings to leave out from now on.")
@options.flag("--notes", help="Show doubtful things too. JSON, CSV and HTML always do.")
@options.json
@options.flag("--csv", help="Print CSV.")
@options.report
@options.annotation
@options.workers
def run(json: bool, csv: bool, notes: bool, jobs: int | None, cluster: str | None, **keywords: Any) -> int:
    """Find faults in a translation.

    SOURCE and TARGET are files or folders; XLIFF, TMX and PO need no TARGET. The exit status is 1 if there is
    an error or a warning.
    """
    if json and csv:
        raise InputError("choose one of --json and --csv")
    from docweft import check, workers
    from docweft.reports.findings_data import findings_csv, findings_json
    from docweft.reports.findings_terminal import findings_text

    with workers(jobs, cluster):
        result = check(**keywords)
    if json:
        write(findings_json(result))
    elif csv:
        write(findings_csv(result).encode("utf-8-sig"))  # without the mark, Excel garbles accents
        for sentence in result.unchecked:
            logger.warning("%s", sentence)
    else:
        show(findings_text(result, notes=notes))
    return 0 if result.passed else 1
