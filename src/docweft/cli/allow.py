"""`docweft allow`."""

import logging

from click import command

import docweft
from docweft.cli import options

logger = logging.getLogger(__name__)


@command()
@options.flag("--revoke", help="Take the permission back.")
def run(revoke: bool) -> int:
    """Let this project's docweft.toml run its engine or reach its server.

    The permission holds on this machine, until the engine changes.
    """
    logger.info("the project may %s", ", and ".join(docweft.allow(revoke=revoke)) or "use only its own files")
    return 0
