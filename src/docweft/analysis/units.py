"""Each segment's meaning units, alone or paired with those of its translation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.tokens import Span as Words

from docweft.document import LanguagePair, Span
from docweft.language.annotation import Annotator
from docweft.language.tagging import tag
from docweft.language.units import phrase_type, split_units
from docweft.language.units.pairing import pair_units
from docweft.pipeline.jobs.parts import packed
from docweft.runtime.progress import report


@dataclass(frozen=True, slots=True)
class Unit:
    text: str
    span: Span
    phrase_type: str


@dataclass(frozen=True, slots=True)
class SegmentUnits:
    source: list[Unit]
    target: list[Unit]
    pairs: list[tuple[list[int], list[int]]]
    """The numbers of source units and of the target units that translate them. Either may be none."""


def units_of(texts: Sequence[str], language: str, words: float) -> Iterator[SegmentUnits]:
    for part in _parts(texts):
        for doc in tag(texts[part], language):
            yield SegmentUnits(_units(split_units(doc, words)), [], [])


def paired_units(
    sources: Sequence[str], targets: Sequence[str], languages: LanguagePair, words: float
) -> Iterator[SegmentUnits]:
    for part in _parts(sources):
        for pair in Annotator(languages).pairs(sources[part], targets[part]):
            ours, theirs = split_units(pair.source, words), split_units(pair.target, words)
            yield SegmentUnits(_units(ours), _units(theirs), pair_units(pair, ours, theirs))


def _parts(texts: Sequence[str]) -> Iterator[slice]:
    for numbers in packed((number, len(text) + 1) for number, text in enumerate(texts)):
        yield slice(numbers[0], numbers[-1] + 1)
        report("Labelling", numbers[-1] + 1, len(texts))


def _units(spans: Sequence[Words]) -> list[Unit]:
    return [Unit(one.text, Span(one.start_char, one.end_char), phrase_type(one)) for one in spans]
