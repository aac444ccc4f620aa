"""`docweft translate`."""

import logging
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any

from click import argument, command

import docweft
from docweft.cli import options
from docweft.cli.output import check_printable, write
from docweft.cli.projects import typed
from docweft.errors import InputError
from docweft.pipeline.phrase.options import PhraseOptions

logger = logging.getLogger(__name__)

_STDIN = "standard input"


@command()
@argument("files", type=Path, nargs=-1, metavar="[FILE]...")
@options.targets(help="Target languages, such as `fr` or `de,pt-BR`. For several, put `{lang}` in -o.")
@options.source(help="Source language. Default: what the file declares, else English.")
@options.output(
    type=str,
    metavar="PATH",
    help="The translation's file, or a folder for several. Default: standard output.",
)
@options.engine
@options.model
@options.flag("--sentence-level", help="Switch everything document-level off.")
@options.flag("--bilingual", help="Keep the source, with its translation after each paragraph or subtitle.")
@options.flag("--copy-others", help="Copy a folder's other files, such as pictures, to the output.")
@options.brief
@options.file("--style", help="A style guide in plain text or Markdown, for a chat model.")
@options.protect
@options.file("--pmi", metavar="FOLDER", help="A store from `analyze pmi`, to favour tight wording.")
@options.report
@options.reading
@options.weights
@options.device
@options.workers
@options.flag("--fresh", help="Reuse none of the engine's earlier work on this output; people's is kept.")
@options.file(
    "--previous",
    metavar="PATH",
    help="The source that the existing output translates, if docweft has no record.",
)
@options.flag("--source-layout", help="Keep a corrected output's words, and take all else from the source.")
@options.fields_of(PhraseOptions, prefix="(Phrase-based) ")
def run(files: tuple[Path, ...], jobs: int | None, cluster: str | None, **keywords: Any) -> int:
    """Translate documents, so that they hold together.

    Each FILE is a file or a folder; `-` is standard input. Without any, it translates all that
    docweft.toml names. An existing output is updated, and keeps people's corrections. The exit status is 1 if
    nothing could be translated.
    """
    if files and not keywords["target_languages"]:
        raise InputError("name the target language with --to")
    if keywords["output"] is None and len(files) > 1:
        raise InputError("name a folder for the translations of several files with -o")
    if is_printed := files and keywords["output"] is None:
        check_printable(files[0])
    from docweft.api.destinations import InMemory
    from docweft.formats.content import read_stream

    phrase = PhraseOptions(**{field.name: keywords.pop(field.name) for field in fields(PhraseOptions)})
    given = [
        InMemory(read_stream(sys.stdin.buffer, _STDIN), _STDIN) if str(file) == "-" else file
        for file in files
    ]
    with docweft.workers(jobs, cluster):
        if files:
            translations = docweft.translate_into(*given, phrase=phrase, **keywords)
        else:
            translations = docweft.translate_project(phrase=phrase, **typed(keywords))
    if is_printed:
        write(translations[0].files[0].data)
    if failed := any(one.failed for one in translations):
        logger.error("the engine could translate nothing, so the result is the source")
    return int(failed)
