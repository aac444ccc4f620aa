"""`docweft analyze pmi`."""

import logging
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from docweft.cli import options

logger = logging.getLogger(__name__)


def run(
    *corpus: Annotated[Path, Parameter(help="Text in one language: lines, perhaps gzipped, or any format.")],
    output: Annotated[Path, Parameter(name=["--output", "-o"], help="The new folder.")],
    language: Annotated[str, Parameter(help="The text's language, such as `en`.")],
    lines: Annotated[int | None, Parameter(help="How many lines make a paragraph. Default: one.")] = None,
    docids: Annotated[
        Path | None, Parameter(help="File that names each line's paragraph, such as a speaker's turn.")
    ] = None,
    tag_all: Annotated[
        bool, Parameter(help="Tag every word, not only a sample that lists the function words. Slow.")
    ] = False,
    format: options.Format = None,
) -> int:
    """Build the store of word associations that `analyze tightness` needs."""
    from docweft.api.analysing.pmi import build_pmi

    store = build_pmi(
        corpus, output, language=language, lines=lines, docids=docids, tag_all=tag_all, format=format
    )
    logger.info(f"{len(store.words):,} words and {store.pairs:,} pairs in {store.paragraphs:,} paragraphs")
    return 0
