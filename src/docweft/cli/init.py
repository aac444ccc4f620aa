"""`docweft init`."""

import logging
from typing import Any

from click import command

import docweft
from docweft.cli import options
from docweft.cli.output import write

logger = logging.getLogger(__name__)


@command()
@options.source(help="Source language. Default: English.")
@options.targets(help="Target languages. Default: those of the translations that are there.")
@options.engine
@options.overwrite
def run(**keywords: Any) -> int:
    """Write a docweft.toml for the files in this folder.

    Then translate, check and fix need no arguments.
    """
    path = docweft.init(**keywords)
    write(path.read_text("utf-8"))
    logger.info("wrote %s; look it over, and run `docweft translate`", path)
    return 0
