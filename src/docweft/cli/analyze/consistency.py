"""`docweft analyze consistency`."""

from pathlib import Path
from typing import Any

from click import argument, command

import docweft
from docweft.cli import options
from docweft.cli.output import write


@command()
@argument("source", type=Path)
@argument("translations", type=Path, nargs=-1, metavar="[TRANSLATION]...")
@options.file("--ref", "reference", help="A human translation.")
@options.languages
@options.file("--genres", help="Names each line's or document's genre.")
@options.file("--verb-counts", help="Your verb frequencies: a lemma and its count on each line.")
@options.chains
@options.file("--wordnet", metavar="FOLDER", help="WordNet's database, for the depth of adjectives' nouns.")
@options.flag("--details", help="Show each document, and the most frequent adjectives and verbs too.")
@options.json
@options.report
@options.reading
def run(details: bool, json: bool, **keywords: Any) -> int:
    """Measure how steadily repeated words are translated.

    Gives the HHI by part of speech and genre. Each TRANSLATION follows SOURCE segment by segment.
    """
    from docweft.reports.consistency import as_json, sections
    from docweft.reports.study import as_text

    study = docweft.analyze_consistency(**keywords)
    write(as_json(study) if json else as_text(sections(study), details))
    return 0
