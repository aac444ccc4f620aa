"""Annotates paired sentences part by part, so that memory does not follow the length of the text."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice
from typing import Any, NamedTuple

from docweft.discourse.phenomenon import Fault, Phenomenon
from docweft.document import Segment, Span
from docweft.errors import InputError
from docweft.formats.lines import LinesFile
from docweft.language.annotation import Annotator
from docweft.language.given_annotation import GivenAnnotation, GivenFiles
from docweft.language.pairs import Pair
from docweft.pipeline.cluster.shipping import bare
from docweft.pipeline.cluster.workers import are_remote, spread
from docweft.pipeline.packing import as_bytes
from docweft.pipeline.parts import divided, packed
from docweft.pipeline.review.paired_files import PairedFiles
from docweft.pipeline.review.pairing import PairedSentence, pair_sentences
from docweft.pipeline.shelf import after_collecting
from docweft.progress import report

_NONE_GIVEN = GivenFiles()


class Part(NamedTuple):
    """Sentences that are looked at together. Their phenomena have seen all that must agree with them."""

    sentences: list[PairedSentence]
    bitext: list[Pair]
    phenomena: list[Phenomenon]


class _Sides(NamedTuple):
    """A paired sentence without its files."""

    source: str
    target: str
    source_atoms: tuple[Span, ...]
    target_atoms: tuple[Span, ...]


def read_parts(
    files: PairedFiles, given: GivenFiles = _NONE_GIVEN, phenomena: Callable[[], list[Phenomenon]] = list
) -> Iterator[Part]:
    """The files as annotated bitexts, in reading order. `phenomena` makes new instances for each scope."""
    if given == _NONE_GIVEN:
        return _annotated_parts(_scopes(files), Annotator(files.languages), phenomena)
    if not all(isinstance(file.target, LinesFile) for file in files.files) or files.folder:
        raise InputError("your own tags and alignments go with two files in --format lines")
    scopes = _scopes(files, whole_segments=True)
    annotator = GivenAnnotation(given, files.languages, sum(map(len, scopes)), parse=bool(phenomena()))
    return _annotated_parts(scopes, annotator, phenomena)


def read_faults(
    files: PairedFiles, given: GivenFiles, phenomena: Callable[[], list[Phenomenon]]
) -> Iterator[tuple[list[PairedSentence], list[Fault]]]:
    """The sentences of each part, with what its phenomena find."""
    if are_remote() and given == _NONE_GIVEN:
        scopes, annotator = _scopes(files), Annotator(files.languages)
        if all(len(list(_parts(scope))) < 2 for scope in scopes):
            return _judged_elsewhere(_batches(scopes), annotator, phenomena())
        parts = _annotated_parts(scopes, annotator, phenomena)
    else:
        parts = read_parts(files, given, phenomena)
    return ((part.sentences, _faults(part.bitext, part.phenomena)) for part in parts)


def _scopes(files: PairedFiles, *, whole_segments: bool = False) -> list[list[PairedSentence]]:
    """The stretches within which terms must agree: each document, or a whole folder."""
    documents = [
        document
        for file in files.files
        for document in pair_sentences(file, files.languages, whole_segments=whole_segments)
    ]
    return [[sentence for document in documents for sentence in document]] if files.folder else documents


def _batches(scopes: Sequence[list[PairedSentence]]) -> list[list[list[PairedSentence]]]:
    """Short documents are annotated together, to fill the models' batches."""
    return list(packed((scope, _length(scope)) for scope in scopes if scope))


def _annotated_parts(
    scopes: Sequence[list[PairedSentence]],
    annotator: Annotator | GivenAnnotation,
    phenomena: Callable[[], list[Phenomenon]],
) -> Iterator[Part]:
    batches = _batches(scopes)
    runs = [list(_parts(list(chain(*batch)))) for batch in batches]
    bitexts = _annotated(list(chain(*runs)), annotator)
    for batch, parts in zip(batches, runs, strict=True):
        if len(parts) > 1:
            yield from _long_scope(parts, bitexts, phenomena())
        else:
            for scope, bitext in zip(batch, divided(next(bitexts), batch), strict=True):
                yield Part(scope, bitext, phenomena())


def _annotated(
    runs: list[list[PairedSentence]], annotator: Annotator | GivenAnnotation
) -> Iterator[list[Pair]]:
    sides = map(_sides, runs)
    if isinstance(annotator, Annotator) and are_remote():
        bitexts = map(pickle.loads, spread(partial(_packed_bitext, annotator), sides))
    else:
        bitexts = map(partial(_bitext, annotator), sides)
    for done, run in enumerate(runs):
        report("Reading", done, len(runs))
        bitext = next(bitexts)
        for pair, sentence in zip(bitext, run, strict=True):
            pair.segment = _segment(sentence)
        report("Reading", done + 1, len(runs))
        yield bitext


def _segment(sentence: PairedSentence) -> Segment | None:
    return sentence.source.parts[0].segment if sentence.source.parts else None


def _sides(run: Iterable[PairedSentence]) -> list[_Sides]:
    return [_Sides(one.source.text, one.target.text, one.source.atoms(), one.target.atoms()) for one in run]


def _bitext(annotator: Annotator | GivenAnnotation, run: list[_Sides]) -> list[Pair]:
    bitext = annotator.pairs([one.source for one in run], [one.target for one in run])
    for pair, one in zip(bitext, run, strict=True):
        pair.source_atoms, pair.target_atoms = one.source_atoms, one.target_atoms
    return bitext


def _packed_bitext(annotator: Annotator, run: list[_Sides]) -> bytes:
    return as_bytes(_bitext(annotator, run))


def _judged_elsewhere(
    batches: list[list[list[PairedSentence]]], annotator: Annotator, phenomena: list[Phenomenon]
) -> Iterator[tuple[list[PairedSentence], list[Fault]]]:
    """Short documents need nothing of each other, so their annotation can stay on the worker."""

    def task(batch: list[list[PairedSentence]]) -> Any:
        bare_once = cache(bare)
        segments = [[(one := _segment(each)) and bare_once(one) for each in scope] for scope in batch]
        return _sides(chain(*batch)), segments

    replies = spread(partial(_faults_by_document, annotator, phenomena), map(task, batches))
    for done, (batch, faults) in enumerate(zip(batches, replies, strict=True), start=1):
        report("Checking", done, len(batches))
        yield from zip(batch, faults, strict=True)


def _faults_by_document(annotator: Annotator, phenomena: list[Phenomenon], task: Any) -> list[list[Fault]]:
    sides, segments = task
    bitext = _bitext(annotator, sides)
    for pair, segment in zip(bitext, chain(*segments), strict=True):
        pair.segment = segment
    return [_faults(one, [type(each)(each.brief) for each in phenomena]) for one in divided(bitext, segments)]


def _faults(bitext: list[Pair], phenomena: list[Phenomenon]) -> list[Fault]:
    return [fault for each in phenomena for fault in each.faults(bitext)]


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
    return packed((sentence, _length([sentence])) for sentence in scope)
