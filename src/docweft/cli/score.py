"""`docweft score`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import argument, command, option

import docweft
from docweft.cli import options
from docweft.cli.output import write

if TYPE_CHECKING:
    from docweft.api.scoring import System

_BY_SUFFIX = {".json": "json", ".csv": "csv", ".tex": "latex"}


@command()
@argument("hypotheses", nargs=-1, metavar="HYPOTHESIS...")
@options.file("--ref", "references", multiple=True, help="A reference translation; repeat it for several.")
@options.file("--source", help="The source text, for the document measures.")
@options.languages
@options.listed(
    "--metrics",
    help="`bleu`, `chrf`, `ter`, `nist`, `meteor`, `rouge_l`, `ulc`, document measures such as `hhi`, or the"
    " groups `papers`, `document` and `all`. Default: BLEU and chrF, or `document` without a reference.",
)
@options.reading
@options.glossary
@options.file("--pmi", metavar="FOLDER", help="A store from `analyze pmi`, which adds lexical tightness.")
@option("--significance", help="Test each system against the first, by `bootstrap` or `randomisation`.")
@option("--trials", type=int, help="Default: 1,000 for the bootstrap and 10,000 for randomisation.")
@option("--seed", default=0, help="For the significance test.")
@option(
    "--tokenizer",
    help="sacreBLEU's `13a`, `intl`, `char`, `none`, `zh`, `ja-mecab` or `ko-mecab`. Default: by language.",
)
@options.flag("--lowercase", help="Ignore case in BLEU, chrF and NIST, as the other metrics always do.")
@options.flag("--per-document", help="Also score each document.")
@options.choice("--table", "text json csv latex", help="Default: by the output's name, else text.")
@options.json
@options.output()
@options.report
@options.workers
def run(
    hypotheses: tuple[str, ...],
    references: tuple[Path, ...],
    metrics: list[str],
    per_document: bool,
    table: str | None,
    json: bool,
    output: Path | None,
    report: Path | None,
    overwrite: bool,
    jobs: int | None,
    cluster: str | None,
    **keywords: Any,
) -> int:
    """Score translations with sentence and document metrics.

    Each HYPOTHESIS is a system's file, `NAME=FILE`, or `NAME=FILE,FILE,...` for several tuning runs.
    """
    from docweft.formats.controls import visible
    from docweft.formats.outputs import Outputs
    from docweft.reports.score_tables import VIEWS

    systems = [_system(argument) for argument in hypotheses]
    runs = [run for system in systems for run in system.runs]
    inputs = [*runs, *references, *map(keywords.get, ("source", "docids", "glossary"))]
    outputs = Outputs([output, report], inputs, overwrite=overwrite)
    with docweft.workers(jobs, cluster):
        comparison = docweft.score(systems, references, metrics=metrics or None, **keywords)
    table = "json" if json else table or _BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    text = visible(VIEWS[table](comparison, per_document))
    if output:
        outputs.write(output, text.encode())
    else:
        write(text)
    if report:
        from docweft.reports.score_page import as_html

        outputs.write(report, as_html(comparison).encode())
    return 0


def _system(argument: str) -> "System":
    from docweft.api.scoring import System

    name, _, files = argument.partition("=")
    if not name or not files or os.path.exists(argument):  # noqa: PTH110 (Path.exists raises on a long name)
        return System(argument, [argument])
    return System(name, [files] if os.path.exists(files) else files.split(","))  # noqa: PTH110
