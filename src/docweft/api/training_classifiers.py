"""`train --with`: a researcher's labels to a classifier."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from docweft.api.inputs import PathName, optional_path
from docweft.discourse.classifiers import KINDS, LABELS
from docweft.errors import InputError
from docweft.formats.content import honours_encoding
from docweft.formats.outputs import Outputs
from docweft.labels.labelling import labellers
from docweft.labels.reading import annotated_passages
from docweft.language.codes import language_code
from docweft.pipeline.pairing.files import Reading
from docweft.training.label_examples import Example, examples_in

if TYPE_CHECKING:
    from docweft.training.classifiers import Evaluation

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainedClassifier:
    examples: int
    evaluations: "list[Evaluation]"


@honours_encoding
def train_classifier(
    *files: PathName,
    kind: str,
    output: PathName,
    folds: int = 10,
    test: Sequence[PathName] = (),
    complete: bool = False,
    source_language: str | None = None,
    docids: PathName | None = None,
    overwrite: bool = False,
    encoding: str | None = None,
) -> TrainedClassifier:
    """Train the labeller `kind` on files in CoNLL-U, or in lines with `word|Label`.

    It is cross-validated in `folds`, unless that is 0, and tested on the files of `test`. Only labelled
    words are learnt from, unless the connectives are `complete`: then the others are other uses of them.
    """
    if kind not in KINDS:
        raise InputError(f"no classifier can be trained for {kind!r}; choose from {', '.join(KINDS)}")
    if folds < 0 or folds == 1:
        raise InputError("--folds must be 2 or more, or 0 for no cross-validation")
    if complete and kind != "connectives":
        raise InputError("--complete goes with --with connectives")
    if docids and len(files) != 1:
        raise InputError("--docids goes with one file")
    from docweft.training.classifiers import cross_validated, fitted, of_labelled_forms, tested

    language = language_code(source_language or "en")
    labellers([kind], language)  # refuses other languages
    outputs = Outputs([output], [*files, *test, docids], overwrite=overwrite)
    reading = Reading(language, None, "lines", optional_path(docids))
    training = of_labelled_forms(_examples(files, kind, reading, complete))
    unseen = _examples(test, kind, replace(reading, docids=None), complete) if test else {}
    classifier = fitted(kind, training)
    evaluations = [cross_validated(name, own, folds) for name, own in training.items() if folds]
    for name, own in (of_labelled_forms(unseen) if test else {}).items():
        evaluations.append(tested(name, classifier.models[name], training[name], own))
    outputs.write(Path(output), classifier.data)
    return TrainedClassifier(len(training[LABELS]), evaluations)


def _examples(
    files: Sequence[PathName], kind: str, reading: Reading, complete: bool
) -> dict[str, list[Example]]:
    if not files:
        raise InputError("give a file with your labels")
    examples: dict[str, list[Example]] = {}
    for number, path in enumerate(map(Path, files)):
        found = examples_in(annotated_passages(path, kind, reading), kind, complete=complete)
        if found.stray:
            logger.warning(
                "%s: left out %d label(s) on words that --with %s never labels, such as %s",
                *(path, len(found.stray), kind, ", ".join(found.stray[:3])),
            )
        if not found.by_model[LABELS]:
            raise InputError(f"{path} holds no label for {kind}; write word|Label, or use CoNLL-U")
        for name, own in found.by_model.items():
            examples.setdefault(name, []).extend(
                one._replace(document=f"{number} {one.document}") for one in own
            )
    return examples
