"""`docweft score`."""

import os
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from docweft.api.scoring import System, score
from docweft.cli import options
from docweft.errors import InputError
from docweft.formats.writing import check_output, write_atomically
from docweft.pipeline.cluster.workers import workers
from docweft.reports.score_tables import VIEWS

Table = Literal["text", "json", "csv", "latex"]
_BY_SUFFIX: dict[str, Table] = {".json": "json", ".csv": "csv", ".tex": "latex"}


def run(
    *hypotheses: Annotated[str, Parameter(name="HYPOTHESIS")],
    references: Annotated[list[Path] | None, Parameter(name="--ref")] = None,
    source: Path | None = None,
    source_language: options.Source = None,
    target_language: options.Target = None,
    metrics: list[str] | None = None,
    docids: options.Docids = None,
    format: options.Format = None,
    glossary: options.Glossary = None,
    pmi: Path | None = None,
    significance: str | None = None,
    trials: int | None = None,
    seed: int = 0,
    tokenizer: str | None = None,
    lowercase: bool = False,
    per_document: bool = False,
    table: Table | None = None,
    json: options.Json = False,
    output: options.Output = None,
    report: options.Report = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> int:
    """Score translations with sentence and document metrics.

    Args:
        hypotheses: A system's file, `NAME=FILE`, or `NAME=FILE,FILE,...` for several tuning runs.
        references: A reference translation; repeat it for several.
        source: The source text, for the document measures.
        metrics: Separated by commas: `bleu`, `chrf`, `ter`, `nist`, `meteor`, `rouge_l`, `ulc`, document
            measures such as `hhi`, or the groups `papers`, `document` and `all`. Default: BLEU and chrF, or
            `document` without a reference.
        pmi: A store from `analyze pmi`, which adds lexical tightness.
        significance: Test each system against the first, by `bootstrap` or `randomisation`.
        trials: Default: 1,000 for the bootstrap and 10,000 for randomisation.
        seed: For the significance test.
        tokenizer: sacreBLEU's `13a`, `intl`, `char`, `none`, `zh`, `ja-mecab` or `ko-mecab`. Default: by
            language.
        lowercase: Ignore case in BLEU, chrF and NIST, as the other metrics always do.
        per_document: Also score each document.
        table: Default: by the output's name, else text.
    """
    systems = [_system(argument) for argument in hypotheses]
    references = references or []
    inputs = [*(str(run) for system in systems for run in system.runs), *references, source, docids, glossary]
    for path in filter(None, (output, report)):
        check_output(path, inputs)
    if output and report and output.resolve() == report.resolve():
        raise InputError(f"-o and --report are both {output}")
    with workers(jobs, cluster):
        comparison = score(
            systems,
            references,
            source=source,
            source_language=source_language,
            target_language=target_language,
            metrics=metrics,
            docids=docids,
            format=format,
            glossary=glossary,
            pmi=pmi,
            significance=significance,
            trials=trials,
            seed=seed,
            tokenizer=tokenizer,
            lowercase=lowercase,
        )
    table = "json" if json else table or _BY_SUFFIX.get(output.suffix.lower() if output else "", "text")
    text = VIEWS[table](comparison, per_document)
    if output:
        write_atomically(output, text.encode())
    else:
        print(text, end="")
    if report:
        from docweft.reports.score_page import as_html

        write_atomically(report, as_html(comparison).encode())
    return 0


def _system(argument: str) -> System:
    name, _, files = argument.partition("=")
    if not name or not files or os.path.exists(argument):  # noqa: PTH110 (Path.exists raises on a long name)
        return System(argument, [argument])
    return System(name, [files] if os.path.exists(files) else files.split(","))  # noqa: PTH110
