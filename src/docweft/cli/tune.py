"""`docweft tune`."""

import logging
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import docweft
from docweft.cli import options
from docweft.tuning.settings import TuningSettings

logger = logging.getLogger(__name__)


def run(
    source: Path,
    /,
    *references: Path,
    engine: options.Engine = None,
    output: options.Output = None,
    source_language: options.Source = None,
    target_language: options.Target = None,
    docids: options.Docids = None,
    format: options.Format = None,
    sentence_level: bool = False,
    weights: Path | None = None,
    fixed: list[str] | None = None,
    feature: list[str] | None = None,
    beam: int | None = None,
    tokenised: bool = False,
    report: options.Report = None,
    device: options.Device = "auto",
    fresh: bool = False,
    settings: Annotated[TuningSettings | None, Parameter(name="*")] = None,
) -> int:
    """Learn feature weights on whole documents, for `translate --weights`.

    Parameters
    ----------
    source
        The tuning set: one sentence a line, or a test set in SGML or XML.
    references
        Its translations, one or more.
    sentence_level
        Tune a phrase-based engine on n-best lists of sentences, without document features.
    weights
        Start from these weights.
    fixed
        A weight to leave as it is. May be repeated.
    feature
        A document feature to add to a phrase-based engine: NAME or FILE.py:FUNCTION, perhaps with =WEIGHT.
    beam
        The beam decoder's stack size.
    tokenised
        The text is already tokenised.
    fresh
        Start again, even if a run with this output was stopped.
    """
    tuning = docweft.tune(
        source,
        *references,
        engine=engine,
        source_language=source_language,
        target_language=target_language,
        output=output,
        docids=docids,
        format=format,
        sentence_level=sentence_level,
        weights=weights,
        fixed=fixed or (),
        features=feature or (),
        beam=beam,
        tokenised=tokenised,
        report=report,
        device=device,
        fresh=fresh,
        **asdict(settings or TuningSettings()),
    )
    first, best = tuning.rounds[0], tuning.best
    logger.info(
        f"{tuning.metric} {first.score:.2f} before, {best.score:.2f} with the weights of round {best.number}"
    )
    if output is None:
        sys.stdout.write(tuning.weights_file())
    return 0
