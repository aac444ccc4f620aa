"""Finds the sentences that lie over a document's segments."""

from collections.abc import Iterator, Sequence

from docweft.document import Place, Segment, Sentence, Span
from docweft.language.sentences import split_sentences
from docweft.pipeline.segments.markup import sentence_bounds
from docweft.pipeline.segments.shielding import Hidden

_LONGEST_RUN = 300
"""In characters. Subtitles without punctuation would otherwise be one endless sentence."""
_CLOSERS = "\"'”’»)]"


def sentences_of(segments: Sequence[Segment], language: str) -> Iterator[Sentence]:
    run: list[Place] = []
    for segment in segments:
        places = _places(segment, language)
        if run and not (places and _goes_on(run, places[0], language)):
            yield Sentence.over(run)
            run = []
        for place in places[:-1]:
            yield Sentence.over([*run, place])
            run = []
        run += places[-1:]
        if run and not segment.runs_on:
            yield Sentence.over(run)
            run = []
    if run:
        yield Sentence.over(run)


def _places(segment: Segment, language: str) -> list[Place]:
    text = segment.text
    atoms = [code.span for code in text.codes if code.kind == "atom"]
    dividers = [code.span for code in text.codes if isinstance(code.markup, Hidden) and code.markup.divides]
    return [
        Place(segment, span.shifted(bound.start))
        for whole in sentence_bounds(text)
        for bound in _between(dividers, whole)
        for unbroken in [[atom.shifted(-bound.start) for atom in atoms if bound.contains(atom)]]
        for span in split_sentences(bound.of(text.plain), language, unbroken)
    ]


def _between(dividers: list[Span], whole: Span) -> Iterator[Span]:
    edges = [whole.start, *(edge for span in dividers if whole.contains(span) for edge in span), whole.end]
    return map(Span, edges[::2], edges[1::2])


def _goes_on(run: list[Place], following: Place, language: str) -> bool:
    before, joined = Sentence.over(run).text, Sentence.over([*run, following]).text
    if len(joined) > _LONGEST_RUN or run[-1].segment.speaker != following.segment.speaker:
        return False
    if before.rstrip(_CLOSERS)[-1:] not in ".!?…。！？♪":
        return joined[len(before) + 1] not in "-–—♪["
    return split_sentences(joined, language) == [Span(0, len(joined))]
