"""Annotates paired sentences part by part, so that memory does not follow the length of the text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from docweft.discourse.phenomenon import Phenomenon
from docweft.document import Sentence, Span
from docweft.errors import InputError
from docweft.formats.lines import LinesFile
from docweft.language.annotation import Annotator
from docweft.language.given_annotation import GivenAnnotation, GivenFiles
from docweft.language.pairs import Pair
from docweft.pipeline.paired_files import PairedFiles
from docweft.pipeline.pairing import PairedSentence, pair_sentences
from docweft.pipeline.parts import divided, packed
from docweft.pipeline.shelf import shelf
from docweft.progress import report

Annotate = Callable[[Sequence[PairedSentence]], list[Pair]]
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
    total, done = sum(map(len, scopes)), 0

    def pairs(sentences: Sequence[PairedSentence]) -> list[Pair]:
        nonlocal done
        report("Reading", done, total)
        bitext = _annotated(sentences, annotator)
        done += len(sentences)
        report("Reading", done, total)
        return bitext

    for batch in packed((scope, _length(scope)) for scope in scopes if scope):
        parts = list(_parts(batch[0]))
        if len(parts) > 1:
            yield from _long_scope(parts, pairs, phenomena())
            continue
        # Short documents are annotated together, to fill the models' batches.
        bitexts = divided(pairs([sentence for scope in batch for sentence in scope]), batch)
        for scope, bitext in zip(batch, bitexts, strict=True):
            yield Part(scope, bitext, phenomena())


def _annotated(sentences: Sequence[PairedSentence], annotator: Annotator | GivenAnnotation) -> list[Pair]:
    pairs = annotator.pairs(
        [each.source.text for each in sentences], [each.target.text for each in sentences]
    )
    for sentence, pair in zip(sentences, pairs, strict=True):
        pair.source_atoms, pair.target_atoms = atoms_of(sentence.source), atoms_of(sentence.target)
        pair.segment = sentence.source.parts[0].segment if sentence.source.parts else None
    return pairs


def atoms_of(sentence: Sentence) -> tuple[Span, ...]:
    return tuple(
        code.span.shifted(filled.start - part.span.start)
        for part, filled in sentence.offsets()
        for code in part.segment.text.codes
        if code.kind == "atom" and part.span.contains(code.span)
    )


def _long_scope(
    parts: list[list[PairedSentence]], annotate: Annotate, phenomena: list[Phenomenon]
) -> Iterator[Part]:
    """Every part is seen before any is judged. In between, their annotation waits on disk."""
    if not phenomena:
        yield from (Part(part, annotate(part), []) for part in parts)
        return
    with shelf() as kept:
        for part in parts:
            bitext = annotate(part)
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
