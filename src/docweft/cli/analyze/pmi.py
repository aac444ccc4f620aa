"""`docweft analyze pmi`."""

import logging
from pathlib import Path
from typing import Any

from click import argument, command, option

import docweft
from docweft.cli import options

logger = logging.getLogger(__name__)


@command()
@argument("corpus", type=Path, nargs=-1, metavar="FILE...")
@options.output(required=True, help="The new folder.")
@option("--language", "--from", required=True, metavar="CODE", help="The text's language, such as `en`.")
@option("--lines", type=int, help="How many lines make a paragraph. Default: one.")
@options.file("--docids", help="Names each line's paragraph, such as a speaker's turn.")
@options.flag("--tag-all", help="Tag every word, not only a sample that lists the function words. Slow.")
@options.format
@options.encoding
def run(**keywords: Any) -> int:
    """Build the store of word associations that `tightness` needs.

    Each FILE is text in one language: lines, perhaps gzipped, or any format.
    """
    store = docweft.build_pmi(**keywords)
    logger.info(f"{len(store.words):,} words and {store.pairs:,} pairs in {store.paragraphs:,} paragraphs")
    return 0
