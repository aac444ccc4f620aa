"""`docweft analyze segmentation`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from docweft.cli import options
from docweft.cli.review_options import write_bytes


def run(
    *annotators: Annotated[Path, Parameter(help="A file each: a paragraph a line, ` | ` between units.")],
    language: Annotated[
        str | None,
        Parameter(name=["--language", "--from"], help="Default: English or Chinese, by the script."),
    ] = None,
    drop_outliers: Annotated[
        bool, Parameter(help="Leave out annotators with very few or many units.")
    ] = False,
    agreement: Annotated[
        float | None, Parameter(help="The share that makes a boundary agreed. Default: 0.5, for Chinese 0.3.")
    ] = None,
    phrases: Annotated[
        bool,
        Parameter(negative="--no-phrases", help="Parse the text, to name the agreed units' phrase types."),
    ] = True,
    seed: Annotated[int, Parameter(help="For the random baselines.")] = 0,
    details: Annotated[bool, Parameter(help="List the annotators and the agreed units too.")] = False,
    json: options.Json = False,
    report: options.Report = None,
) -> int:
    """Measure how far annotators agree on meaning units, beside random baselines."""
    from docweft.api.analysing.segmentation import analyze_segmentation
    from docweft.reports.segmentation import as_json, sections
    from docweft.reports.study import as_text

    study = analyze_segmentation(
        annotators,
        language=language,
        drop_outliers=drop_outliers,
        agreement=agreement,
        phrases=phrases,
        seed=seed,
        report=report,
    )
    write_bytes((as_json(study) if json else as_text(sections(study), details)).encode())
    return 0
