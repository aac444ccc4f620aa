"""`docweft fix`."""

from typing import Annotated

from cyclopts import Parameter

from docweft.cli import options, review_options
from docweft.cli.review_options import ReviewOptions, show, write_bytes
from docweft.errors import InputError


def run(
    source: review_options.SourceFile,
    target: review_options.TargetFile = None,
    /,
    *,
    review: ReviewOptions = review_options.DEFAULTS,
    output: options.Output = None,
    diff: Annotated[bool, Parameter(help="Print the changes, not the mended file.")] = False,
    engine: options.Engine = None,
    model: options.Model = None,
    device: options.Device = "auto",
    track_changes: Annotated[bool, Parameter(help="Write the edits to a DOCX as tracked changes.")] = False,
    report: options.Report = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> int:
    """Mend the faults in a translation that can be mended safely, and report the rest."""
    if source.is_dir() and not output and not diff:
        raise InputError("name a folder for the mended files with -o, or see the changes with --diff")
    from docweft.api.fixing import fix
    from docweft.pipeline.cluster.workers import workers
    from docweft.reports.findings_terminal import corrections_text

    with workers(jobs, cluster):
        fixed = fix(
            source,
            target,
            output=output,
            engine=engine,
            model=model,
            device=device,
            track_changes=track_changes,
            report=report,
            **review.keywords(),
        )
    if diff:
        write_bytes(fixed.diff().encode())
    elif not output:
        write_bytes(fixed.files[0].data)
    show(corrections_text(fixed.corrections, fixed.left), stderr=True)
    return 0
