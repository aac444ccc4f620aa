"""Finds which sentences of a translation go with which sentences of its source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from docweft.document import Document, LanguagePair, Place, Segment, Sentence, Span
from docweft.language.locales import facts
from docweft.language.sentence_alignment import Embed, without_a_tokeniser
from docweft.pipeline.pairing.beads import Block, beads_of, is_odd
from docweft.pipeline.pairing.files import PairedFile
from docweft.pipeline.segments.segmenting import sentences_of


@dataclass(frozen=True, eq=False)
class PairedDocument:
    file: PairedFile
    id: str
    numbers: dict[Segment, int]
    """Of the translation's segments, from 1."""


@dataclass(frozen=True, slots=True)
class PairedSentence:
    """A side that has nothing is an empty sentence, whose one part is the place where it is missing."""

    document: PairedDocument
    source: Sentence
    target: Sentence

    @property
    def is_approved(self) -> bool:
        return any(part.segment.approved for part in self.target.parts)


def pair_sentences(
    file: PairedFile,
    languages: LanguagePair,
    embed: Embed = without_a_tokeniser,
    *,
    whole_segments: bool = False,
) -> list[list[PairedSentence]]:
    """The file's documents. Locked segments, and those that are empty on both sides, are left out."""
    documents = list(file.documents())
    ratio = _length_ratio(documents, languages)
    blocks = [
        list(_whole_segments(*pair) if whole_segments else _blocks(*pair, languages, ratio, file.is_parallel))
        for pair in documents
    ]
    beads = iter(beads_of([block for each in blocks for block in each], ratio, embed))
    result = []
    for (_, target), each in zip(documents, blocks, strict=True):
        document = PairedDocument(file, target.id, {one: n for n, one in enumerate(target.segments, start=1)})
        result.append(
            [
                PairedSentence(document, _joined(block[0], sources), _joined(block[1], targets))
                for block in each
                for sources, targets in next(beads)
            ]
        )
    return result


def _length_ratio(documents: Sequence[tuple[Document, Document]], languages: LanguagePair) -> float:
    source, target = (facts(language).get("length") for language in languages)
    if source and target:
        return float(target / source)
    source, target = (sum(pair[side].length for pair in documents) for side in (0, 1))
    return min(max((target + 50) / (source + 50), 0.25), 4)


def _whole_segments(source: Document, target: Document) -> Iterator[Block]:
    for pair in zip(source.segments, target.segments, strict=True):
        one, other = (
            Sentence(each.text.plain, (Place(each, Span(0, len(each.text.plain))),)) for each in pair
        )
        yield [one], [other]


def _blocks(
    source: Document, target: Document, languages: LanguagePair, ratio: float, is_parallel: bool
) -> Iterator[Block]:
    sides = [[segment for segment in side.segments if not segment.locked] for side in (source, target)]
    if not sides[0] and not sides[1]:
        return
    if is_parallel or _look_parallel(sides[0], sides[1], ratio):
        yield from _parallel_blocks(sides[0], sides[1], languages)
    else:
        one, other = (
            list(sentences_of(*each)) or [_nothing(each[0])] for each in zip(sides, languages, strict=True)
        )
        yield one, other


def _look_parallel(sources: list[Segment], targets: list[Segment], ratio: float) -> bool:
    """Equal counts may hide a dropped and a split paragraph, but then the lengths between them are odd."""
    if len(sources) != len(targets):
        return False
    pairs = enumerate(zip(sources, targets, strict=True))
    odd = [index for index, (one, other) in pairs if is_odd(one.text.plain, other.text.plain, ratio)]
    return all(second - first > 3 for first, second in pairwise(odd))


def _parallel_blocks(
    sources: list[Segment], targets: list[Segment], languages: LanguagePair
) -> Iterator[Block]:
    """One block a segment, unless a sentence on either side runs on into the next."""
    starting: list[Block] = [([], []) for _ in sources]
    goes_on = [False] * len(sources)
    for side, segments in enumerate((sources, targets)):
        indices = {segment: index for index, segment in enumerate(segments)}
        for sentence in sentences_of(segments, languages[side]):
            starting[indices[sentence.parts[0].segment]][side].append(sentence)
            for part in sentence.parts[:-1]:
                goes_on[indices[part.segment]] = True
    block: Block = ([], [])
    for index, (ones, others) in enumerate(starting):
        block[0].extend(ones)
        block[1].extend(others)
        if not goes_on[index] and (block[0] or block[1]):
            yield block[0] or [_nothing([sources[index]])], block[1] or [_nothing([targets[index]])]
            block = ([], [])


def _nothing(segments: list[Segment]) -> Sentence:
    return Sentence("", tuple(Place(segment, Span(0, 0)) for segment in segments[:1]))


def _joined(sentences: list[Sentence], chosen: range) -> Sentence:
    """The chosen sentences as one. Within a segment, what stands between them is kept as it is."""
    if len(chosen) == 1:
        return sentences[chosen.start]
    if not chosen:
        if not chosen.start:
            return Sentence("", tuple(Place(one, Span(at, at)) for one, (at, _) in sentences[0].parts[:1]))
        return Sentence(
            "", tuple(Place(one, Span(at, at)) for one, (_, at) in sentences[chosen.start - 1].parts[-1:])
        )
    parts = []
    places = (place for index in chosen for place in sentences[index].parts)
    for segment, run in groupby(places, key=lambda place: place.segment):
        spans = [place.span for place in run]
        parts.append(Place(segment, Span(spans[0].start, spans[-1].end)))
    return Sentence.over(parts)
