"""Reads paired files part by part, so that memory does not follow the length of the text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import NamedTuple

from docweft.discourse.phenomenon import Fault, Phenomenon
from docweft.errors import InputError
from docweft.formats.lines import LinesFile
from docweft.language.annotation import Annotator
from docweft.language.early_vectors import EarlyVectors
from docweft.language.given_annotation import GivenAnnotation, GivenFiles
from docweft.language.pairs import Pair
from docweft.pipeline.annotating import expect_the_judge, load_models
from docweft.pipeline.jobs.parts import divided, packed
from docweft.pipeline.jobs.shelf import after_collecting
from docweft.pipeline.jobs.workers import are_remote
from docweft.pipeline.pairing.files import PairedFiles
from docweft.pipeline.pairing.sentences import PairedSentence, pair_sentences
from docweft.pipeline.review.annotating import annotated, judged_elsewhere
from docweft.pipeline.weighing.faults import faults_in
from docweft.runtime.progress import report

_NONE_GIVEN = GivenFiles()


class Part(NamedTuple):
    """Sentences that are looked at together. Their phenomena have seen all that must agree with them."""

    sentences: list[PairedSentence]
    bitext: list[Pair]
    phenomena: list[Phenomenon]


def read_parts(
    files: PairedFiles, given: GivenFiles = _NONE_GIVEN, phenomena: Callable[[], list[Phenomenon]] = list
) -> Iterator[Part]:
    """The files as annotated bitexts, in reading order. `phenomena` makes new instances for each scope."""
    early = EarlyVectors(files.languages)
    if given == _NONE_GIVEN:
        if not are_remote():
            segments = sum(
                len(document.segments) for file in files.files for document in file.target.documents
            )
            expect_the_judge(segments if phenomena() else 0)
            load_models(files.languages)
        return _annotated_parts(_scopes(files, early), Annotator(files.languages), phenomena, early)
    if not all(isinstance(file.target, LinesFile) for file in files.files) or files.folder:
        raise InputError("your own tags and alignments go with two files in --format lines")
    scopes = _scopes(files, early, whole_segments=True)
    annotator = GivenAnnotation(given, files.languages, sum(map(len, scopes)), parse=bool(phenomena()))
    return _annotated_parts(scopes, annotator, phenomena, early)


def read_faults(
    files: PairedFiles, given: GivenFiles, phenomena: Callable[[], list[Phenomenon]]
) -> Iterator[tuple[list[PairedSentence], list[Fault]]]:
    """The sentences of each part, with what its phenomena find."""
    if are_remote() and given == _NONE_GIVEN:
        early = EarlyVectors(files.languages)
        scopes, annotator = _scopes(files, early), Annotator(files.languages)
        if all(len(list(_parts(scope))) < 2 for scope in scopes):
            return judged_elsewhere(_batches(scopes), annotator, phenomena(), early)
        parts = _annotated_parts(scopes, annotator, phenomena, early)
    else:
        parts = read_parts(files, given, phenomena)
    return ((part.sentences, faults_in(part.bitext, part.phenomena)) for part in parts)


def _scopes(
    files: PairedFiles, early: EarlyVectors, *, whole_segments: bool = False
) -> list[list[PairedSentence]]:
    """The stretches within which terms must agree: each document, or a whole folder."""
    documents = [
        document
        for file in files.files
        for document in pair_sentences(file, files.languages, early.embed, whole_segments=whole_segments)
    ]
    return [[sentence for document in documents for sentence in document]] if files.folder else documents


def _batches(scopes: Sequence[list[PairedSentence]]) -> list[list[list[PairedSentence]]]:
    """Short documents are annotated together, to fill the models' batches."""
    return list(packed((scope, _length(scope)) for scope in scopes if scope))


def _annotated_parts(
    scopes: Sequence[list[PairedSentence]],
    annotator: Annotator | GivenAnnotation,
    phenomena: Callable[[], list[Phenomenon]],
    early: EarlyVectors,
) -> Iterator[Part]:
    batches = _batches(scopes)
    runs = [list(_parts(list(chain(*batch)))) for batch in batches]
    bitexts = annotated(list(chain(*runs)), annotator, early)
    for batch, parts in zip(batches, runs, strict=True):
        if len(parts) > 1:
            yield from _long_scope(parts, bitexts, phenomena())
        else:
            for scope, bitext in zip(batch, divided(next(bitexts), batch), strict=True):
                yield Part(scope, bitext, phenomena())


def _long_scope(
    parts: list[list[PairedSentence]], bitexts: Iterator[list[Pair]], phenomena: list[Phenomenon]
) -> Iterator[Part]:
    """Every part is seen before any is judged. In between, their annotation waits on disk."""
    if not phenomena:
        yield from (Part(part, next(bitexts), []) for part in parts)
        return
    for number, bitext in enumerate(after_collecting(islice(bitexts, len(parts)), phenomena)):
        yield Part(parts[number], bitext, phenomena)
        report("Checking", number + 1, len(parts))


def _length(sentences: Iterable[PairedSentence]) -> int:
    return sum(max(len(each.source.text), len(each.target.text) // 2) for each in sentences)


def _parts(scope: list[PairedSentence]) -> Iterator[list[PairedSentence]]:
    """Cut between segments where that can be, since a string is checked as a whole."""
    runs = (list(run) for _, run in groupby(scope, lambda each: [one for one, _ in each.source.parts[:1]]))
    blocks = (block for run in runs for block in packed((each, _length([each])) for each in run))
    return (list(chain(*run)) for run in packed((block, _length(block)) for block in blocks))
