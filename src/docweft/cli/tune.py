"""`docweft tune`."""

import logging
from pathlib import Path
from typing import Any

from click import argument, command, option

import docweft
from docweft.cli import options
from docweft.cli.output import write
from docweft.tuning.settings import TuningSettings

logger = logging.getLogger(__name__)


@command()
@argument("source", type=Path)
@argument("references", type=Path, nargs=-1, metavar="[REFERENCE]...")
@options.engine
@options.output()
@options.languages
@options.reading
@options.flag(
    "--sentence-level",
    help="Tune a phrase-based engine on n-best lists of sentences, without document features.",
)
@options.file("--weights", help="Start from these weights.")
@option("--fixed", multiple=True, metavar="NAME", help="A weight to leave as it is. May be repeated.")
@option(
    "--feature",
    "features",
    multiple=True,
    help="A document feature for a phrase-based engine: NAME or FILE.py:FUNCTION, perhaps with =WEIGHT.",
)
@option("--beam", type=int, help="The beam decoder's stack size.")
@options.flag("--tokenised", help="The text is already tokenised.")
@options.report
@options.device
@options.flag("--fresh", help="Start again, even if a run with this output was stopped.")
@options.workers
@options.fields_of(TuningSettings)
def run(
    source: Path, references: tuple[Path, ...], jobs: int | None, cluster: str | None, **keywords: Any
) -> int:
    """Learn feature weights on whole documents.

    SOURCE is the tuning set, one sentence a line or a test set in SGML or XML, and each REFERENCE a
    translation of it. The weights are for `translate --weights`.
    """
    with docweft.workers(jobs, cluster):
        tuning = docweft.tune(source, *references, **keywords)
    logger.info(tuning.summary)
    if keywords["output"] is None:
        write(tuning.weights_file())
    return 0
