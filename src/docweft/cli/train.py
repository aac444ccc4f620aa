"""`docweft train`."""

import logging
from pathlib import Path
from typing import Any

from click import argument, command, get_current_context, option
from click.core import ParameterSource

import docweft
from docweft.cli import options
from docweft.cli.output import write
from docweft.errors import InputError
from docweft.training.settings import TrainingSettings

logger = logging.getLogger(__name__)

_FOR_CLASSIFIERS = ("kind", "folds", "test", "complete", "docids", "overwrite", "json")
_FOR_BOTH = ("source_language", "encoding")


@command()
@argument("files", type=Path, nargs=-1, required=True, metavar="FILE...")
@options.languages
@options.output(required=True, help="The model's folder, which must be new or empty; or a classifier's file.")
@options.file(
    "--monolingual", multiple=True, help="More target text, for the language model. May be repeated."
)
@options.file(
    "--alignments",
    multiple=True,
    help="Word alignments (`0-0 1-2`) of tokenised text, in place of eflomal's. One file for each corpus.",
)
@options.flag(
    "--moses", help="Also write the tables, the ARPA model and a `moses.ini` into the folder's `moses/`."
)
@options.encoding
@options.fields_of(TrainingSettings)
@options.choice(
    "--with kind", "connectives narrativity it it-cs", help="Train this classifier on your labels."
)
@option("--folds", default=10, help="(Classifier) Cross-validate in so many parts; 0 for none.")
@options.file("--test", multiple=True, help="(Classifier) Labels to test on. May be repeated.")
@options.flag("--complete", help="(Classifier) Words without a label are no connectives.")
@options.file("--docids", help="(Classifier) Names each line's document.")
@options.flag("--overwrite", help="(Classifier) Replace a file that docweft did not write.")
@options.flag("--json", help="(Classifier) Print the figures as JSON.")
def run(files: tuple[Path, ...], output: Path, **keywords: Any) -> int:
    """Train a phrase-based model on parallel text, or a classifier on your labels.

    For a model, give --from, --to, and a source and a target file for each corpus, one sentence a line, or
    TMX files. Any may be gzipped. For a classifier, give --with, and CoNLL-U or lines with `word|Label`.
    """
    if keywords["kind"]:
        _train_classifier(
            files, output, **_only(keywords, {*_FOR_CLASSIFIERS, *_FOR_BOTH}, "does not go with")
        )
        return 0
    keywords = _only(keywords, keywords.keys() - _FOR_CLASSIFIERS, "needs")
    if not (keywords["source_language"] and keywords["target_language"]):
        raise InputError("name the languages with --from and --to")
    summary = docweft.train(*files, output=output, **keywords)
    logger.info(
        f"wrote {summary.phrase_pairs:,} phrase pairs and {sum(summary.ngrams):,} n-grams to {output}"
    )
    return 0


def _only(keywords: dict[str, Any], wanted: set[str], complaint: str) -> dict[str, Any]:
    context = get_current_context()
    for one in context.command.params:
        name = str(one.name)
        if name in keywords.keys() - wanted and context.get_parameter_source(name) != ParameterSource.DEFAULT:
            raise InputError(f"{one.opts[-1]} {complaint} --with")
    return {name: value for name, value in keywords.items() if name in wanted}


def _train_classifier(files: tuple[Path, ...], output: Path, json: bool, **keywords: Any) -> None:
    trained = docweft.train_classifier(*files, output=output, **keywords)
    from docweft.reports.classifier import as_json, tables
    from docweft.reports.study import as_text

    write(as_json(trained.evaluations) if json else as_text(tables(trained.evaluations)))
    logger.info(f"wrote a classifier from {trained.examples:,} labels to {output}")
