"""Annotates paired sentences part by part, so that memory does not follow the length of the text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from spacy.tokens import Doc

from docweft.discourse.phenomenon import Phenomenon
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.lines import LinesFile
from docweft.language.annotation import Annotator
from docweft.language.given_annotation import GivenAnnotation, GivenFiles
from docweft.language.pairs import Pair
from docweft.language.tagging import tagger
from docweft.pipeline.cluster.workers import are_remote, spread
from docweft.pipeline.parts import divided, packed
from docweft.pipeline.review.paired_files import PairedFiles
from docweft.pipeline.review.pairing import PairedSentence, pair_sentences
from docweft.pipeline.shelf import shelf
from docweft.progress import report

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
    if given == _NONE_GIVEN:
        return _annotated_parts(_scopes(files), Annotator(files.languages), phenomena)
    if not all(isinstance(file.target, LinesFile) for file in files.files) or files.folder:
        raise InputError("your own tags and alignments go with two files in --format lines")
    scopes = _scopes(files, whole_segments=True)
    annotator = GivenAnnotation(given, files.languages, sum(map(len, scopes)), parse=bool(phenomena()))
    return _annotated_parts(scopes, annotator, phenomena)


def _scopes(files: PairedFiles, *, whole_segments: bool = False) -> list[list[PairedSentence]]:
    """The stretches within which terms must agree: each document, or a whole folder."""
    documents = [
        document
        for file in files.files
        for document in pair_sentences(file, files.languages, whole_segments=whole_segments)
    ]
    return [[sentence for document in documents for sentence in document]] if files.folder else documents


def _annotated_parts(
    scopes: Sequence[list[PairedSentence]],
    annotator: Annotator | GivenAnnotation,
    phenomena: Callable[[], list[Phenomenon]],
) -> Iterator[Part]:
    # Short documents are annotated together, to fill the models' batches.
    batches = list(packed((scope, _length(scope)) for scope in scopes if scope))
    runs = [list(_parts([sentence for scope in batch for sentence in scope])) for batch in batches]
    bitexts = _annotated([run for each in runs for run in each], annotator)
    for batch, parts in zip(batches, runs, strict=True):
        if len(parts) > 1:
            yield from _long_scope(parts, bitexts, phenomena())
        else:
            for scope, bitext in zip(batch, divided(next(bitexts), batch), strict=True):
                yield Part(scope, bitext, phenomena())


def _annotated(
    runs: list[list[PairedSentence]], annotator: Annotator | GivenAnnotation
) -> Iterator[list[Pair]]:
    texts = (([each.source.text for each in run], [each.target.text for each in run]) for run in runs)
    if isinstance(annotator, Annotator) and are_remote():
        sent = spread(_annotated_elsewhere, ((annotator, *each) for each in texts))
        bitexts = (_received(pairs, annotator.languages) for pairs in sent)
    else:
        bitexts = (annotator.pairs(*each) for each in texts)
    for done, run in enumerate(runs):
        report("Reading", done, len(runs))
        bitext = next(bitexts)
        for sentence, pair in zip(run, bitext, strict=True):
            pair.source_atoms, pair.target_atoms = sentence.source.atoms(), sentence.target.atoms()
            pair.segment = sentence.source.parts[0].segment if sentence.source.parts else None
        report("Reading", done + 1, len(runs))
        yield bitext


def _annotated_elsewhere(task: tuple[Annotator, list[str], list[str]]) -> list[tuple[Any, ...]]:
    annotator, sources, targets = task
    return [
        (pair.source.to_bytes(), pair.target.to_bytes(), pair.links, pair.source_vectors, pair.target_vectors)
        for pair in annotator.pairs(sources, targets)
    ]


def _received(pairs: list[tuple[Any, ...]], languages: LanguagePair) -> list[Pair]:
    source, target = (tagger(language).vocab for language in languages)
    return [
        Pair(Doc(source).from_bytes(one), Doc(target).from_bytes(other), *rest) for one, other, *rest in pairs
    ]


def _long_scope(
    parts: list[list[PairedSentence]], bitexts: Iterator[list[Pair]], phenomena: list[Phenomenon]
) -> Iterator[Part]:
    """Every part is seen before any is judged. In between, their annotation waits on disk."""
    if not phenomena:
        yield from (Part(part, next(bitexts), []) for part in parts)
        return
    with shelf() as kept:
        for bitext in islice(bitexts, len(parts)):
            for phenomenon in phenomena:
                phenomenon.collect(bitext)
            kept.put(bitext)
        for done, (part, bitext) in enumerate(zip(parts, kept, strict=True), start=1):
            yield Part(part, bitext, phenomena)
            report("Checking", done, len(parts))


def _length(sentences: Iterable[PairedSentence]) -> int:
    return sum(max(len(each.source.text), len(each.target.text) // 2) for each in sentences)


def _parts(scope: list[PairedSentence]) -> Iterator[list[PairedSentence]]:
    return packed((sentence, _length([sentence])) for sentence in scope)
