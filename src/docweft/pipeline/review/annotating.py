"""Annotates runs of paired sentences, in this process or on workers."""

import pickle
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple

from docweft.discourse.phenomenon import Fault, Phenomenon
from docweft.document import Place, Segment, Span
from docweft.language.annotation import Annotator, Known
from docweft.language.early_vectors import EarlyVectors
from docweft.language.given_annotation import GivenAnnotation
from docweft.language.pairs import Pair
from docweft.language.placeholders import find_placeholders
from docweft.pipeline.jobs.packing import as_bytes
from docweft.pipeline.jobs.parts import divided
from docweft.pipeline.jobs.shipping import bare
from docweft.pipeline.jobs.workers import are_remote, spread
from docweft.pipeline.pairing.sentences import PairedSentence
from docweft.pipeline.weighing.faults import faults_in
from docweft.runtime.progress import report


class _Sides(NamedTuple):
    """A paired sentence without its files."""

    source: str
    target: str
    source_atoms: tuple[Span, ...]
    target_atoms: tuple[Span, ...]


class _Run(NamedTuple):
    sides: list[_Sides]
    known: tuple[Known, Known]


def annotated(
    runs: list[list[PairedSentence]], annotator: Annotator | GivenAnnotation, early: EarlyVectors
) -> Iterator[list[Pair]]:
    sides = (_without_files(run, early) for run in runs)
    if isinstance(annotator, Annotator) and are_remote():
        bitexts = map(pickle.loads, spread(partial(_packed_bitext, annotator), sides))
    else:
        bitexts = map(partial(_bitext, annotator), sides)
    for done, run in enumerate(runs):
        report("Reading", done, len(runs))
        bitext = next(bitexts)
        for pair, sentence in zip(bitext, run, strict=True):
            pair.segment, pair.target_parts = _segment(sentence), sentence.target.parts
        report("Reading", done + 1, len(runs))
        yield bitext


def _segment(sentence: PairedSentence) -> Segment | None:
    return sentence.source.parts[0].segment if sentence.source.parts else None


def _without_files(run: Iterable[PairedSentence], early: EarlyVectors) -> _Run:
    sides = []
    for one in run:
        source, target = one.source.text, one.target.text
        given = with_placeholders(source, one.source.atoms(), None)
        found = with_placeholders(target, one.target.atoms(), {span.of(source) for span in given})
        sides.append(_Sides(source, target, given, found))
    sources, targets = [one.source for one in sides], [one.target for one in sides]
    return _Run(sides, (early.taken(0, sources), early.taken(1, targets)))


def with_placeholders(text: str, atoms: tuple[Span, ...], only: set[str] | None) -> tuple[Span, ...]:
    """The `link` of `--keep-link` is no word. A damaged placeholder stays out, so that it can be mended."""
    spans = (each.span for each in find_placeholders(text) if only is None or each.span.of(text) in only)
    return tuple(sorted([*atoms, *(span for span in spans if not any(map(span.overlaps, atoms)))]))


def _bitext(annotator: Annotator | GivenAnnotation, run: _Run) -> list[Pair]:
    texts = [one.source for one in run.sides], [one.target for one in run.sides]
    bitext = (
        annotator.pairs(*texts, known=run.known)
        if isinstance(annotator, Annotator)
        else annotator.pairs(*texts)
    )
    for pair, one in zip(bitext, run.sides, strict=True):
        pair.source_atoms, pair.target_atoms = one.source_atoms, one.target_atoms
    return bitext


def _packed_bitext(annotator: Annotator, run: _Run) -> bytes:
    return as_bytes(_bitext(annotator, run))


def judged_elsewhere(
    batches: list[list[list[PairedSentence]]],
    annotator: Annotator,
    phenomena: list[Phenomenon],
    early: EarlyVectors,
) -> Iterator[tuple[list[PairedSentence], list[Fault]]]:
    """Short documents need nothing of each other, so their annotation can stay on the worker."""

    def task(batch: list[list[PairedSentence]]) -> Any:
        bare_once = cache(bare)

        def places(each: PairedSentence) -> tuple[Segment | None, tuple[Place, ...]]:
            parts = tuple(Place(bare_once(segment), span) for segment, span in each.target.parts)
            return (one := _segment(each)) and bare_once(one), parts

        return _without_files(chain(*batch), early), [list(map(places, scope)) for scope in batch]

    replies = spread(partial(_faults_by_document, annotator, phenomena), map(task, batches))
    for done, (batch, faults) in enumerate(zip(batches, replies, strict=True), start=1):
        report("Checking", done, len(batches))
        yield from zip(batch, faults, strict=True)


def _faults_by_document(annotator: Annotator, phenomena: list[Phenomenon], task: Any) -> list[list[Fault]]:
    sides, segments = task
    bitext = _bitext(annotator, sides)
    for pair, places in zip(bitext, chain(*segments), strict=True):
        pair.segment, pair.target_parts = places
    return [
        faults_in(one, [type(each)(each.brief) for each in phenomena]) for one in divided(bitext, segments)
    ]
