"""`docweft terms`."""

from typing import Annotated, Literal

from cyclopts import Parameter

from docweft.cli import options, review_options


def run(
    source: review_options.SourceFile,
    target: review_options.TargetFile = None,
    /,
    *,
    source_language: options.Source = None,
    target_language: options.Target = None,
    output: options.Output = None,
    min_count: Annotated[int, Parameter(help="List what occurs at least this often.")] = 2,
    markup: Annotated[
        Literal["restrictive", "probabilistic"] | None,
        Parameter(help="Write the source with suggestions for retranslation, not a glossary."),
    ] = None,
    format: options.Format = None,
    docids: options.Docids = None,
    source_tags: review_options.SourceTags = None,
    target_tags: review_options.TargetTags = None,
    alignment: review_options.Alignment = None,
) -> int:
    """List a document's names and terms as a glossary that `--glossary` reads back."""
    from docweft.api.listing_terms import terms

    listing = terms(
        source,
        target,
        source_language=source_language,
        target_language=target_language,
        output=output,
        min_count=min_count,
        markup=markup,
        format=format,
        docids=docids,
        source_tags=source_tags,
        target_tags=target_tags,
        alignment=alignment,
    )
    if output is None:
        review_options.write_bytes(listing.data)
    return 0
