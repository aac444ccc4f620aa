"""`docweft analyze tightness`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from docweft.cli import options
from docweft.cli.review_options import write_bytes


def run(
    *texts: Annotated[Path, Parameter(help="Versions of the same documents, segment by segment.")],
    pmi: Annotated[Path, Parameter(help="The store that `analyze pmi` built for their language.")],
    references: Annotated[
        tuple[Path, ...], Parameter(name="--ref", help="A human text to test against; repeat it for several.")
    ] = (),
    human_scores: Annotated[
        Path | None, Parameter(help="Table with the columns system, score, and segment or document.")
    ] = None,
    via: Annotated[
        str, Parameter(help="Translate the text into these languages and back, such as `fr,de`.")
    ] = "",
    engine: options.Engine = None,
    back_engine: Annotated[str | None, Parameter(help="The engine for the way back.")] = None,
    details: Annotated[bool, Parameter(help="Show each document too.")] = False,
    json: options.Json = False,
    report: options.Report = None,
    format: options.Format = None,
    docids: options.Docids = None,
) -> int:
    """Measure how closely a text's words are associated, and what translation loses of that."""
    from docweft.api.analysing.tightness import analyze_tightness
    from docweft.reports.study import as_text
    from docweft.reports.tightness import as_json, sections

    study = analyze_tightness(
        texts,
        pmi=pmi,
        references=references,
        human_scores=human_scores,
        via=via,
        engine=engine,
        back_engine=back_engine,
        report=report,
        format=format,
        docids=docids,
    )
    write_bytes((as_json(study) if json else as_text(sections(study), details)).encode())
    return 0
