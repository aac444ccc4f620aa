"""`docweft analyze consistency`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from docweft.cli import options
from docweft.cli.review_options import write_bytes


def run(
    source: Annotated[Path, Parameter(help="The original text.")],
    /,
    *translations: Annotated[Path, Parameter(help="Its translations, segment by segment.")],
    reference: Annotated[Path | None, Parameter(name="--ref", help="A human translation.")] = None,
    source_language: options.Source = None,
    target_language: options.Target = None,
    genres: Annotated[Path | None, Parameter(help="File that names each line's or document's genre.")] = None,
    verb_counts: Annotated[
        Path | None, Parameter(help="Your verb frequencies: a lemma and its count on each line.")
    ] = None,
    chains: Annotated[Path | None, Parameter(help="Your coreference chains, in CoNLL-U.")] = None,
    details: Annotated[
        bool, Parameter(help="Show each document, and the most frequent adjectives and verbs too.")
    ] = False,
    json: options.Json = False,
    report: options.Report = None,
    format: options.Format = None,
    docids: options.Docids = None,
) -> int:
    """Measure how steadily repeated words are translated (HHI), by part of speech and genre."""
    from docweft.api.analysing.consistency import analyze_consistency
    from docweft.reports.consistency import as_json, sections
    from docweft.reports.study import as_text

    study = analyze_consistency(
        source,
        translations,
        reference=reference,
        source_language=source_language,
        target_language=target_language,
        genres=genres,
        verb_counts=verb_counts,
        chains=chains,
        report=report,
        format=format,
        docids=docids,
    )
    write_bytes((as_json(study) if json else as_text(sections(study), details)).encode())
    return 0
