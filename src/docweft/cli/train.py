"""`docweft train`."""

import logging
from pathlib import Path
from typing import Any

from click import argument, command

import docweft
from docweft.cli import options
from docweft.training.settings import TrainingSettings

logger = logging.getLogger(__name__)


@command()
@argument("files", type=Path, nargs=-1, required=True, metavar="FILE...")
@options.source(required=True)
@options.target(required=True)
@options.output(required=True, help="The model's folder, which must be new or empty.")
@options.file(
    "--monolingual", multiple=True, help="More target text, for the language model. May be repeated."
)
@options.file(
    "--alignments",
    multiple=True,
    help="Word alignments (`0-0 1-2`) of tokenised text, in place of eflomal's. One file for each corpus.",
)
@options.flag(
    "--moses", help="Also write the tables, the ARPA model and a `moses.ini` into the folder's `moses/`."
)
@options.encoding
@options.fields_of(TrainingSettings)
def run(files: tuple[Path, ...], output: Path, **keywords: Any) -> int:
    """Train a phrase-based model on parallel text.

    Give a source and a target file for each corpus, one sentence a line, or TMX files. Any may be gzipped.
    """
    summary = docweft.train(*files, output=output, **keywords)
    logger.info(
        f"wrote {summary.phrase_pairs:,} phrase pairs and {sum(summary.ngrams):,} n-grams to {output}"
    )
    return 0
