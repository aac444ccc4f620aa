"""`docweft translate`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from docweft.cli import options
from docweft.errors import InputError
from docweft.pipeline.phrase.options import PhraseOptions


def run(
    *files: Annotated[Path, Parameter(help="Files or folders; `-` is standard input.")],
    target_language: Annotated[str, Parameter(name="--to", help="Target language, such as `fr`.")],
    source_language: options.Source = None,
    output: options.Output = None,
    engine: options.Engine = None,
    model: options.Model = None,
    sentence_level: Annotated[bool, Parameter(help="Switch everything document-level off.")] = False,
    glossary: options.Glossary = None,
    formality: options.Formality = None,
    cast: options.Cast = None,
    chains: options.Chains = None,
    genre: options.Genre = None,
    pmi: Annotated[
        Path | None, Parameter(help="A store of word associations, to favour tight wording.")
    ] = None,
    report: options.Report = None,
    format: options.Format = None,
    docids: options.Docids = None,
    weights: Annotated[Path | None, Parameter(help="Feature weights from `docweft tune`.")] = None,
    device: options.Device = "auto",
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    fresh: Annotated[bool, Parameter(help="Reuse nothing from earlier runs with this output.")] = False,
    phrase: Annotated[PhraseOptions | None, Parameter(name="*", group="Phrase-based engines")] = None,
) -> int:
    """Translate documents, so that their terms hold together and nothing is lost."""
    from docweft.api.destinations import InMemory
    from docweft.api.translating import translate
    from docweft.pipeline.cluster.workers import workers

    if output is None and len(files) > 1:
        raise InputError("name a folder for the translations of several files with -o")
    with workers(jobs, cluster):
        translation = translate(
            *(
                InMemory(sys.stdin.buffer.read(), "standard input") if str(file) == "-" else file
                for file in files
            ),
            target_language=target_language,
            source_language=source_language,
            output=output,
            engine=engine,
            model=model,
            sentence_level=sentence_level,
            glossary=glossary,
            formality=formality,
            cast=cast,
            chains=chains,
            genre=genre,
            pmi=pmi,
            report=report,
            phrase=phrase,
            format=format,
            docids=docids,
            weights=weights,
            device=device,
            fresh=fresh,
        )
    if output is None:
        sys.stdout.buffer.write(translation.files[0].data)
        sys.stdout.buffer.flush()
    return 0
