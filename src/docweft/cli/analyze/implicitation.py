"""`docweft analyze implicitation`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from docweft.cli import options
from docweft.cli.review_options import write_bytes


def run(
    source: Annotated[Path, Parameter(help="The English text.")],
    /,
    *translations: Annotated[Path, Parameter(help="Its translations, segment by segment.")],
    reference: Annotated[Path | None, Parameter(name="--ref", help="A human translation.")] = None,
    source_language: options.Source = None,
    target_language: options.Target = None,
    dictionary: Annotated[
        tuple[Path, ...], Parameter(help="More equivalents: a connective, a tab and a phrase on each line.")
    ] = (),
    every_match: Annotated[
        bool, Parameter(help="Count the words in any use, not only as connectives.")
    ] = False,
    cases: Annotated[bool, Parameter(help="List the cases too. JSON and HTML always do.")] = False,
    json: options.Json = False,
    report: options.Report = None,
    format: options.Format = None,
    docids: options.Docids = None,
) -> int:
    """Count the connectives that translations leave implicit, and those that they add, by relation."""
    from docweft.api.analysing.implicitation import analyze_implicitation
    from docweft.reports.implicitation import as_json, as_text

    study = analyze_implicitation(
        source,
        translations,
        reference=reference,
        source_language=source_language,
        target_language=target_language,
        dictionaries=dictionary,
        every_match=every_match,
        report=report,
        format=format,
        docids=docids,
    )
    write_bytes((as_json(study) if json else as_text(study, cases)).encode())
    return 0
