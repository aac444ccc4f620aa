"""`docweft fix`."""

from pathlib import Path
from typing import Any

from click import argument, command

from docweft.cli import options
from docweft.cli.output import check_printable, show, write
from docweft.cli.projects import typed
from docweft.errors import InputError


@command()
@argument("source", type=Path, required=False)
@argument("target", type=Path, required=False)
@options.output(
    type=str, metavar="PATH", help="The mended file, or a folder for a folder. Default: standard output."
)
@options.flag("--diff", help="Print the changes, not the mended file.")
@options.flag("--track-changes", help="Write the edits to a DOCX as tracked changes.")
@options.flag("--change-approved", help="Mend signed-off units too, which then lose their approval.")
@options.review
@options.engine
@options.model
@options.device
@options.report
@options.workers
def run(
    source: Path | None,
    output: str | None,
    diff: bool,
    jobs: int | None,
    cluster: str | None,
    **keywords: Any,
) -> int:
    """Mend the faults that can be mended safely.

    SOURCE and TARGET are files or folders; XLIFF, TMX and PO need no TARGET. Neither is changed. With an
    engine, sentences that no edit mends may be retranslated. Without SOURCE, the outputs that docweft.toml
    names are mended in place.
    """
    if source and not output and not diff:
        if source.is_dir():
            raise InputError("name a folder for the mended files with -o, or see the changes with --diff")
        check_printable(keywords["target"] or source)
    from docweft import fix, fix_project, workers
    from docweft.reports.findings_terminal import corrections_text

    with workers(jobs, cluster):
        if source:
            results = [fix(source, output=output, **keywords)]
        else:
            results = fix_project(in_place=not diff, **typed({**keywords, "output": output}))
    for fixed in results:
        if diff:
            write(fixed.diff())
        elif source and not output:
            write(fixed.files[0].data)
        show(corrections_text(fixed.corrections, fixed.left), stderr=True)
    return 0
