"""`docweft check`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from click import argument, command

import docweft
from docweft.cli import options
from docweft.cli.output import show, write
from docweft.cli.projects import in_project_folder, typed
from docweft.errors import InputError

if TYPE_CHECKING:
    from docweft.discourse.phenomenon import Severity
    from docweft.pipeline.review.findings import Checked

logger = logging.getLogger(__name__)


@command()
@argument("source", type=Path, required=False)
@argument("target", type=Path, required=False)
@options.review
@options.listed("--dismiss", help="Ids of findings to leave out from now on.")
@options.listed("--undismiss", help="Ids of dismissed findings to show again.")
@options.flag("--notes", help="Show doubtful things too. JSON, CSV and HTML always do.")
@options.json
@options.flag("--csv", help="Print CSV.")
@options.flag("--sarif", help="Print SARIF, for code scanning.")
@options.flag("--github", help="Print annotations for GitHub Actions.")
@options.choice(
    "--fail-on", "error warning note never", default="warning", help="The least that gives exit status 1."
)
@options.file("--baseline", help="Findings that are known, and are left out.")
@options.flag("--update-baseline", help="Write the present findings to the baseline.")
@options.report
@options.annotation
@options.workers
def run(
    source: Path | None,
    notes: bool,
    fail_on: str,
    baseline: Path | None,
    update_baseline: bool,
    jobs: int | None,
    cluster: str | None,
    **keywords: Any,
) -> int:
    """Find faults in a translation.

    SOURCE and TARGET are files or folders; XLIFF, TMX and PO need no TARGET. Without either, it checks all
    that docweft.toml names. The exit status is 1 if there is an error or a warning.
    """
    views = [name for name in ("json", "csv", "sarif", "github") if keywords.pop(name)]
    if len(views) > 1:
        raise InputError(f"choose one of --{views[0]} and --{views[1]}")
    if update_baseline and not baseline:
        raise InputError("name the file to update with --baseline")
    from docweft.pipeline.review.baselines import set_known_aside, write_baseline

    with docweft.workers(jobs, cluster):
        results = [docweft.check(source, **keywords)] if source else docweft.check_project(**typed(keywords))
    baseline = baseline and baseline.absolute()
    with in_project_folder(not source):
        if baseline:
            if update_baseline:
                write_baseline(baseline, results)
            logger.info("%d finding(s) are in the baseline", set_known_aside(baseline, results))
        _print(results, next(iter(views), None), notes=notes or fail_on == "note")
    return int(fail_on != "never" and any(one.has(cast("Severity", fail_on)) for one in results))


def _print(results: "list[Checked]", view: str | None, *, notes: bool) -> None:
    from docweft.pipeline.review.findings import together
    from docweft.reports.findings_ci import findings_github, findings_sarif
    from docweft.reports.findings_data import findings_csv, findings_json
    from docweft.reports.findings_terminal import findings_text

    whole = together(results)
    if view == "json":
        write(findings_json(whole))
    elif view == "csv":
        write(findings_csv(whole).encode("utf-8-sig"))  # without the mark, Excel garbles accents
    elif view:
        shown = [one for one in whole.findings if notes or one.severity != "note"]
        write((findings_sarif if view == "sarif" else findings_github)(shown))
    else:
        for result in results:
            show(findings_text(result, notes=notes))
    for sentence in whole.unchecked if view not in (None, "json") else ():
        logger.warning("%s", sentence)
