"""`docweft train`."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import docweft
from docweft.training.settings import TrainingSettings

logger = logging.getLogger(__name__)


def run(
    *files: Path,
    source_language: Annotated[str, Parameter(name="--from")],
    target_language: Annotated[str, Parameter(name="--to")],
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    monolingual: tuple[Path, ...] = (),
    alignments: tuple[Path, ...] = (),
    moses: bool = False,
    settings: Annotated[TrainingSettings | None, Parameter(name="*")] = None,
) -> int:
    """Train a phrase-based model on parallel text.

    Parameters
    ----------
    files
        A source and a target file for each corpus, one sentence a line; or TMX files. Any may be gzipped.
    source_language
        Source language, such as `en`.
    target_language
        Target language, such as `es`.
    output
        The model's folder, which must be new or empty.
    monolingual
        More text in the target language, for the language model. May be repeated.
    alignments
        Word alignments (`0-0 1-2`) of tokenised text, in place of eflomal's. One file for each corpus.
    moses
        Also write the tables, the ARPA model and a `moses.ini` into the folder's `moses/`.
    """
    summary = docweft.train(
        *files,
        source_language=source_language,
        target_language=target_language,
        output=output,
        monolingual=monolingual,
        alignments=alignments,
        moses=moses,
        **asdict(settings or TrainingSettings()),
    )
    logger.info(
        f"wrote {summary.phrase_pairs:,} phrase pairs and {sum(summary.ngrams):,} n-grams to {output}"
    )
    return 0
