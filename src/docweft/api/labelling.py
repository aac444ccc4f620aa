"""Labelling a source text's connectives, tenses and pronouns."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Literal, get_args

from docweft.api.inputs import PathName, PathsInput, TextInput, optional_path, path_or_lines, paths_of
from docweft.discourse.classifiers import read_classifiers
from docweft.discourse.units import label_units
from docweft.errors import InputError
from docweft.formats.content import honours_encoding
from docweft.formats.outputs import Outputs
from docweft.labels import writing as writers
from docweft.labels.labelling import Passage, labelled, labellers, narrowed
from docweft.labels.reading import conllu_passages, file_passages
from docweft.labels.writing import LabelledSegment
from docweft.language.codes import language_code
from docweft.language.units import words_per_unit
from docweft.pipeline.pairing.files import Reading

Notation = Literal["conllu", "json", "joined", "factors"]


@dataclass(frozen=True)
class Labelled:
    text: str
    """In the notation that was asked for."""
    segments: list[LabelledSegment]


@honours_encoding
def label(
    source: TextInput,
    labels: str | Sequence[str] | None = None,
    *,
    classifier: PathsInput = (),
    source_language: str | None = None,
    notation: Notation | None = None,
    output: PathName | None = None,
    overwrite: bool = False,
    depth: int = 3,
    ambiguous_only: bool = False,
    granularity: str | float = "medium",
    gold: bool = False,
    separator: str = "|",
    format: str | None = None,
    encoding: str | None = None,
    docids: PathName | None = None,
) -> Labelled:
    """Label a file or a list of segments. `labels` are labellers' names, in a list or between commas.

    `classifier` are files from `train_classifier`. By default their kinds are labelled, or else connectives.
    `notation` defaults to JSON if `output` is a `.json` file, else to CoNLL-U. `depth` is the level to which
    senses are cut. With `gold`, the labels that a CoNLL-U source holds are used in place of predictions.
    `granularity` is that of the meaning units, as in `meaning_units`.
    """
    notation = notation or ("json" if output and Path(output).suffix.lower() == ".json" else "conllu")
    if notation not in get_args(Notation):
        raise InputError(f"unknown notation {notation!r}; choose from {', '.join(get_args(Notation))}")
    if depth not in (1, 2, 3):
        raise InputError("--depth must be 1, 2 or 3")
    if separator.split() != [separator]:
        raise InputError("--separator must not be empty or hold a space")
    own = read_classifiers(paths_of(classifier))
    if labels is None:
        labels = [one.kind for one in own] or "connectives"
    names = list(dict.fromkeys(labels.replace(",", " ").split() if isinstance(labels, str) else labels))
    outputs = Outputs([output], [source, docids, *paths_of(classifier)], overwrite=overwrite)
    reading = Reading(source_language, None, format, optional_path(docids))
    passages, language = _passages(path_or_lines(source), reading, names if gold else [])
    chosen = labellers(names, language, own)
    if "units" in chosen:
        chosen["units"] = partial(label_units, words=words_per_unit(granularity))
    done = (narrowed(one, depth, ambiguous_only) for one in labelled(passages, chosen, language))

    segments: list[LabelledSegment] = []
    blocks = list(writers.conllu(_noted(done, segments))) if notation == "conllu" else []
    segments += map(writers.segment_of, done)
    if notation == "json":
        blocks = [json.dumps({"segments": list(map(asdict, segments))}, ensure_ascii=False), "\n"]
    elif notation == "joined":
        blocks = [writers.joined(one, language, separator) + "\n" for one in segments]
    elif notation == "factors":
        blocks = [writers.factored(one, language, names) + "\n" for one in segments]
    result = Labelled("".join(blocks), segments)
    if output:
        outputs.write(output, result.text.encode())
    return result


def _passages(text: Path | Sequence[str], reading: Reading, gold: list[str]) -> tuple[list[Passage], str]:
    if isinstance(text, Path) and (reading.format or text.suffix[1:]).lower() == "conllu":
        return conllu_passages(text, reading, gold), language_code(reading.source_language or "en")
    if gold:
        raise InputError("--gold needs a CoNLL-U file that holds the labels")
    file = reading.read(text, "source")
    language = language_code(reading.source_language or file.language or "en")
    return file_passages(file, language), language


def _noted(passages: Iterator[Passage], segments: list[LabelledSegment]) -> Iterator[Passage]:
    """Keeps each passage's labels as it goes by, but not its tags, which take far more memory."""
    for passage in passages:
        segments.append(writers.segment_of(passage))
        yield passage
