"""`docweft check`."""

import logging
from typing import Annotated

from cyclopts import Parameter

from docweft.cli import options, review_options
from docweft.cli.review_options import ReviewOptions, listed, show, write_bytes
from docweft.errors import InputError


def run(
    source: review_options.SourceFile,
    target: review_options.TargetFile = None,
    /,
    *,
    review: ReviewOptions = review_options.DEFAULTS,
    json: options.Json = False,
    csv: Annotated[bool, Parameter(help="Print CSV.")] = False,
    report: options.Report = None,
    notes: Annotated[bool, Parameter(help="Show doubtful things too. JSON, CSV and HTML always do.")] = False,
    dismiss: Annotated[tuple[str, ...], Parameter(help="Ids of findings to leave out from now on.")] = (),
    source_tags: review_options.SourceTags = None,
    target_tags: review_options.TargetTags = None,
    alignment: review_options.Alignment = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> int:
    """Find faults in a translation. The exit status is 1 if there is an error or a warning."""
    if json and csv:
        raise InputError("choose one of --json and --csv")
    from docweft.api.checking import check
    from docweft.pipeline.cluster.workers import workers
    from docweft.reports.findings_data import findings_csv, findings_json
    from docweft.reports.findings_terminal import findings_text

    with workers(jobs, cluster):
        result = check(
            source,
            target,
            report=report,
            dismiss=listed(dismiss),
            source_tags=source_tags,
            target_tags=target_tags,
            alignment=alignment,
            **review.keywords(),
        )
    if json:
        write_bytes(findings_json(result).encode())
    elif csv:
        write_bytes(findings_csv(result).encode("utf-8-sig"))  # without the mark, Excel garbles accents
        for sentence in result.unchecked:
            logging.getLogger(__name__).warning("%s", sentence)
    else:
        show(findings_text(result, notes=notes))
    return 0 if result.passed else 1
